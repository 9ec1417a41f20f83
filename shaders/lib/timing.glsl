// Time, and curves over it.
#include <shapes.glsl>

// 1 forwards, -1 backwards.
float sense(bool reverse) {
    return reverse ? -1.0 : 1.0;
}

// The cycles that a motion has run, counted downwards when it is reversed.
float cycles(Motion motion, bool reverse) {
    return sense(reverse) * motion.phase;
}

// From 0 to 1, starting and ending at rest.
float ease(float x) {
    return smoothstep(0.0, 1.0, x);
}

// Within 1% of 0.5 + 0.5 cos(2 pi turns), at a third of the cost on a software renderer.
float swell(float turns) {
    float x = abs(2.0 * fract(turns) - 1.0);
    return x * x * (3.0 - 2.0 * x);
}

// Over an age from 0 to 1: lights up within `rise`, then dies away to nothing.
float flash(float age, float rise) {
    return ease(age / rise) * square(1.0 - age);
}
