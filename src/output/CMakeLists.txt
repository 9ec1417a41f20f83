add_library(fx_output STATIC encoder.c muxer.c protect.c replay.c sink.c stamp.c underlay.c
                             writer.c)
target_link_libraries(fx_output PUBLIC fx_base PkgConfig::avcodec PkgConfig::avformat
                      PRIVATE PkgConfig::xxhash)
