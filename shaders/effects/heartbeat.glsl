//! effect "A monitor's heartbeat trace, drawn by a moving point of light"
// The point starts three quarters of the way across. It fills 91% of its box.
#include <timing.glsl>

uniform vec4 color;    //! default=#19dc96 role=main "The trace"
uniform vec4 accent;   //! default=#dcfff1 role=accent "The point that draws it"
uniform Motion period; //! default=4 "One pass across the box"
uniform bool reverse;  //! default=false "Draw from right to left"
uniform int count;     //! default=4 range=1..16 "Beats in a pass"
uniform float height;  //! default=1 range=0.1..1.25 unit=times "The height of the beats"
uniform float trail;   //! default=0.9 range=0.05..1 "How much of the pass stays lit"
uniform float width;   //! default=1 range=0.1..3 unit=times "The weight of the trace"
#include <style.glsl>

const float STEPS = 128.0;     // a beat is drawn as this many straight pieces
const int NEARBY = 20;         // pieces to each side that can light a pixel
const float HEAD_START = 0.76; // so that the first frame shows most of a trace

float half_span() {
    return extent.x * (boxed ? 0.98 : 0.9);
}

float step_length() {
    return 2.0 * half_span() / (float(count) * STEPS);
}

float spread() {
    return min(7.0 * pen(), min(14.0 * step_length(), 0.2));
}

float spike(float x, float half_width) {
    return saturate(1.0 - abs(x) / half_width);
}

// The trace, so many steps from its start: the P wave, the QRS complex and the T wave.
vec2 trace(float steps) {
    float s = mod(steps, STEPS);
    float waves = 0.09 * ease(spike(s - 26.0, 13.0)) + 0.17 * ease(spike(s - 92.0, 21.0));
    float qrs = spike(s - 54.0, 6.0) - 0.12 * spike(s - 48.0, 4.0) - 0.42 * spike(s - 60.0, 6.0);
    float scale = height * min(0.85, 0.42 * extent.x);
    return vec2(steps * step_length() - half_span(), scale * (0.28 - waves - qrs));
}

// The distance from the trace, as far as NEARBY steps, and the x of its nearest point.
vec4 prepare(vec2 p) {
    float here = floor((p.x + half_span()) / step_length());
    vec2 nearest = vec2(float(NEARBY) * step_length(), p.x), a = trace(here - float(NEARBY));
    for (int i = 1 - NEARBY; i <= NEARBY + 1; i++) {
        vec2 b = trace(here + float(i));
        vec2 closest = mix(a, b, saturate(dot(p - a, b - a) / dot(b - a, b - a)));
        if (distance(p, closest) < nearest.x)
            nearest = vec2(distance(p, closest), closest.x);
        a = b;
    }
    return vec4(nearest, 0.0, 0.0);
}

float reach(vec2 p) {
    return prepare(p).x - spread();
}

// What is left of the light at x, when the point has made `t` of its pass.
float afterglow(float x, float t, float soft_start) {
    float age = fract(t - 0.5 - sense(reverse) * x / (2.0 * half_span()));
    return saturate(1.0 - age / trail) * saturate(age * 2.0 * half_span() / soft_start);
}

vec4 draw(vec2 p, vec4 prepared) {
    float t = fract(period.phase + HEAD_START), line = min(1.1 * width * pen(), 0.8 * spread());
    float life = afterglow(prepared.y, t, pixel);
    float from_point = distance(p, trace((reverse ? 1.0 - t : t) * float(count) * STEPS));

    float aura = 0.35 * square(afterglow(p.x, t, spread())) * halo(prepared.x, spread());
    float body = hairline(prepared.x, line) * mix(0.1, 1.0, life);
    float ink = max(mix(aura, 1.0, body), saturate(1.6 * halo(from_point, spread())));
    float point = spot(from_point, min(line, 0.5 * spread()));
    vec4 paint = over(accent * max(point, 0.6 * cube(cube(life)) * body), color * ink);
    float margin = ease((half_span() - spread() - abs(p.x)) / (0.08 * half_span()));

    float weight = 1.3 * max(line, pixel) * saturate(4.0 * life) * margin;
    float head = spot(from_point, min(2.0 * line, 0.9 * spread()) * margin);
    return styled(color * max(stroke(prepared.x, weight), head), paint * margin);
}
