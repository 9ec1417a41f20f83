add_library(fx_render STATIC activity.c diagram_painter.c effect_painter.c effect_program.c foreign_painter.c kept.c layers.c
                             picture_painter.c placement.c plot_painter.c plot_strokes.c raster.c readback.c renderer.c strokes.c tiles.c)
target_link_libraries(fx_render PUBLIC fx_foreign_play)
