add_library(fx_effect STATIC declaration.c effect.c legible.c param.c role.c)
target_link_libraries(fx_effect PUBLIC fx_glsl)
