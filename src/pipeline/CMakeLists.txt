add_library(fx_pipeline STATIC budget.c claims.c compare.c heading.c output.c pass.c plan.c run.c)
target_link_libraries(fx_pipeline PUBLIC fx_render fx_output fx_export)
