description: A theme of deep blues on white
background: "#ffffff"
matte: "#ffffff"
brand: "#0b63e5"
