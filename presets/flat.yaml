description: A theme of crisp, solid shapes on white, with no glow
background: "#ffffff"
matte: "#ffffff"
brand: "#1747a6"
glow: 0
