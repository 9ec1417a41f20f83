pkg_check_modules(rsvg REQUIRED IMPORTED_TARGET librsvg-2.0>=2.54)
pkg_check_modules(xml REQUIRED IMPORTED_TARGET libxml-2.0)

add_library(fx_drawing STATIC canvas.c declarations.c drawing.c svg.c xml.c)
target_link_libraries(fx_drawing PUBLIC fx_base PkgConfig::rsvg PkgConfig::xml
                      PRIVATE PkgConfig::pango)
