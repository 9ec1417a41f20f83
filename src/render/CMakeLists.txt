add_library(fx_render STATIC context.c effect_layer.c foreign_layer.c guard.c looper.c mesa.c
                             picture_layer.c player.c program.c renderer.c seam.c spool.c stage.c
                             surface.c tiles.c)
target_compile_definitions(fx_render PUBLIC GL_GLEXT_PROTOTYPES)
target_link_libraries(fx_render PUBLIC fx_scene PkgConfig::gl PRIVATE ${CMAKE_DL_LIBS})
