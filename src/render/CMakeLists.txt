find_program(GLAD glad REQUIRED)
set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/src/egl.c
  COMMAND ${GLAD} --quiet --reproducible --out-path ${glad_dir} --api gl:core=3.3,egl=1.5
          --extensions EGL_EXT_device_enumeration,EGL_EXT_device_query,EGL_EXT_platform_base,EGL_EXT_platform_device,EGL_MESA_platform_surfaceless
          c --loader
  VERBATIM)
add_library(glad STATIC ${glad_dir}/src/gl.c ${glad_dir}/src/egl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad_dir}/include)
target_compile_options(glad PRIVATE -w)
target_link_libraries(glad PRIVATE ${CMAKE_DL_LIBS})

add_library(fx_render STATIC context.c effect_layer.c foreign_layer.c guard.c looper.c
                             picture_layer.c player.c program.c renderer.c seam.c spool.c stage.c
                             surface.c tiles.c)
target_link_libraries(fx_render PUBLIC fx_scene PRIVATE glad)
