add_executable(unit unit/main.c unit/test_base.c unit/test_output.c unit/test_picture.c
                    unit/test_plot.c unit/test_render.c)
target_link_libraries(unit PRIVATE fx_pipeline PkgConfig::avcodec PkgConfig::xxhash)

# Under libFuzzer the targets are fuzzed; otherwise they replay the files that they are given.
add_executable(fuzz fuzz/deck.c fuzz/targets.c)
target_link_libraries(fuzz PRIVATE fx_pipeline)
if(FX_SANITIZE MATCHES fuzzer)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
else()
  target_sources(fuzz PRIVATE fuzz/replay.c)
endif()

add_executable(twin twin.c)
target_link_libraries(twin PRIVATE fx_pipeline PkgConfig::xxhash)

add_executable(baseline bench/baseline.c)
target_link_libraries(baseline PRIVATE fx_render)

# Loaded into the program by the tests, to make the disk fill up or an encoder go missing.
add_library(faults MODULE faults.c)
target_link_libraries(faults PRIVATE ${CMAKE_DL_LIBS} PkgConfig::avutil)
set_target_properties(faults PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Loaded likewise, to give a machine with no GPU one that works or fails.
add_library(fake_gpu MODULE fake_gpu.c)
find_library(EGL_LIBRARY libEGL.so.1 REQUIRED)
target_compile_definitions(fake_gpu PRIVATE REAL_EGL="${EGL_LIBRARY}")
if(TARGET glad) # which opens EGL by this name, and so finds this module
  target_link_options(fake_gpu PRIVATE LINKER:-soname,libEGL.so.1)
endif()
target_link_libraries(fake_gpu PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(fake_gpu PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
