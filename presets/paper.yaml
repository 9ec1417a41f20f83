description: A theme of teal and rust inks on warm paper
background: "#f7f2e8"
matte: "#f7f2e8"
brand: ["#0d6e72", "#b8431a"]
