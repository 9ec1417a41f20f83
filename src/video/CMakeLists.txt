add_library(fx_video STATIC codec.c decode.c hold.c level.c writer.c yuv.c)
target_link_libraries(fx_video PUBLIC fx_output)
