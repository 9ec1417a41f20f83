add_library(fx_scene STATIC assets.c assign.c batch.c beneath.c colors.c describe.c diagram_layer.c each.c ensemble.c font.c items.c job.c kinds.c label_place.c
                            label_style.c labels.c layer.c mix.c options.c
                            picture_layer.c places.c plot_labels.c plot_layer.c plot_places.c points.c preset.c readout.c request.c resolve.c rides.c space.c step_keys.c step_layers.c steps.c
                            timeline.c uniforms.c view.c yaml_source.c yaml_tree.c)
target_link_libraries(fx_scene PUBLIC fx_foreign_translate fx_picture fx_diagram fx_plot
                      PRIVATE PkgConfig::jansson PkgConfig::yaml)
