description: A theme of bright lines on dark navy, as with no theme
background: "#07101f"
matte: "#07101f"
brand: none
