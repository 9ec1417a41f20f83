//! effect "A wash of two colours, with folds of light that drift like silk" backdrop
// The folds start where `seed` puts them. It fills 100% of its box.
#include <backdrop.glsl>
#include <noise.glsl>
#include <timing.glsl>

uniform vec4 color;       //! default=#1173ff role=wash "The wash from the bottom left, and the upper fold"
uniform vec4 accent;      //! default=#8a3cff role=counterwash "The wash from the top right"
uniform vec4 sheen;       //! default=#2fd8ff role=sheen "The lower fold"
uniform vec4 base; //! default=transparent role=underwash "What lies under them all; by default it keeps a warm brand from going brown"
uniform Motion period;    //! default=8 "One round of the drift"
uniform bool reverse;     //! default=false "Drift the other way"
uniform float brightness; //! default=0.8 range=0..1 "How much the colours cover the background"
uniform float drift;      //! default=1 range=0..4 unit=times "How far the folds move"
uniform float grain;      //! default=3 range=0..16 unit=levels "Still grain, which breaks up bands"
uniform float clearing;   //! default=0.25 range=0..1 "How much it is dimmed under the words above it; by default only in colours of your own"
uniform int seed;         //! default=0 range=0..2147483647 "The shape of the folds"
#include <style.glsl>

// A fold is brightest at its hem and thins out behind it. `depth` is how far behind a point is.
float fold(float depth, float softness) {
    return ease(depth / softness + 0.6) * halo(depth + 0.3 * softness, 1.5);
}

// A pale sheet whose hem is at a depth of 0, and a solid one that lies further back by a varying way.
vec4 sheet(vec4 ink, float depth, float way) {
    return ink * max(0.3 * fill(-depth * extent.y), fill((0.06 + 0.45 * max(way, 0.0) - depth) * extent.y));
}

vec4 draw(vec2 p) {
    vec2 q = p / extent;
    float t = cycles(period, reverse);
    vec4 chance = random(vec2(0.0), seed);

    // Two long curves: each is still, but for a gentler wave that travels along it.
    float lower = 0.42 * swell(0.24 * q.x + 0.3 * chance.x) +
                  0.06 * drift * swell(0.4 * q.x - t + chance.y);
    float upper = 0.5 * swell(0.2 * q.x + 0.3 * chance.z + 0.5) +
                  0.06 * drift * swell(0.33 * q.x + t + chance.w);

    float rising = 0.45 * q.x - 0.5 * q.y + 0.4 * (upper - lower);
    vec4 paint = over(color * ease(0.3 - 0.62 * rising), accent * ease(0.32 + 0.6 * rising));

    // Each fold comes into focus toward one side of the box, and melts away toward the other.
    float right = 0.5 + 0.5 * q.x, left = 1.0 - right;
    float above = 0.3 * q.x - q.y - 1.0 + upper, below = q.y - 0.22 * q.x - 0.9 + lower;
    float high = fold(above, 0.03 + 0.9 * square(left)), low = fold(below, 0.03 + 0.9 * square(right));
    paint = over(mix(color, accent, 0.6 * left) * 0.75 * high, paint);
    paint = over(mix(sheen, color, right) * 0.7 * low, paint);
    paint = over(paint * brightness, base) * (1.0 - clearing * under_words(p, 1.2));

    // Flat, the folds are sheets of cut paper, which leave the middle bare.
    vec4 sheets = sheet(mix(color, accent, 0.3), above + 0.12, 0.6 - upper - 0.1 * q.x) + sheet(color, below - 0.06, lower + 0.2 * q.x);
    paint = styled(sheets * min(brightness / 0.8, 1.0), paint);

    // Grain is a trace of white or of black, so that it shows on any background.
    vec2 dice = random(floor((p + extent) / pixel + 0.25), seed).xy;
    float speck = glow * (dice.x - dice.y) * grain / 255.0;
    return over(vec4(vec3(max(speck, 0.0)), abs(speck)), paint);
}
