//! effect "A grid glides toward you from a glowing horizon"
#include <timing.glsl>

uniform vec4 color;    //! default=#1fb8ff "The grid and the glow"
uniform vec4 accent;   //! default=#dcf6ff "The horizon"
uniform Motion period; //! default=2 "From one line to the next"
uniform bool reverse;  //! default=false "Glide away"
uniform float horizon; //! default=58 range=0..90 unit=percent "The horizon's distance from the top"
uniform int count;     //! default=5 range=1..24 "How fine the grid is"
uniform float width;   //! default=1 range=0.3..4 unit=times "The weight of the lines"

const float SKY_GLOW = 0.6; // its height

float horizon_y() {
    return extent.y * (horizon / 50.0 - 1.0);
}

float reach(vec2 p) {
    return horizon_y() - SKY_GLOW - p.y;
}

// Lines `spacing` apart in the picture. Where they crowd, they merge instead of shimmering.
float lines(float position, float spacing, float thickness) {
    float resolved = saturate(spacing / (3.0 * pixel) - 0.7);
    return resolved * hairline(repeated(position, 1.0) * spacing, thickness);
}

vec4 draw(vec2 p) {
    float below = p.y - horizon_y(), ground = extent.y - horizon_y();
    float near = max(below / ground, 1e-3); // 1 at the bottom edge: the inverse of the depth
    float cells = float(count), thickness = width * mix(0.002, 0.007, near);

    float spacing = 2.4 * near / cells, slant = p.x / (near * ground);
    float rails = lines(p.x / spacing, spacing * inversesqrt(1.0 + slant * slant), thickness);
    float rungs = lines(0.9 * cells / near + cycles(period, reverse) + 0.2,
                        ground * near * near / (0.9 * cells), thickness);
    float middle = saturate(1.0 - square(p.x / extent.x));
    float grid = max(rails, rungs) * ease((near - 0.04) / 0.6) * mix(0.35, 0.8, middle);

    float haze = halo(abs(below), below < 0.0 ? SKY_GLOW : 1.3 * ground);
    float glow = 0.3 * haze * mix(0.15, 1.0, square(middle));
    glow += 0.4 * middle * halo(abs(below), 0.05);
    float skyline = 0.8 * square(middle) * hairline(below, 0.003);
    return over(accent * skyline, color * mix(glow, 1.0, grid));
}
