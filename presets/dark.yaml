description: Bright lines on dark navy
background: "#07101f"
matte: "#07101f"
