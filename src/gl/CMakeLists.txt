add_library(fx_gl STATIC context.c guard.c mesa.c program.c seam.c surface.c)
target_link_libraries(fx_gl PUBLIC fx_base PRIVATE ${CMAKE_DL_LIBS})

# Debian has glad's generator. conda-forge has a library that an older one made, for OpenGL alone.
find_package(glad CONFIG QUIET)
if(glad_FOUND)
  pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)
  target_sources(fx_gl PRIVATE loader_prebuilt.c)
  target_compile_definitions(fx_gl PUBLIC FX_PREBUILT_GLAD)
  target_link_libraries(fx_gl PUBLIC glad::glad PkgConfig::egl)

  # conda-forge's Mesa registers itself in a folder in which conda-forge's libEGL does not look.
  if(NOT egl_PREFIX STREQUAL "/usr" AND EXISTS ${egl_PREFIX}/share/glvnd/egl_vendor.d)
    set_property(SOURCE mesa.c PROPERTY COMPILE_DEFINITIONS
                 FX_EGL_VENDORS="${egl_PREFIX}/share/glvnd/egl_vendor.d")
  endif()
else()
  find_program(GLAD glad REQUIRED)
  set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
  set(extensions EGL_EXT_device_enumeration EGL_EXT_device_query EGL_EXT_platform_base
                 EGL_EXT_platform_device EGL_MESA_platform_surfaceless)
  list(JOIN extensions "," extensions)
  add_custom_command(
    OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/src/egl.c
    COMMAND ${GLAD} --quiet --reproducible --out-path ${glad_dir} --api gl:core=3.3,egl=1.5
            --extensions ${extensions} c --loader
    VERBATIM)
  add_library(glad STATIC ${glad_dir}/src/gl.c ${glad_dir}/src/egl.c)
  target_include_directories(glad SYSTEM PUBLIC ${glad_dir}/include)
  target_compile_options(glad PRIVATE -w)
  target_link_libraries(glad PRIVATE ${CMAKE_DL_LIBS})
  target_sources(fx_gl PRIVATE loader.c)
  target_link_libraries(fx_gl PUBLIC glad)
endif()
