add_library(fx_slides STATIC filling.c gathering.c seating.c stock.c)
target_link_libraries(fx_slides PUBLIC fx_pipeline)
