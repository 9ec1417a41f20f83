add_library(fx_gl STATIC context.c guard.c mesa.c program.c seam.c surface.c)
target_compile_definitions(fx_gl PUBLIC GL_GLEXT_PROTOTYPES)
target_link_libraries(fx_gl PUBLIC fx_base PkgConfig::gl PRIVATE ${CMAKE_DL_LIBS})

# conda-forge's Mesa registers itself in a folder in which conda-forge's libEGL does not look.
pkg_get_variable(egl_prefix egl prefix)
if(NOT egl_prefix STREQUAL "/usr" AND EXISTS ${egl_prefix}/share/glvnd/egl_vendor.d)
  set_property(SOURCE mesa.c PROPERTY COMPILE_DEFINITIONS
               FX_EGL_VENDORS="${egl_prefix}/share/glvnd/egl_vendor.d")
endif()
