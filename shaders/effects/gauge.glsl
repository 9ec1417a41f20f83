//! effect "A ring gauge shows a percentage, with a gleam that runs up to it"
// The scale starts at the bottom left, or on top if it is closed, and the gleam 60% of the way up
// to the value. It fills 91% of its box.
#include <digits.glsl>
#include <timing.glsl>

uniform vec4 color;      //! default=#1fb8ff role=main "The ring"
uniform vec4 accent;     //! default=#dcf6ff role=gleam "The gleam and the knob"
uniform vec4 fine_color; //! default=#1fb8ff role=fine "The scale and the number"
uniform Motion period;   //! default=2 "From one gleam to the next"
uniform bool reverse;    //! default=false "Fill counter-clockwise"
uniform float value;     //! default=72 range=0..100 unit=percent "How full it is"
uniform float sweep;     //! default=270 range=90..360 unit=degrees "How far round the scale goes"
uniform float width;     //! default=1 range=0.2..2 unit=times "The weight of the ring"
uniform bool ticks;      //! default=true "A scale round the ring"
uniform bool readout;    //! default=true "The value as a number"
#include <style.glsl>

const float RADIUS = 0.69, SCALE_INNER = 0.83, SCALE_OUTER = 0.92;
const float SPREAD = 0.16; // of the knob's halo
const float GLEAM = 0.16;  // its half length, in turns
const vec2 NUMBER = vec2(0.48, 0.18); // half of the room that it has

float half_width() {
    return 0.055 * width;
}

float reach(vec2 p) {
    float d = length(p), ring = max(d - 0.97, RADIUS - half_width() - SPREAD - d);
    return readout ? min(ring, rectangle_gap(p, NUMBER + 0.06, 0.0)) : ring;
}

// The bearing at which the scale starts: an open one has its gap below, a closed one starts on top.
float origin() {
    return sweep < 360.0 ? 0.75 - sweep / 720.0 : 0.75;
}

// The bar, and the knob's halo.
float motion_reach(vec2 p) {
    p.x *= sense(reverse);
    float filled = sweep / 360.0 * value / 100.0;
    float from_knob = distance(p, RADIUS * heading(origin() + filled));
    return min(arc_gap(p, RADIUS, origin(), filled), from_knob - SPREAD) - half_width();
}

// Turns from the start of the scale; the still ink; the bar's coverage; the distance from the knob.
vec4 prepare(vec2 p) {
    float number = readout ? fx_fitted_percentage(p, value, NUMBER.y, 2.0 * NUMBER.x) : 0.0;
    p.x *= sense(reverse);
    float d = length(p), full = sweep / 360.0, filled = full * value / 100.0;
    float turns = 0.5 * full + repeated(bearing(p) - origin() - 0.5 * full, 1.0);

    float ink = max(number, 0.14 * stroke(arc_gap(p, RADIUS, origin(), full), 2.0 * half_width()));
    if (ticks) {
        float minor = dial_marks(d, turns, 50.0 / full, SCALE_INNER, SCALE_OUTER - 0.045, 0.006);
        float major = dial_marks(d, turns, 10.0 / full, SCALE_INNER, SCALE_OUTER, 0.01);
        float mark = floor(50.0 * turns / full + 0.5);
        float strength = mark < 0.0 || mark > 50.0 ? 0.0 : 2.0 * mark <= value ? 0.9 : 0.28;
        ink = max(ink, strength * max(minor, major));
    }
    float bar = stroke(arc_gap(p, RADIUS, origin(), filled), 2.0 * half_width());
    // A closed scale's first round cap lies before its start, not at its end.
    turns -= turns > 0.5 + 0.5 * filled ? 1.0 : 0.0;
    return vec4(turns, ink, bar, distance(p, RADIUS * heading(origin() + filled)));
}

vec4 draw(vec2 p, vec4 prepared) {
    float filled = sweep / 360.0 * value / 100.0, from_knob = prepared.w;
    float gleam_at = mix(-GLEAM, filled + GLEAM, fract(period.phase + 0.6));
    float gleam = styled(0.7 * stroke((prepared.x - gleam_at) * TAU * RADIUS, 1.5 * GLEAM),
                         ease(1.0 - abs(clamp(prepared.x, 0.0, filled) - gleam_at) / GLEAM));
    float strength = styled(1.0, mix(0.55, 1.0, saturate(prepared.x / max(filled, 1e-3))));
    vec4 bar = mix(color * strength, accent, 0.45 * gleam) * prepared.z;

    float knob = 1.3 * half_width();
    float aura = mix(0.3, 0.7, swell(period.phase - 0.25)) * halo(from_knob - half_width(), SPREAD);
    vec4 paint = over(bar, two_inks(color, glow * aura, fine_color, prepared.y));
    paint = over(color * spot(from_knob, knob), paint);
    return over(accent * spot(from_knob, 0.6 * knob), paint);
}
