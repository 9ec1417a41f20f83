add_library(fx_table STATIC number.c records.c table.c)
target_link_libraries(fx_table PUBLIC fx_base)
