description: A theme of deep blues on white
background: "#ffffff"
matte: "#ffffff"
color: "#0b63e5"
accent: "#0a2a6b"
text.color: "#101b2d"

radar.color: "#00875f"
radar.accent: "#04402f"
heartbeat.color: "#00875f"
heartbeat.accent: "#04402f"
noise-radar.color: "#d96a00"
noise-radar.accent: "#1d2b45"
alert.color: "#e0192d"
spotlight.shade: "#16233a"
gradient.color: "#7ab4ff"
gradient.accent: "#c3a2ff"
gradient.sheen: "#6fe3f5"

# Where the accent lies on the colour and not on the background, it stays pale.
gauge.accent: "#e6f1ff"
progress.accent: "#e6f1ff"
spinner.accent: "#e6f1ff"
water-level.accent: "#ffffff"
