pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)
pkg_check_modules(lcms REQUIRED IMPORTED_TARGET lcms2)
# Only its headers: the library is loaded when there is an image.
pkg_check_modules(vips REQUIRED vips>=8.14)

add_library(fx_picture STATIC color_profile.c count.c cutout.c ffmpeg_decoder.c fit.c
                              font_file.c fonts.c image.c image_format.c numerals.c outline.c
                              paragraphs.c pixel_cache.c resample.c srgb_converter.c text.c
                              typesetter.c vips_decoder.c)
pkg_get_variable(fontconfig_prefix fontconfig prefix)
pkg_get_variable(fontconfig_confdir fontconfig confdir)
set_property(SOURCE fonts.c PROPERTY COMPILE_DEFINITIONS
             FX_FONTCONFIG_PREFIX="${fontconfig_prefix}" FX_FONTCONFIG_CONFDIR="${fontconfig_confdir}")
target_include_directories(fx_picture SYSTEM PRIVATE ${vips_INCLUDE_DIRS})
target_link_libraries(fx_picture PUBLIC fx_drawing
  PRIVATE PkgConfig::avcodec PkgConfig::freetype PkgConfig::lcms PkgConfig::pango ${CMAKE_DL_LIBS})
