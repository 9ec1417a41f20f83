description: For a web page; formats that browsers play, at most 1920 pixels a side and 5 MB
accept: ["mp4:h264", "mp4:av1", webm, webp, gif, apng, png]
max-dimensions: 1920x1920
max-size: 5MB
