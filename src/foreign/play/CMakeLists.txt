add_library(fx_foreign_play STATIC looper.c player.c spool.c stage.c)
target_link_libraries(fx_foreign_play PUBLIC fx_gl fx_scene)
