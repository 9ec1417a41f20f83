add_executable(fxrender arguments.c batch.c complete.c gallery.c help.c info.c info_places.c main.c
                        marks.c monitor.c
                        render.c report.c signals.c slides.c watch.c workers.c)
target_link_libraries(fxrender PRIVATE fx_slides PkgConfig::jansson)
install(TARGETS fxrender)
