description: A theme of magenta and cyan on deep violet
background: "#0f0722"
matte: "#0f0722"
brand: ["#e24dff", "#4fe9f5"]
