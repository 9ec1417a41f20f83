add_library(fx_export STATIC check.c page.c page_colors.c page_effect.c shadertoy.c)
target_link_libraries(fx_export PUBLIC fx_scene PRIVATE PkgConfig::jansson PkgConfig::pango)
