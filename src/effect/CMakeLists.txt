pkg_check_modules(glslang REQUIRED IMPORTED_TARGET spirv glslang)
pkg_check_modules(spirv_cross REQUIRED IMPORTED_TARGET spirv-cross-c-shared)
find_library(GLSLANG_LIMITS glslang-default-resource-limits HINTS ${glslang_LIBRARY_DIRS} REQUIRED)

add_library(fx_effect STATIC
  aggregates.c arithmetic.c binding.c compiler.c declaration.c effect.c foreign.c interface.c
  lexer.c param.c preprocessor.c shadertoy_json.c source.c spirv_limits.c tokens.c translation.c
  webgl.c)
# glslang is C++, and comes as static libraries.
target_link_libraries(fx_effect PUBLIC fx_base PRIVATE PkgConfig::jansson PkgConfig::spirv_cross
                      PkgConfig::glslang ${GLSLANG_LIMITS} stdc++)
