description: For a GitHub README or attachment; under its limit of 10 MB
accept: [gif, "mp4:h264", "mov:h264", "webm:vp9", png]
max-size: 10MB
