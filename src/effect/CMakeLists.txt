# Debian 13's glslang names SPIRV-Tools' targets without looking for them.
find_package(Threads REQUIRED)
find_package(SPIRV-Tools-opt CONFIG REQUIRED)
find_package(glslang CONFIG REQUIRED)
pkg_check_modules(spirv_cross IMPORTED_TARGET spirv-cross-c-shared)

add_library(fx_effect STATIC
  aggregates.c arithmetic.c binding.c compiler.c declaration.c effect.c foreign.c interface.c lexer.c
  param.c preprocessor.c shadertoy_json.c source.c spirv_limits.c tokens.c translation.c webgl.c)
# glslang is C++, and on Debian comes as static libraries.
target_link_libraries(fx_effect PUBLIC fx_base PRIVATE PkgConfig::jansson glslang::SPIRV
                      glslang::glslang glslang::glslang-default-resource-limits stdc++)

if(spirv_cross_FOUND)
  target_sources(fx_effect PRIVATE decompiler.c)
  target_link_libraries(fx_effect PRIVATE PkgConfig::spirv_cross)
else()
  message(WARNING "Without SPIRV-Cross, fxrender will refuse shaders from other hosts.")
  target_sources(fx_effect PRIVATE decompiler_absent.c)
endif()
