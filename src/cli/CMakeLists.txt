add_executable(fxrender arguments.c batch.c complete.c gallery.c help.c info.c info_places.c main.c monitor.c
                        render.c report.c signals.c watch.c)
target_link_libraries(fxrender PRIVATE fx_pipeline PkgConfig::jansson)
install(TARGETS fxrender)
