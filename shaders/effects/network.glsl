//! effect "Particles drift, and link up with their neighbours when they are near" backdrop
// Each particle starts at a point of its own on its orbit. It fills 100% of its box.
#include <backdrop.glsl>
#include <noise.glsl>
#include <timing.glsl>

uniform vec4 color;     //! default=#1fb8ff role=main "The links"
uniform vec4 accent;    //! default=#dcf6ff role=tint "The particles"
uniform Motion period;  //! default=4 "One round of each particle's orbit"
uniform bool reverse;   //! default=false "Orbit the other way"
uniform int count;      //! default=6 range=2..30 "Particles across the box's shorter side"
uniform float density;  //! default=0.6 range=0..1 "How readily particles link"
uniform float width;    //! default=1 range=0.3..3 unit=times "The weight of links and particles"
uniform float clearing; //! default=0.65 range=0..1 "How much it is dimmed under the words above it, or else in the middle"
uniform int seed;       //! default=0 range=0..2147483647 "Where the particles lie"
#include <style.glsl>

// Each particle keeps near the middle of its own hexagon in a honeycomb. No link between two others
// can then enter that hexagon, so a pixel need look at only one particle and its links.
const float SCATTER = 0.22, ORBIT = 0.05; // in hexagon widths
const float HALO = 0.22;                  // likewise
const float ASKEW = 0.04;                 // in turns, to hide the honeycomb's rows

// A particle's offset from its hexagon's middle, and how near to the viewer it is.
vec3 particle(vec2 cell, vec2 clock) {
    vec4 chance = 2.0 * random(cell, seed) - 1.0;
    vec2 home = chance.xy / (abs(chance.x) + abs(chance.y) + 0.05);
    vec2 orbit = chance.zw * clock.x + chance.yx * clock.y;
    return vec3(SCATTER * home + ORBIT * orbit, 0.5 + 0.5 * chance.z);
}

float halo_strength(vec3 mote) {
    return 0.6 * glow * square(mote.z);
}

float link_strength(float length_squared) {
    return saturate(1.2 * (mix(0.7, 2.1, density) - length_squared));
}

// The link to the particle in the hexagon `toward` half tiles away. It fades as it stretches.
float link(vec4 place, vec3 own, vec2 toward, vec2 clock) {
    vec3 other = particle(place.zw + toward, clock);
    vec2 span = 0.5 * HEX_TILE * toward + other.xy - own.xy, from_own = place.xy - own.xy;
    float length_squared = dot(span, span), along = max(dot(from_own, span) / length_squared, 0.0);
    float gap = length(from_own - along * span) * 2.0 / float(count);
    float strength = link_strength(length_squared);
    return styled(0.6, mix(0.35, 0.95, mix(own.z, other.z, along))) * waning_line(gap, 0.004 * width, strength);
}

// Of two links in opposite directions, the one on this pixel's side of the particle.
float nearer_link(vec4 place, vec3 own, vec2 toward, vec2 clock) {
    bool ahead = dot(place.xy - own.xy, HEX_TILE * toward) > 0.0;
    return link(place, own, ahead ? toward : -toward, clock);
}

vec2 orbit_clock() {
    float t = cycles(period, reverse);
    return 2.0 * vec2(swell(t), swell(t - 0.25)) - 1.0;
}

vec4 place_of(vec2 p) {
    return in_honeycomb(relative_to(p, heading(ASKEW)) / (2.0 / float(count)));
}

// The nearest particle and its links, and the six round it. All else lies beyond their ring.
float reach_now(vec2 p) {
    const vec2 ROUND[6] = vec2[](vec2(2, 0), vec2(1, 1), vec2(-1, 1), vec2(-2, 0), vec2(-1, -1), vec2(1, -1));
    vec4 place = place_of(p);
    vec2 clock = orbit_clock();
    vec3 nearest = particle(place.zw, clock);
    vec2 own = nearest.xy;
    vec2 before = 0.5 * HEX_TILE * ROUND[5] + particle(place.zw + ROUND[5], clock).xy;
    float gap = distance(place.xy, own) - max(fx_halo_reach(halo_strength(nearest), HALO), 0.05 * width);
    for (int i = 0; i < 6; i++) {
        vec2 other = 0.5 * HEX_TILE * ROUND[i] + particle(place.zw + ROUND[i], clock).xy;
        gap = min(gap, min(distance(place.xy, other) - fx_halo_reach(0.6, HALO), segment_gap(place.xy, before, other)));
        if (link_strength(dot(other - own, other - own)) > 0.0)
            gap = min(gap, segment_gap(place.xy, own, other));
        before = other;
    }
    return max(gap * 2.0 / float(count) - 0.002 * width, fx_cleared_depth(p, clearing));
}

vec4 draw(vec2 p) {
    float hexagon = 2.0 / float(count);
    vec2 clock = orbit_clock();
    vec4 place = place_of(p);
    vec3 own = particle(place.zw, clock);

    float ink = nearer_link(place, own, vec2(2.0, 0.0), clock);
    ink = max(ink, nearer_link(place, own, vec2(1.0, 1.0), clock));
    ink = max(ink, nearer_link(place, own, vec2(-1.0, 1.0), clock));

    float d = distance(place.xy, own.xy) * hexagon;
    float radius = width * hexagon * mix(0.018, 0.05, square(own.z));
    float aura = halo_strength(own) * halo(d, HALO * hexagon);
    ink = max(ink, max(spot(d, radius), aura < FX_FAINT ? 0.0 : aura));
    return over(accent * glow * own.z * spot(d, 0.7 * radius), color * ink) * room_for_text(p, clearing);
}
