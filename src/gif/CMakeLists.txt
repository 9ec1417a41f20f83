add_library(fx_gif STATIC blocks.c canvas.c coder.c evidence.c frames.c lzw.c palette.c writer.c)
target_link_libraries(fx_gif PUBLIC fx_output PRIVATE PkgConfig::imagequant)
