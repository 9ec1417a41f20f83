//! effect "Chevrons flow from one point to another, brightening as they go" overflows
// The row starts full, and flows from `from` to `to`. With the default points it fills 76% of its
// box.
#include <timing.glsl>

uniform vec4 color;    //! default=#1fb8ff role=main "The chevrons"
uniform vec4 accent;   //! default=#dcf6ff role=tint "The leading chevron"
uniform Motion period; //! default=0.8 "From one chevron to the next"
uniform bool reverse;  //! default=false "Flow from the end to the start"
uniform vec2 from;     //! default=8%,50% "Where they appear"
uniform vec2 to;       //! default=92%,50% "Where they vanish"
uniform int count;     //! default=8 range=3..60 "How many fit between the two"
uniform float width;   //! default=1 range=0.1..4 unit=times "How far their arms spread"
#include <style.glsl>

const float SWEEP = 0.8; // how far an arm falls back for each unit that it spreads

float stride() {
    return max(distance(from, to), pixel) / float(count);
}

float arm() {
    return width * min(0.75 * stride(), 0.9);
}

float reach(vec2 p) {
    vec2 on_line = relative_to(p - 0.5 * (from + to), direction(from, to));
    return rectangle_gap(on_line, vec2(0.5 * (distance(from, to) + stride()) + arm(), arm()), 0.0);
}

vec4 draw(vec2 p) {
    vec2 start = reverse ? to : from, end = reverse ? from : to;
    vec2 on_line = relative_to(p - start, direction(start, end));

    // Shearing by the distance from the axis turns a row of bars into chevrons.
    float along = on_line.x + SWEEP * (abs(on_line.y) - 0.5 * arm());
    float in_bar = repeated(along - stride() * period.phase, stride());
    float slant = inversesqrt(1.0 + SWEEP * SWEEP);

    // A whole chevron takes the strength of its middle.
    float progress = (along - in_bar) / (stride() * float(count));
    float strength = ease(progress / 0.8) * ease((1.0 - progress) / 0.2);
    float weight = 0.42 * stride() * slant * styled(strength, 1.0);
    float shape = stroke(in_bar * slant, weight) * fill(abs(on_line.y) - arm());
    // Between the two styles, one with no strength would be neither thinned nor faded to nothing.
    shape *= min(strength / (glow * (1.0 - glow) + 1e-6), 1.0);
    return mix(color, accent, 0.5 * glow * square(cube(strength))) * shape * styled(1.0, strength);
}
