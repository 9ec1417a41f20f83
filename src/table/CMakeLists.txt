add_library(fx_table STATIC cells.c header.c number.c records.c table.c)
target_link_libraries(fx_table PUBLIC fx_base)
