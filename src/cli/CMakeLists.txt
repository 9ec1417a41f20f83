add_executable(fxrender arguments.c batch.c complete.c gallery.c help.c info.c main.c render.c
                        report.c)
target_link_libraries(fxrender PRIVATE fx_pipeline PkgConfig::jansson)
install(TARGETS fxrender)
