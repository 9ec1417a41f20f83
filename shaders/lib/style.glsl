// The two styles, flat and glowing. An effect that includes this gains the parameter `glow`.
#include <shapes.glsl>

uniform float glow; //! default=1 range=0..1 "From flat and crisp, to halos and fading trails"

// The first value in the flat style and the second at full glow. Only one is computed in a large
// render at either end.
float styled(float crisp, float glowing) {
    return mix(crisp, glowing, glow);
}

// Likewise for a colour.
vec4 styled(vec4 crisp, vec4 glowing) {
    return mix(crisp, glowing, glow);
}

// A line that weakens with `strength`: by fading when it glows, and by thinning when it is flat.
float waning_line(float gap, float width, float strength) {
    return styled(stroke(gap, max(width, pixel) * strength), strength * hairline(gap, width));
}

// Paints a shape in one colour, and whatever of a finer one shows round it in another.
vec4 two_inks(vec4 color, float coverage, vec4 fine_color, float fine_coverage) {
    return color * coverage + fine_color * max(fine_coverage - coverage, 0.0);
}
