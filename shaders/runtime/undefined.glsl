
// What GLSL leaves undefined, but shaders from browsers rely on.

// llvmpipe gives garbage for a division by a zero that it can see when compiling. It sees this
// number as more than zero, and treats it as zero when running.
const float FXHOST_DENORMAL = 1e-44;

float fxhost_divisor(float x) { return x + FXHOST_DENORMAL; }
vec2 fxhost_divisor(vec2 x) { return x + FXHOST_DENORMAL; }
vec3 fxhost_divisor(vec3 x) { return x + FXHOST_DENORMAL; }
vec4 fxhost_divisor(vec4 x) { return x + FXHOST_DENORMAL; }
int fxhost_divisor(int x) { return x; }
ivec2 fxhost_divisor(ivec2 x) { return x; }
ivec3 fxhost_divisor(ivec3 x) { return x; }
ivec4 fxhost_divisor(ivec4 x) { return x; }
uint fxhost_divisor(uint x) { return x; }
uvec2 fxhost_divisor(uvec2 x) { return x; }
uvec3 fxhost_divisor(uvec3 x) { return x; }
uvec4 fxhost_divisor(uvec4 x) { return x; }

// With equal edges, smoothstep() is such a division. The translation gives it one type throughout.
float fxhost_smoothstep(float from, float to, float x) {
    float along = clamp((x - from) / fxhost_divisor(to - from), 0.0, 1.0);
    return along * (along * (3.0 - 2.0 * along));
}
vec2 fxhost_smoothstep(vec2 from, vec2 to, vec2 x) {
    vec2 along = clamp((x - from) / fxhost_divisor(to - from), 0.0, 1.0);
    return along * (along * (3.0 - 2.0 * along));
}
vec3 fxhost_smoothstep(vec3 from, vec3 to, vec3 x) {
    vec3 along = clamp((x - from) / fxhost_divisor(to - from), 0.0, 1.0);
    return along * (along * (3.0 - 2.0 * along));
}
vec4 fxhost_smoothstep(vec4 from, vec4 to, vec4 x) {
    vec4 along = clamp((x - from) / fxhost_divisor(to - from), 0.0, 1.0);
    return along * (along * (3.0 - 2.0 * along));
}
#define smoothstep fxhost_smoothstep

// Chromium's software renderer ignores the sign here, where llvmpipe gives NaN.
#define pow(base, exponent) pow(abs(base), exponent)
#define log(x) log(abs(x))
#define log2(x) log2(abs(x))
