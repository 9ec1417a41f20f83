add_library(fx_render STATIC context.c effect_layer.c foreign_layer.c guard.c looper.c mesa.c
                             picture_layer.c player.c program.c renderer.c seam.c spool.c stage.c
                             surface.c tiles.c)
target_compile_definitions(fx_render PUBLIC GL_GLEXT_PROTOTYPES)
target_link_libraries(fx_render PUBLIC fx_scene PkgConfig::gl PRIVATE ${CMAKE_DL_LIBS})

# conda-forge's Mesa registers itself in a folder in which conda-forge's libEGL does not look.
pkg_get_variable(egl_prefix egl prefix)
if(NOT egl_prefix STREQUAL "/usr" AND EXISTS ${egl_prefix}/share/glvnd/egl_vendor.d)
  set_property(SOURCE mesa.c PROPERTY COMPILE_DEFINITIONS
               FX_EGL_VENDORS="${egl_prefix}/share/glvnd/egl_vendor.d")
endif()
