# Debian 13's glslang names SPIRV-Tools' targets without looking for them.
find_package(Threads REQUIRED)
find_package(SPIRV-Tools-opt CONFIG REQUIRED)
find_package(glslang CONFIG REQUIRED)

add_library(fx_glsl STATIC aggregates.c arithmetic.c compiler.c lexer.c preprocessor.c source.c
                           spirv_limits.c tokens.c)
# glslang is C++, and on Debian comes as static libraries.
target_link_libraries(fx_glsl PUBLIC fx_base PRIVATE glslang::SPIRV glslang::glslang
                      glslang::glslang-default-resource-limits stdc++)
