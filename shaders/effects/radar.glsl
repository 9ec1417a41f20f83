//! effect "A beam sweeps a scope, with an afterglow and blips behind it"
// The beam starts at three o'clock, and turns clockwise. It fills 92% of its box, and the scope
// 84%.
#include <noise.glsl>
#include <timing.glsl>

uniform vec4 color;       //! default=#19dc96 role=main "The afterglow, and the light of the beam and the blips"
uniform vec4 accent;      //! default=#dcfff1 role=accent "The beam and the blips"
uniform vec4 fine_color;  //! default=#19dc96 role=fine "The scope"
uniform Motion period;    //! default=4 "One turn of the beam"
uniform bool reverse;     //! default=false "Turn counter-clockwise"
uniform float afterglow;  //! default=90 range=1..360 unit=degrees "How far the glow trails the beam"
uniform float brightness; //! default=0.8 range=0..1 "The afterglow's strength at the beam"
uniform bool rings;       //! default=true "Range rings"
uniform bool cross_hairs; //! default=true "Cross hairs"
uniform bool ticks;       //! default=true "Ticks round the rim"
uniform bool blips;       //! default=true "Blips that light as the beam passes"
uniform int count;        //! default=9 range=1..16 "How many blips"
uniform int seed;         //! default=0 range=0..2147483647 "Where the blips lie"
#include <style.glsl>

const float RIM = 0.84;
const float BEZEL = 0.92; // where the longest ticks end
const float LINE = 0.003, BEAM_HALO = 0.03;
const float BLIP = 0.05; // the radius of a blip's echo

float reach(vec2 p) {
    return length(p) - (ticks ? BEZEL : RIM + 0.01);
}

float scope(vec2 p, float d, float turns) {
    float inside = fill(d - RIM);
    float ink = hairline(d - RIM, 2.0 * LINE);
    if (rings)
        ink = max(ink, 0.38 * inside * hairline(repeated(d, 0.25 * RIM), LINE));
    if (cross_hairs) {
        float off_axis = min(abs(p.x), abs(p.y)), on_axis = max(abs(p.x), abs(p.y));
        float notches = hairline(repeated(on_axis, 0.05 * RIM), LINE) * fill(off_axis - 0.01);
        ink = max(ink, 0.38 * inside * max(hairline(off_axis, LINE), notches));
    }
    if (ticks) {
        ink = max(ink, 0.5 * dial_marks(d, turns, 120.0, RIM + 0.025, RIM + 0.05, LINE));
        ink = max(ink, dial_marks(d, turns, 12.0, RIM + 0.025, BEZEL, 2.0 * LINE));
    }
    return mix(glow * inside * (0.04 + 0.1 * halo(RIM - d, 0.3)), 1.0, ink);
}

// Each blip keeps to its own sector, so a pixel need look at only one: its distance and bearing.
vec2 nearest_blip(vec2 p, float turns) {
    float sectors = float(count), sector = min(floor(turns * sectors), sectors - 1.0);
    vec4 chance = random(vec2(sector, 0.0), seed);
    float range = mix(0.3, RIM - 1.5 * BLIP, sqrt(chance.x));
    float play = max(1.0 - 2.2 * BLIP * sectors / (TAU * range), 0.0);
    float blip_turns = (sector + 0.5 + play * (chance.y - 0.5)) / sectors;
    return vec2(distance(p, range * heading(blip_turns)), blip_turns);
}

// The beam with its afterglow, and the blips.
float motion_reach(vec2 p) {
    float behind = fract(period.phase - sense(reverse) * bearing(p));
    float aside = clamp(min(behind - afterglow / 360.0, 1.0 - behind), 0.0, 0.25); // in turns
    float gap = length(p) * sin(TAU * aside) - BEAM_HALO;
    for (int i = 0; blips && i < count; i++)
        gap = min(gap, nearest_blip(p, (float(i) + 0.5) / float(count)).x - BLIP);
    return max(gap, length(p) - RIM);
}

// The bearing, the scope's ink, and the nearest blip.
vec4 prepare(vec2 p) {
    float turns = bearing(p);
    return vec4(turns, scope(p, length(p), turns), nearest_blip(p, turns));
}

vec4 draw(vec2 p, vec4 prepared) {
    float d = length(p), inside = fill(d - RIM);
    float behind = fract(period.phase - sense(reverse) * prepared.x); // in turns
    float from_beam = min(behind, 1.0 - behind) * TAU * d;

    // The glow starts under the beam, over a pixel, so that its edge has no stair steps.
    float age = behind * 360.0 / afterglow, age_per_pixel = pixel * 360.0 / (afterglow * TAU * max(d, pixel));
    float fans = 0.22 * saturate((0.4 - age) / age_per_pixel) + 0.16 * saturate((1.0 - age) / age_per_pixel);
    float aura = brightness * styled(fans, saturate(1.0 - age)) * saturate(behind * TAU * d / pixel);
    aura = max(aura, max(0.6 * glow * halo(from_beam, BEAM_HALO), hairline(from_beam, 0.012))) * inside;
    vec4 paint = over(color * aura, fine_color * prepared.y);

    float bright = max(hairline(from_beam, styled(0.012, 0.006)) * inside, spot(d, styled(0.02, 0.011)));
    if (blips) {
        float blip_age = fract(period.phase - sense(reverse) * prepared.w), lit = flash(blip_age, 0.02);
        float echo_age = saturate(3.0 * blip_age);
        float echo_radius = BLIP * mix(0.3, 0.95, echo_age);
        float echo = hairline(prepared.z - echo_radius, LINE) * (1.0 - echo_age);
        paint = over(color * glow * saturate(2.0 * lit * halo(prepared.z - 0.012, BLIP - 0.012)), paint);
        bright = max(bright, styled(spot(prepared.z, mix(0.01, 0.032, lit)),
                                    lit * max(spot(prepared.z, 0.011), echo)));
    }
    return over(accent * bright, paint);
}
