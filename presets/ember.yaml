description: A theme of amber on warm black
background: "#130c08"
matte: "#130c08"
brand: "#ff9d2e"
