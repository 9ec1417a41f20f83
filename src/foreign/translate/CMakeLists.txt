pkg_check_modules(spirv_cross IMPORTED_TARGET spirv-cross-c-shared)

add_library(fx_foreign_translate STATIC shader_file.c)
target_link_libraries(fx_foreign_translate PUBLIC fx_effect)
if(spirv_cross_FOUND)
  target_sources(fx_foreign_translate PRIVATE binding.c decompiler.c foreign.c interface.c
                 reflection.c shadertoy_json.c translation.c webgl.c)
  target_link_libraries(fx_foreign_translate PRIVATE PkgConfig::jansson PkgConfig::spirv_cross)
else()
  message(WARNING "Without SPIRV-Cross, fxrender will refuse shaders from other hosts.")
  target_sources(fx_foreign_translate PRIVATE foreign_absent.c)
endif()
