add_library(fx_pipeline STATIC budget.c changes.c claims.c document.c format.c grid.c loop.c
                               output.c pass.c plan.c poster.c run.c sheet.c slide.c verify.c)
target_link_libraries(fx_pipeline PUBLIC fx_render fx_deck fx_export fx_gif fx_video fx_stills fx_manifest)
