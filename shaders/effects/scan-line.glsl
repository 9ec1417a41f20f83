//! effect "A line of light scans a box, and a fine mesh fades behind it"
// The line starts halfway through its cycle, past the middle of the box. It fills 100% of its box.
#include <border.glsl>
#include <timing.glsl>

uniform vec4 color;      //! default=#1fb8ff role=main "The glow and the mesh"
uniform vec4 accent;     //! default=#dcf6ff role=accent "The line"
uniform vec4 fine_color; //! default=#1fb8ff role=fine "The outline"
uniform Motion period;   //! default=2 "One scan"
uniform bool reverse;    //! default=false "Scan up, or to the left"
uniform int toward;      //! default=bottom choices=bottom,right "The side that the line moves to"
uniform float trail;     //! default=0.4 range=0.05..1 "The glow's depth, as a share of the box"
uniform float width;     //! default=1 range=0.1..8 unit=times "The weight of the line"
uniform float radius;    //! default=4 range=0..200 unit=pens "The radius of the corners"
uniform bool mesh;       //! default=true "A mesh in the glow"
#include <style.glsl>

const float HEAD_START = 0.5; // so that the first frame shows the line in mid-scan

float reach(vec2 p) {
    return rectangle_gap(p, target(), 0.0);
}

vec4 draw(vec2 p) {
    float half_run = toward == 0 ? target().y : target().x;
    float along = sense(reverse) * (toward == 0 ? p.y : p.x);
    float line = 0.8 * width * pen(), spread = 6.0 * line, depth = 2.0 * half_run * trail;

    // The line starts before the box and runs on until its glow has left, so nothing pops.
    float t = fract(period.phase + HEAD_START);
    float behind = mix(-half_run - spread, half_run + max(depth, spread), t) - along;
    float fading = square(saturate(1.0 - behind / depth));
    float wake = styled(0.3 * fill(behind - 0.5 * depth), fading) * fill(-behind);

    float cell = 7.0 * pen();
    float threads = hairline(min(abs(repeated(p.x, cell)), abs(repeated(p.y, cell))), 0.25 * pen());
    float ink = wake * (0.35 + (mesh ? 0.5 * threads : 0.0));
    float inset = half_run - abs(along + behind); // a flat line grows out of the edge
    float bar = styled(stroke(behind, max(1.8 * line, pixel) * ease(inset / (0.2 * half_run))),
                       hairline(behind, 1.8 * line));
    ink = max(mix(ink, 1.0, 0.6 * glow * halo(abs(behind), spread)), bar);

    float gap = rectangle_gap(p, target(), target_corner(radius));
    float outline = styled(1.0, mix(0.45, 1.0, wake)) * fill(-gap - max(0.45 * pen(), pixel));
    return over(accent * glow * hairline(behind, line), two_inks(color, ink, fine_color, outline)) * fill(gap);
}
