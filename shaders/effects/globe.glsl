//! effect "The Earth as dots on a wire globe, with your places and routes or a satellite"
// It starts with the longitude `facing` in front, and the satellite in front and to the right. With
// its orbit it fills 92% of its box.
#include <earth.glsl>

uniform vec4 color;      //! default=#1fb8ff role=main "The land and the orbit"
uniform vec4 accent;     //! default=#dcf6ff role=accent "The satellite, and the hearts of marks and comets"
uniform vec4 fine_color; //! default=#1fb8ff role=fine "The wire"
uniform Motion period;   //! default=4 "One orbit, or one flight along each route"
uniform Motion turn;     //! default=16 "One turn of the Earth, or one swing to and fro"
uniform bool reverse;    //! default=false "Turn to the left"
uniform float swing;     //! default=12 range=0..180 unit=degrees "How far it rocks each way; 0 turns right round, as it does with data or in a loop of 12 s"
uniform float linger;    //! default=0 range=0..0.9 "How much it slows where it starts; with data, the more the closer they lie"
uniform float facing;    //! default=0 range=-180..180 unit=degrees "The longitude in front at the start; with data, their middle"
uniform float tilt;      //! default=24 range=-80..80 unit=degrees "How far the north pole leans toward you; with data, to suit them"
uniform float lean;      //! default=16.2 range=-90..90 unit=degrees "How far it leans to the right; with data, 0"
uniform float diameter;  //! default=0.72 range=0.2..0.84 "As a share of the box; with data, 0.84"
uniform float land_ink;  //! default=0.85 range=0..1 "How strongly the land shows; with data, 0.5"
uniform int count;       //! default=24 range=6..72 "How many meridians"
uniform bool orbit;      //! default=true "The satellite and its orbit; with data, off"
#include <style.glsl>

const float AIR = 0.16;
const float ORBIT_LEAN = 0.045;      // in turns
const vec2 ORBIT = vec2(0.93, 0.27); // its half axes
const float LINE = 0.003, SATELLITE = 0.012, SPREAD = 0.06;
const float WIRE = 0.2; // its strength

float reach(vec2 p) {
    return length(p) - max(diameter + AIR, orbit ? ORBIT.x + SPREAD : 0.0);
}

// How squarely the ground at p faces the viewer.
float facing_at(vec2 p) {
    return sqrt(max(1.0 - dot(p, p) / square(diameter), 1e-4));
}

// From the top left.
float light_at(vec2 p) {
    return styled(1.0, saturate(0.5 - 0.45 * (p.x + p.y) / diameter));
}

// The longitude and latitude in turns, the width of a turn of longitude there, and the still ink.
vec4 prepare(vec2 p) {
    float d = length(p), inside = fill(d - diameter), depth = facing_at(p);
    vec2 q = relative_to(p, heading(lean / 360.0)) / diameter;

    // The surface point in the globe's own axes, and how it changes across the picture.
    vec2 axis = heading(tilt / 360.0);
    float north = -q.y * axis.x + depth * axis.y, front = q.y * axis.y + depth * axis.x;
    vec2 d_depth = -q / depth;
    vec2 d_north = vec2(0.0, -axis.x) + d_depth * axis.y;
    vec2 d_front = vec2(0.0, axis.y) + d_depth * axis.x;
    float girth = max(length(vec2(q.x, front)), 1e-4);
    vec2 d_longitude = (vec2(front, 0.0) - q.x * d_front) / square(girth);
    float turn_width = TAU * diameter / max(length(d_longitude), 1e-6);
    float latitude = atan(north, girth) / TAU;
    float latitude_width = TAU * diameter * girth / max(length(d_north), 1e-6);

    float lit = light_at(p);
    float parallels = hairline(repeated(latitude, 1.0 / float(count)) * latitude_width, LINE);
    float air = mix(0.2, 0.55, lit) * mix(halo(d - diameter, AIR), halo(diameter - d, 0.3), inside);
    float wire = WIRE * inside * mix(0.4, 1.0, lit) * ease(depth / 0.35) * ease(girth / 0.1);
    float ink = mix(glow * (air + (0.03 + 0.07 * lit) * inside), 1.0, wire * parallels);
    ink = max(ink, mix(0.45, 1.0, lit) * hairline(d - diameter, 1.7 * LINE));
    return vec4(bearing(vec2(front, q.x)), latitude, turn_width, ink);
}

// The longitude in front, in turns. src/plot/camera.c moves the marks to match.
float longitude_in_front() {
    float t = fract(cycles(turn, reverse));
    t -= linger * sin(TAU * t) / TAU;
    return facing / 360.0 - (swing > 0.0 ? swing / 360.0 * sin(TAU * (t - 0.1)) : t);
}

float satellite_turns() {
    return 0.17 - cycles(period, reverse);
}

// The ground, the orbit and the satellite's halo.
float motion_reach(vec2 p) {
    vec2 tilted = relative_to(p, heading(-ORBIT_LEAN));
    float from_orbit = abs(length(tilted / ORBIT) - 1.0) * ORBIT.y - SATELLITE;
    float from_satellite = distance(tilted, ORBIT * heading(satellite_turns())) - SPREAD;
    return min(length(p) - diameter, orbit ? min(from_orbit, from_satellite) : 1e6);
}

vec4 draw(vec2 p, vec4 prepared) {
    float longitude = prepared.x + longitude_in_front(), depth = facing_at(p), lit = light_at(p);
    float wire = hairline(repeated(longitude, 1.0 / float(count)) * prepared.z, LINE);
    wire *= WIRE * mix(0.4, 1.0, lit) * ease((0.25 - abs(prepared.y)) / 0.05);
    wire *= ease(depth / 0.35) * fill(length(p) - diameter);
    float land = land_dots(longitude, prepared.y, pixel / (diameter * sqrt(depth)));
    land *= land_ink * mix(0.6, 1.0, lit) * ease(4.0 * depth - 0.04);
    vec4 paint = over(two_inks(color, land, fine_color, wire), fine_color * prepared.w);
    if (!orbit)
        return paint;

    // The orbit is a circle seen from just above; `q` is p in the plane of that circle.
    vec2 tilted = relative_to(p, heading(-ORBIT_LEAN)), q = tilted / ORBIT;
    float off = (length(q) - 1.0) * length(q) / max(length(q / ORBIT), 1e-6);
    off = max(abs(off), 0.5 * ORBIT.y * (1.0 - length(q))); // that estimate fails at the centre
    float at = satellite_turns(), behind = fract(sense(reverse) * (bearing(q) - at));
    float from_head = distance(tilted, ORBIT * heading(at));

    float life = square(saturate(1.0 - behind / 0.4));
    float path = hairline(off, mix(LINE, SATELLITE, life)) * styled(0.7, mix(0.35, 1.0, life));
    float head = styled(spot(from_head, 1.8 * SATELLITE), halo(from_head - SATELLITE, SPREAD - SATELLITE));
    float ink = max(path, head);
    float hidden = q.y < 0.0 ? fill(length(p) - diameter) : 0.0;
    return over(over(accent * spot(from_head, SATELLITE), color * ink) * (1.0 - hidden), paint);
}
