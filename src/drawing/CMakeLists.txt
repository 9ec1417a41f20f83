pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)
pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET harfbuzz)
pkg_check_modules(rsvg REQUIRED IMPORTED_TARGET librsvg-2.0>=2.54)
pkg_check_modules(xml REQUIRED IMPORTED_TARGET libxml-2.0)

add_library(fx_drawing STATIC
  canvas.c document.c drawing.c font_set.c paper.c references.c sfnt.c svg.c type.c xml.c
  css/color.c css/declarations.c css/html_defaults.c css/number.c css/selector.c css/shorthands.c
  css/style.c css/stylesheet.c css/value.c
  html/box.c html/layout.c html/lines.c html/paint.c html/table.c
  mend/addresses.c mend/dark_filter.c mend/emoji.c mend/filters.c mend/fonts.c mend/labels.c mend/masks.c
  mend/mending.c mend/pictures.c mend/raster.c mend/root.c mend/shapes.c mend/structure.c
  mend/texts.c)
target_link_libraries(fx_drawing PUBLIC fx_base PkgConfig::rsvg PkgConfig::xml
                      PRIVATE PkgConfig::freetype PkgConfig::harfbuzz PkgConfig::pango)
