add_library(fx_stills STATIC apng.c png.c queue.c webp.c)
target_link_libraries(fx_stills PUBLIC fx_output)
