file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/shaders/*.glsl ${PROJECT_SOURCE_DIR}/presets/*
     ${PROJECT_SOURCE_DIR}/page/page.* ${PROJECT_SOURCE_DIR}/page/*.js ${PROJECT_SOURCE_DIR}/src/deck/parts/*.xml)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE embedded_paths)
add_custom_command(
  OUTPUT embedded_files.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded}"
          -DOUTPUT=embedded_files.c -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded_paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)

add_library(fx_base STATIC color.c digest.c embedded.c embedded_files.c error.c fence.c file.c frame.c inputs.c
                           line.c names.c parse.c places.c routes.c suggest.c)
target_include_directories(fx_base PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fx_base PUBLIC PkgConfig::glib PkgConfig::avutil m 
                      PRIVATE PkgConfig::pango PkgConfig::xxhash)
