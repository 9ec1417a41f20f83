add_library(fx_export STATIC page.c shadertoy.c)
target_link_libraries(fx_export PUBLIC fx_scene PRIVATE PkgConfig::jansson)
