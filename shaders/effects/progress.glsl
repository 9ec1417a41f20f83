//! effect "A progress bar shows a percentage, with stripes that march along it"
// The bar starts at the left, and its stripes march toward the knob. With its number it fills 96%
// of its box.
#include <digits.glsl>
#include <timing.glsl>

uniform vec4 color;      //! default=#1fb8ff role=main "The bar"
uniform vec4 accent;     //! default=#dcf6ff role=gleam "The stripes and the knob"
uniform vec4 fine_color; //! default=#1fb8ff role=fine "The scale and the number"
uniform Motion period;   //! default=1 "From one stripe to the next"
uniform bool reverse;    //! default=false "Fill from the right"
uniform float value;     //! default=68 range=0..100 unit=percent "How full it is"
uniform float width;     //! default=1 range=0.2..1.5 unit=times "The weight of the bar"
uniform bool ticks;      //! default=true "A scale under the bar"
uniform bool readout;    //! default=true "The value as a number"
uniform float readout_size; //! default=1 range=0.5..2 unit=times "The size of that number"
#include <style.glsl>

// Everything is measured in this, which fits a thin box and stays slender in a tall one.
float unit() {
    return min(0.33, 0.036 * extent.x);
}

float figure_unit() {
    return min(readout_size * unit(), 0.6);
}

// The x of the bar's two ends.
vec2 bar_ends() {
    float edge = boxed ? extent.x - unit() : 0.86 * extent.x;
    return vec2(-edge, edge - (readout ? 9.0 * figure_unit() : 0.0));
}

float reach(vec2 p) {
    return abs(p.y) - max(3.0 * unit(), 1.6 * figure_unit());
}

// The still ink, then how far along the bar p is.
vec4 prepare(vec2 p) {
    float span = bar_ends().y - bar_ends().x, radius = width * unit();
    float along = reverse ? bar_ends().y - p.x : p.x - bar_ends().x;
    vec2 from_middle = vec2(along - 0.5 * span, p.y);
    float ink = 0.14 * fill(rectangle_gap(from_middle, vec2(0.5 * span, radius), radius));
    if (ticks) {
        float mark = floor(50.0 * along / span + 0.5), below = p.y / unit();
        float depth = int(abs(mark)) % 5 == 0 ? 3.0 : 2.55;
        float strength = mark < 0.0 || mark > 50.0 ? 0.0 : 2.0 * mark <= value ? 0.8 : 0.28;
        ink = max(ink, strength * hairline(repeated(along, span / 50.0), 0.09 * unit()) *
                           fill(unit() * max(2.1 - below, below - depth)));
    }
    vec2 number_at = vec2(bar_ends().y + 5.2 * figure_unit(), 0.0);
    if (readout)
        ink = max(ink, fx_fitted_percentage(p - number_at, value, 1.35 * figure_unit(), 8.4 * figure_unit()));
    return vec4(ink, along, 0.0, 0.0);
}

vec4 draw(vec2 p, vec4 prepared) {
    float along = prepared.y, span = bar_ends().y - bar_ends().x, radius = width * unit();
    float filled = span * value / 100.0, knob = max(filled - radius, radius);

    // The bar slides out of the track's first end, so that a small value is a sliver.
    float gap = max(length(vec2(min(along - radius, 0.0), p.y)),
                    length(vec2(max(along - filled + radius, 0.0), p.y))) - radius;
    float ramp = saturate(along / max(filled, pixel)), stride = 3.2 * unit();
    float stripes = stroke(0.8 * repeated(along + 0.75 * p.y - stride * period.phase, stride),
                           0.4 * stride);
    vec4 bar = mix(color * styled(1.0, mix(0.45, 1.0, ramp)), accent,
                   stripes * styled(0.16, mix(0.08, 0.3, ramp)));

    float from_knob = length(vec2(along - knob, p.y));
    float aura = mix(0.25, 0.5, swell(period.phase)) * halo(from_knob - radius, unit());
    vec4 paint = over(bar * fill(gap), two_inks(color, glow * aura, fine_color, prepared.x));
    return over(accent * spot(from_knob, 0.55 * radius), paint);
}
