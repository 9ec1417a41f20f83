add_executable(manual ${PROJECT_SOURCE_DIR}/tools/manual.c)
target_link_libraries(manual PRIVATE fx_pipeline)

set(pages fxrender.1 fxrender-preset.5 fxrender-fxhash.5)
foreach(page IN LISTS pages)
  set(filled ${CMAKE_CURRENT_BINARY_DIR}/${page})
  add_custom_command(OUTPUT ${filled} DEPENDS manual ${CMAKE_CURRENT_SOURCE_DIR}/${page}
                     COMMAND ${CMAKE_COMMAND} -E env ASAN_OPTIONS=detect_leaks=0
                             $<TARGET_FILE:manual> ${CMAKE_CURRENT_SOURCE_DIR}/${page} ${filled})
  list(APPEND filled_pages ${filled})
  string(REGEX MATCH ".$" section ${page})
  install(FILES ${filled} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
endforeach()
add_custom_target(man ALL DEPENDS ${filled_pages})
