pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip>=1.6)

add_library(fx_deck STATIC archive.c backdrop.c brush.c color.c command.c deck.c fill.c markup.c
                           master.c media.c new_deck.c outline.c package.c shape.c text.c timing.c
                           zip_io.c)
target_link_libraries(fx_deck PUBLIC fx_output fx_picture PRIVATE PkgConfig::zip)
