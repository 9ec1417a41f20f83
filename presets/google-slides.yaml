description: For Google Slides, which loops only GIF; within its limits of size and frames
accept: [gif, png]
max-size: 49MB
max-frames: 1000
# 25 megapixels.
max-dimensions: 5000x5000
