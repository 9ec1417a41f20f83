// data/land.bin holds rings: the number of positions, and then each as a step east and a step north
// from the one before, or for the first from 0, 0.
#include "geo/data.h"
#include "geo/land.h"

#include <pthread.h>

static const double steps_in_degree = 400;

static FxLand *land;

// Seven bits in each byte, lowest first, and the sign in the lowest of all.
static int read_number(const uint8_t **at)
{
    int bits = 0;
    for (int shift = 0; shift == 0 || (*at)[-1] & 128; shift += 7)
        bits |= (*(*at)++ & 127) << shift;
    return bits & 1 ? -(bits + 1) / 2 : bits / 2;
}

static void decode(void)
{
    land = fx_land_create();
    const uint8_t *at = fx_geo_land_bytes;
    for (int count; (count = read_number(&at)) > 0;) {
        for (int east = 0, north = 0; count > 0; count--) {
            east += read_number(&at);
            north += read_number(&at);
            FxLonLat position = {.lon = east / steps_in_degree, .lat = north / steps_in_degree};
            g_array_append_val(land->positions, position);
        }
        fx_land_end_part(land, FX_PART_RING);
    }
}

FxLand *fx_land_of_earth(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, decode);
    return fx_land_ref(land);
}
