add_library(fx_picture STATIC fit.c image.c text.c)
    target_link_libraries(fx_picture PUBLIC fx_base PRIVATE PkgConfig::avcodec PkgConfig::pango)
