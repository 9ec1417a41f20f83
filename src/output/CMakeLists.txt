add_library(fx_output STATIC
  apng.c codec.c encoder.c fingerprint.c format.c gif.c gif_blocks.c gif_canvas.c gif_evidence.c gif_frames.c gif_coder.c gif_lzw.c
  gif_palette.c images.c manifest.c manifest_reader.c muxer.c plain.c png.c protect.c reel.c sink.c
  video.c webp.c yuv.c)
target_link_libraries(fx_output PUBLIC fx_base
  PRIVATE PkgConfig::avcodec PkgConfig::avformat PkgConfig::imagequant PkgConfig::xxhash)
