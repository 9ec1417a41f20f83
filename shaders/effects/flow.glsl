//! effect "Pulses flow along a path of several points, round smooth bends" overflows
// A pulse starts 70% of the way from the first point to the next pulse's place. With the default
// points it fills 87% of its box.
#include <comet.glsl>
#include <lines.glsl>

uniform vec4 color;      //! default=#1fb8ff role=main "The pulses"
uniform vec4 accent;     //! default=#dcf6ff role=accent "The pulses' heads"
uniform vec4 fine_color; //! default=#1fb8ff role=fine "The path and its ends"
uniform Motion period;   //! default=1 "From one pulse to the next"
uniform bool reverse;    //! default=false "Flow from the last point to the first"
uniform Path points;     //! default=10%,72%;32%,72%;32%,28%;58%,28%;58%,60%;74%,60%;82%,40%;90%,40% "Up to 16 points"
uniform int count;       //! default=4 range=1..40 "Pulses on the path"
uniform float trail;     //! default=0.75 range=0.05..1 "A tail's length, as a share of the way to the next pulse"
uniform float width;     //! default=1 range=0.1..8 unit=times "The weight of the pulses"
uniform float radius;    //! default=12 range=0..200 unit=pens "The radius of the bends"
uniform bool ends;       //! default=true "Mark both ends"
#include <style.glsl>

float line_width() {
    return 2.0 * width * pen();
}

float spread() {
    return 5.0 * line_width();
}

// Adds a piece to a path. Both are (how far along, how far off, length).
vec3 extend(vec3 path, vec3 piece) {
    const float TIE = 1e-5; // where a path doubles back, rounding must not choose between its legs
    bool nearer = piece.y < path.y - TIE;
    return vec3(nearer ? vec2(path.z + piece.x, piece.y) : path.xy, path.z + piece.z);
}

// How far along, how far off, the path's length, and the distance from the nearer end.
vec4 prepare(vec2 p) {
    vec3 path = vec3(0.0, 1e6, 0.0);
    vec2 reached = points.points[0], last = points.points[points.count - 1];
    for (int i = 1; i < points.count; i++) {
        vec2 before = points.points[i - 1], corner = points.points[i];
        vec2 after = points.points[min(i + 1, points.count - 1)];
        vec2 inward = direction(before, corner), outward = direction(corner, after);

        // The bend starts short of the corner, and may take up to half of either side.
        float turn = TAU * repeated(bearing(relative_to(outward, inward)), 1.0);
        float room = 0.5 * min(distance(before, corner), distance(corner, after));
        float cut = min(radius * pen() * tan(min(0.5 * abs(turn), 1.5)), room);
        vec2 bend_start = corner - cut * inward, bend_end = corner + cut * outward;
        path = extend(path, beside_segment(p, reached, bend_start));
        path = extend(path, beside_arc(p, bend_start, bend_end, 0.5 * turn));
        reached = bend_end;
    }
    return vec4(path, min(distance(p, points.points[0]), distance(p, last)));
}

float reach(vec2 p) {
    return prepare(p).y - spread();
}

vec4 draw(vec2 p, vec4 prepared) {
    float along = reverse ? prepared.z - prepared.x : prepared.x;
    float stride = max(prepared.z / float(count), 3.0 * spread());
    float ahead = from_nearest_head(along - stride * (period.phase + 0.7), stride, spread());
    vec4 pulse = comet(vec2(ahead, prepared.y), trail * (stride - spread()), line_width(), spread(),
                       color, accent, glow);

    float ink = max(0.08 * glow * stroke(prepared.y, 3.5 * line_width()),
                    0.5 * hairline(prepared.y, 0.3 * line_width()));
    return over(pulse, fine_color * (ends ? max(ink, terminal(prepared.w, 2.5 * line_width())) : ink));
}
