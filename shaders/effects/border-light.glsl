//! effect "Lights travel round a border" overflows
// The first light starts a tenth of a lap past the middle of the top, and goes clockwise. The
// border is the box's edge, so with its glow it fills 107% of its box.
#include <border.glsl>
#include <comet.glsl>
#include <timing.glsl>

uniform vec4 color;      //! default=#1fb8ff role=main "The lights"
uniform vec4 accent;     //! default=#dcf6ff role=accent "The lights' heads"
uniform vec4 fine_color; //! default=#1fb8ff role=fine "The border"
uniform Motion period;   //! default=4 beats=count "One lap"
uniform bool reverse;    //! default=false "Travel counter-clockwise"
uniform int count;       //! default=2 range=1..8 "How many lights"
uniform float trail;     //! default=0.6 range=0.05..1 "A tail's length, as a share of the way to the next light"
uniform float width;     //! default=1 range=0.1..8 unit=times "The weight of the lights"
uniform float radius;    //! default=7 range=0..200 unit=pens "The radius of the corners"
#include <style.glsl>

const float HEAD_START = 0.1; // in laps, so that the first frame shows a tail along the top

float line_width() {
    return min(1.9 * width * pen(), 0.3);
}

float spread() {
    return min(6.0 * line_width(), 0.7);
}

float border_gap(vec2 p) {
    return rectangle_gap(p, target(), target_corner(radius));
}

float reach(vec2 p) {
    return abs(border_gap(p)) - spread();
}

// How far p is ahead of the light that it belongs to, the way to the next, and a tail's length.
vec3 beside_light(vec2 p) {
    // A bend as wide as the glow keeps the glow from creasing inside a corner.
    float bend = max(target_corner(radius), spread());
    float lap = perimeter(target(), bend), stride = lap / float(count);
    float along = lap * (sense(reverse) * way_round(p, target(), bend) - period.phase - HEAD_START);
    return vec3(from_nearest_head(along, stride, spread()), stride, trail * (stride - spread()));
}

// The lights, each as wide as it is anywhere nearby. In a thin box the far side's are near too.
float motion_reach(vec2 p) {
    float near = 8.0 * pixel, nearby = 2.5 * near + spread(); // a bend shortens the way round
    vec3 light = beside_light(p);
    float behind = -light.x - nearby, life = 1.0 - behind / light.z;
    bool at_head = behind < spread() || behind + 2.0 * nearby + spread() > light.y ||
                   min(target().x, target().y) < spread() + near;
    float aura = fx_halo_reach(glow * (at_head ? 1.0 : 0.4 * square(life)), spread());
    return at_head || life > 0.0 ? min(abs(border_gap(p)) - max(aura, 1.3 * line_width()), near) : near;
}

float reach_now(vec2 p) {
    return min(motion_reach(p), abs(border_gap(p)) - 0.2 * line_width());
}

vec4 draw(vec2 p) {
    vec3 beside = beside_light(p);
    vec2 on_line = vec2(beside.x, border_gap(p));
    vec4 light = comet(on_line, beside.z, line_width(), spread(), color, accent, glow);
    light *= step(FX_FAINT, light.a);
    return over(light, fine_color * styled(0.6, 0.45) * hairline(on_line.y, 0.35 * line_width()));
}
