//! effect "A grid glides toward you from a glowing horizon" backdrop
// The lines glide down from the horizon from the start. It fills 100% of its box, from side to
// side.
#include <backdrop.glsl>
#include <timing.glsl>

uniform vec4 color;    //! default=#1fb8ff role=main "The grid and the glow"
uniform vec4 accent;   //! default=#dcf6ff role=tint "The horizon"
uniform Motion period; //! default=2 "From one line to the next"
uniform bool reverse;  //! default=false "Glide away"
uniform float horizon; //! default=58 range=0..90 unit=percent "The horizon's distance from the top"
uniform int count;     //! default=5 range=1..24 "How fine the grid is"
uniform float width;   //! default=1 range=0.3..4 unit=times "The weight of the lines"
#include <style.glsl>

const float SKY_GLOW = 0.6; // its height
const float FARTHEST = 0.04; // where the grid has faded out, as a share of the way down the ground

float horizon_y() {
    return extent.y * (horizon / 50.0 - 1.0);
}

float reach(vec2 p) {
    return horizon_y() - (glow > 0.0 ? SKY_GLOW : 0.01) - p.y;
}

// Lines `spacing` apart in the picture. Where they crowd, they merge instead of shimmering.
float lines(float position, float spacing, float thickness) {
    float resolved = saturate(spacing / (3.0 * pixel) - 0.7);
    return resolved * hairline(repeated(position, 1.0) * spacing, thickness);
}

// The rungs lie where this is a whole number. `near` is 1 at the bottom edge.
float rung_number(float near) {
    return 0.9 * float(count) / near + cycles(period, reverse) + 0.2;
}

// The rungs above and below p. There are none beyond FARTHEST.
float motion_reach(vec2 p) {
    float ground = extent.y - horizon_y(), near = (p.y - horizon_y()) / ground;
    if (near < FARTHEST)
        return ground * (FARTHEST - near);
    float past = fract(rung_number(near));
    vec2 rungs = 1.0 / max(1.0 / near + vec2(-past, 1.0 - past) / (0.9 * float(count)), 1e-3);
    return ground * min(abs(rungs.x - near), abs(rungs.y - near)) - 0.007 * width;
}

vec4 draw(vec2 p) {
    float below = p.y - horizon_y(), ground = extent.y - horizon_y();
    float near = max(below / ground, 1e-3); // 1 at the bottom edge: the inverse of the depth
    float cells = float(count), thickness = width * mix(0.002, 0.007, near);

    float spacing = 2.4 * near / cells, slant = p.x / (near * ground);
    float rails = lines(p.x / spacing, spacing * inversesqrt(1.0 + slant * slant), thickness);
    float rungs = lines(rung_number(near), ground * near * near / (0.9 * cells), thickness);
    float middle = saturate(1.0 - square(p.x / extent.x));
    float grid = max(rails, rungs) * ease((near - FARTHEST) / 0.6) * styled(0.7, mix(0.35, 0.8, middle));

    float haze = halo(abs(below), below < 0.0 ? SKY_GLOW : 1.3 * ground);
    float aura = 0.3 * haze * mix(0.15, 1.0, square(middle));
    aura += 0.4 * middle * halo(abs(below), 0.05);
    float skyline = styled(1.0, 0.8 * square(middle)) * hairline(below, 0.003);
    float room = 1.0 - under_words(p, FX_FEATHER);
    return over(styled(color, accent) * skyline * room, color * mix(glow * aura, 1.0, grid * room));
}
