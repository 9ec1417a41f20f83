description: For Keynote; H.264 or HEVC, or ProRes 4444 for transparency
accept: [mov, "mp4:h264", "mp4:hevc", gif, png]
