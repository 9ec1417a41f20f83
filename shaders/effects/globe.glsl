//! effect "A wire globe turns, circled by a satellite"
#include <timing.glsl>

uniform vec4 color;    //! default=#1fb8ff "The globe and the orbit"
uniform vec4 accent;   //! default=#dcf6ff "The satellite"
uniform Motion period; //! default=4 beats=2 "One orbit, in which the globe turns by two meridians"
uniform bool reverse;  //! default=false "Turn to the left"
uniform int count;     //! default=24 range=6..72 "How many meridians"
uniform float tilt;    //! default=24 range=-80..80 unit=degrees "How far the north pole leans toward you"
uniform bool orbit;    //! default=true "The satellite and its orbit"

const float RADIUS = 0.72, AIR = 0.16;
const float LEAN = 0.045;            // of the axis to the right, in turns
const vec2 ORBIT = vec2(0.93, 0.27); // its half axes
const float LINE = 0.0035, SATELLITE = 0.012, SPREAD = 0.06;

float reach(vec2 p) {
    return length(p) - (orbit ? ORBIT.x + SPREAD : RADIUS + AIR);
}

// The longitude in turns, the width of a turn there, the meridians' strength and the still ink.
vec4 prepare(vec2 p) {
    float d = length(p), inside = fill(d - RADIUS);
    vec2 q = relative_to(p, heading(LEAN)) / RADIUS;
    float facing = sqrt(max(1.0 - dot(q, q), 1e-4));

    // The surface point in the globe's own axes, and how it changes across the picture.
    vec2 axis = heading(tilt / 360.0);
    float north = -q.y * axis.x + facing * axis.y, front = q.y * axis.y + facing * axis.x;
    vec2 d_facing = -q / facing;
    vec2 d_north = vec2(0.0, -axis.x) + d_facing * axis.y;
    vec2 d_front = vec2(0.0, axis.y) + d_facing * axis.x;
    float girth = max(length(vec2(q.x, front)), 1e-4);
    vec2 d_longitude = (vec2(front, 0.0) - q.x * d_front) / square(girth);
    float turn_width = TAU * RADIUS / max(length(d_longitude), 1e-6);
    float latitude = atan(north, girth) / TAU;
    float latitude_width = TAU * RADIUS * girth / max(length(d_north), 1e-6);

    float lit = saturate(0.5 - 0.45 * (p.x + p.y) / RADIUS); // from the top left
    float wire = inside * mix(0.22, 0.85, lit) * ease(facing / 0.35);
    float parallels = hairline(repeated(latitude, 1.0 / float(count)) * latitude_width, LINE);

    float air = mix(0.2, 0.55, lit) * mix(halo(d - RADIUS, AIR), halo(RADIUS - d, 0.4), inside);
    float ink = mix(air + 0.1 * lit * inside, 1.0, wire * parallels * ease(girth / 0.1));
    ink = max(ink, mix(0.45, 1.0, lit) * hairline(d - RADIUS, 1.5 * LINE));
    return vec4(bearing(vec2(front, q.x)), turn_width, wire * ease(girth / 0.3), ink);
}

vec4 draw(vec2 p, vec4 prepared) {
    float meridian = 1.0 / float(count), t = cycles(period, reverse);
    float wire = hairline(repeated(prepared.x - 2.0 * meridian * t, meridian) * prepared.y, LINE);
    vec4 paint = color * mix(prepared.w, 1.0, wire * prepared.z);
    if (!orbit)
        return paint;

    // The orbit is a circle seen from just above; `q` is p in the plane of that circle.
    vec2 tilted = relative_to(p, heading(-LEAN)), q = tilted / ORBIT;
    float off = (length(q) - 1.0) * length(q) / max(length(q / ORBIT), 1e-6);
    off = max(abs(off), 0.5 * ORBIT.y * (1.0 - length(q))); // that estimate fails at the centre
    float at = 0.17 - t, behind = fract(sense(reverse) * (bearing(q) - at));
    float from_head = distance(tilted, ORBIT * heading(at));

    float life = square(saturate(1.0 - behind / 0.4));
    float path = hairline(off, mix(LINE, SATELLITE, life)) * mix(0.35, 1.0, life);
    float ink = max(path, halo(from_head - SATELLITE, SPREAD - SATELLITE));
    float hidden = q.y < 0.0 ? fill(length(p) - RADIUS) : 0.0;
    return over(over(accent * spot(from_head, SATELLITE), color * ink) * (1.0 - hidden), paint);
}
