//! effect "An arc chases round a ring, stretching and shrinking: something is loading"
// The arc starts at its longest, open to the right. With its glow it fills 78% of its box.
#include <timing.glsl>

uniform vec4 color;      //! default=#1fb8ff role=main "The arc"
uniform vec4 accent;     //! default=#dcf6ff role=gleam "The arc's head"
uniform vec4 fine_color; //! default=#1fb8ff role=fine "The track"
uniform Motion period;   //! default=2 beats=2 "One stretch, in which the arc goes round twice"
uniform bool reverse;    //! default=false "Turn counter-clockwise"
uniform float width;     //! default=1 range=0.1..2.5 unit=times "The weight of the arc"
uniform bool track;      //! default=true "A faint ring under the arc"
#include <style.glsl>

const float RADIUS = 0.66, SPREAD = 0.17;
const float SHORTEST = 0.25, LONGEST = 0.75; // the arc, in turns

float half_width() {
    return 0.06 * width;
}

float reach(vec2 p) {
    return abs(length(p) - RADIUS) - half_width() - SPREAD;
}

float arc_turns() {
    return mix(SHORTEST, LONGEST, swell(period.phase));
}

float head_turns() {
    return 2.0 * period.phase + 0.5 * (arc_turns() + 1.0);
}

// The track, and the glow of the arc.
float reach_now(vec2 p) {
    p.x *= sense(reverse);
    float arc = arc_turns(), behind = fract(head_turns() - bearing(p));
    float from_ends = min(distance(p, RADIUS * heading(head_turns())),
                          distance(p, RADIUS * heading(head_turns() - arc)));
    float off_ring = abs(length(p) - RADIUS);
    return min(off_ring, (behind < arc ? off_ring : from_ends) - (glow > 0.0 ? SPREAD : 0.0)) - half_width();
}

vec4 draw(vec2 p) {
    p.x *= sense(reverse);
    float off_ring = abs(length(p) - RADIUS);
    float arc = arc_turns(), head = head_turns();

    float behind = fract(head - bearing(p));
    float life = saturate(1.0 - behind / arc);
    float from_head = distance(p, RADIUS * heading(head));

    // Ahead of the head, its round cap and halo take over from the tail's.
    float ring = stroke(off_ring, 2.0 * half_width());
    float body = max(ease(life) * ring, spot(from_head, half_width()));
    float aura = max(square(life) * halo(off_ring - half_width(), SPREAD),
                     halo(from_head - half_width(), SPREAD));
    vec4 bed = two_inks(color, 0.35 * glow * aura, fine_color, track ? 0.12 * ring : 0.0);

    float from_ends = min(from_head, distance(p, RADIUS * heading(head - arc)));
    float solid = max(behind < arc ? ring : 0.0, spot(from_ends, half_width()));
    return over(accent * glow * spot(from_head, 0.55 * half_width()), over(color * styled(solid, body), bed));
}
