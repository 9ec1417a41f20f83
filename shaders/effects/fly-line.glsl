//! effect "A comet flies along an arc from one point to another, and lands" overflows
// The comet starts 48% of the way through its cycle, in flight. With the default points it fills
// 89% of its box.
#include <comet.glsl>
#include <lines.glsl>
#include <timing.glsl>

uniform vec4 color;      //! default=#1fb8ff role=main "The comet"
uniform vec4 accent;     //! default=#dcf6ff role=accent "The comet's head"
uniform vec4 fine_color; //! default=#1fb8ff role=fine "The arc and its ends"
uniform Motion period;   //! default=2 "One flight"
uniform bool reverse;    //! default=false "Fly from the end to the start"
uniform vec2 from;       //! default=13%,70% "Where it takes off"
uniform vec2 to;         //! default=87%,58% "Where it lands"
uniform float bend;      //! default=42 range=-90..90 unit=degrees "How steeply the arc rises; negative sags"
uniform float trail;     //! default=0.5 range=0.05..1 "The tail's length, as a share of the arc"
uniform float width;     //! default=1 range=0.1..8 unit=times "The weight of the comet"
uniform bool ends;       //! default=true "Mark both ends, with a ring on landing"
uniform float end_size;  //! default=1 range=0.1..2 unit=times "The size of those marks; by default less, the more fly-lines the scene has"
#include <style.glsl>

const float HEAD_START = 0.48; // so that the first frame shows the comet in flight

float line_width() {
    return 2.0 * width * pen();
}

float spread() {
    return 6.0 * line_width();
}

float mark_radius() {
    return mix(0.8, 2.5, end_size) * line_width();
}

// The ring must not dwarf a short hop.
float landing_radius() {
    return mark_radius() + min(7.5 * end_size * line_width(), 0.25 * distance(from, to));
}

// How far along, how far off, the arc's length, and the distance from the landing.
vec4 prepare(vec2 p) {
    vec2 start = reverse ? to : from, end = reverse ? from : to;
    float upward = end.x < start.x ? -1.0 : 1.0;
    return vec4(beside_arc(p, start, end, upward * radians(bend)), distance(p, end));
}

float reach(vec2 p) {
    vec4 place = prepare(p);
    return min(place.y - spread(), place.w - landing_radius() - line_width());
}

vec4 draw(vec2 p, vec4 prepared) {
    float span = prepared.z, tail = trail * span, run = spread() + span + max(tail, spread());
    float t = fract(period.phase + HEAD_START);
    vec2 on_line = vec2(prepared.x + spread() - t * run, prepared.y);

    float ink = 0.5 * hairline(prepared.y, 0.3 * line_width());
    if (ends) {
        float age = saturate(fract(t - (spread() + span) / run) / 0.5);
        float radius = mix(mark_radius(), landing_radius(), age * (2.0 - age));
        float ring_width = 0.6 * min(end_size, 1.0) * line_width();
        ink = max(ink, waning_line(prepared.w - radius, ring_width, flash(age, 0.08)));
        ink = max(ink, terminal(min(distance(p, from), distance(p, to)), mark_radius()));
    }
    return over(comet(on_line, tail, line_width(), spread(), color, accent, glow), fine_color * ink);
}
