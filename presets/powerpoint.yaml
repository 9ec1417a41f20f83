description: For PowerPoint; H.264 that Windows can decode, or GIF for transparency
accept: ["mp4:h264", gif, png]
# Windows' decoder stops at level 5.1, which is 4K at 30 fps.
max-dimensions: 3840x2160
max-fps: 30
max-bitrate: 240M
# Nor does it take anything smaller than this.
min-dimensions: 48x48
