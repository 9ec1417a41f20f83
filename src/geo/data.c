#include "geo/data.h"

// As C arrays, the files would take the build many seconds.
#define EMBED(symbol, file)                                                                        \
    __asm__(".pushsection .rodata\n"                                                               \
            ".global " #symbol "\n" #symbol ":\n"                                                  \
            ".incbin \"" FX_GEO_DATA "/" file "\"\n"                                               \
            ".byte 0\n"                                                                            \
            ".popsection\n")

EMBED(fx_geo_cities_text, "cities.txt");
EMBED(fx_geo_land_bytes, "land.bin");
