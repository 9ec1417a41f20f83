add_library(fx_plot STATIC camera.c columns.c globe.c ground.c label.c land_dots.c land_mask.c
                           legend.c lettering.c map.c palette.c placer.c plot.c radar.c room.c
                           sites.c sprites.c whereabouts.c words.c)
target_link_libraries(fx_plot PUBLIC fx_geo fx_picture fx_table PRIVATE PkgConfig::pango)
