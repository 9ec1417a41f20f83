add_library(fx_effect STATIC declaration.c effect.c param.c)
target_link_libraries(fx_effect PUBLIC fx_glsl)
