// The Earth's land as dots, in rows from the north pole. Each row has as many as go round it.
#include <timing.glsl>

const float EARTH_ROWS = 160.0;

#ifndef FX_HAS_LAND // while the effect is only being checked
uvec4 FX_LAND[2]; // a bit for each dot, from 180 degrees west, and ten words for each row
#endif

// How much of this pixel is land. Longitude is in turns east and latitude in turns north, and
// `blur` is how many radians of the ground the pixel spans.
float land_dots(float longitude, float latitude, float blur) {
    const float RADIUS = 0.33; // in rows
    float south = clamp((0.5 - 2.0 * latitude) * EARTH_ROWS, 0.0, EARTH_ROWS - 0.001), row = floor(south);
    float dots = floor(2.0 * EARTH_ROWS * sin(PI * (row + 0.5) / EARTH_ROWS) + 0.5);
    float east = min(fract(longitude + 0.5) * dots, dots - 0.001);
    int word = 10 * int(row) + (int(east) >> 5);
    float is_land = float(FX_LAND[word >> 2][word & 3] >> uint(int(east) & 31) & 1u);

    // Dots finer than the pixels would crawl, so they merge into a flat tone.
    float rows = blur * EARTH_ROWS / PI;
    float ink = saturate(0.5 + (RADIUS - length(fract(vec2(east, south)) - 0.5)) / rows);
    return is_land * mix(ink, 1.3 * PI * square(RADIUS), ease((rows - 0.3) / 0.3));
}
