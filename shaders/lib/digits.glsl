// Percentages in the layer's font, and numerals drawn with a round pen. An effect that includes this
// gains the parameters `font` and `weight`, unless it has its own of those names.
#include <shapes.glsl>

// The spacing that suits numeral_gap().
const float NUMERAL_ADVANCE = 1.7;
const float PERCENT_ADVANCE = 1.5;
const float POINT_ADVANCE = 0.7;

// From an arc that starts at a bearing and sweeps clockwise, both in turns.
float arc_gap(vec2 p, float radius, float start, float sweep) {
    vec2 q = relative_to(p, heading(start + 0.5 * sweep)), end = heading(0.5 * sweep);
    q.y = abs(q.y);
    return q.x * end.y > q.y * end.x ? abs(length(q) - radius) : distance(q, radius * end);
}

// From a circle's line.
float circle_gap(vec2 p, vec2 centre, float radius) {
    return abs(distance(p, centre) - radius);
}

// From two strokes, a to b to c.
float bent_gap(vec2 p, vec2 a, vec2 b, vec2 c) {
    return min(segment_gap(p, a, b), segment_gap(p, b, c));
}

// From the strokes of a numeral that is 2 high and centred on the origin.
float numeral_gap(vec2 p, int numeral) {
    if (numeral == 0)
        return abs(rectangle_gap(p, vec2(0.58, 1.0), 0.58));
    if (numeral == 1)
        return bent_gap(p, vec2(-0.38, -0.62), vec2(0.18, -1.0), vec2(0.18, 1.0));
    if (numeral == 2)
        return min(arc_gap(p - vec2(0.0, -0.45), 0.55, 0.52, 0.59),
                   bent_gap(p, vec2(0.424, -0.1), vec2(-0.55, 1.0), vec2(0.58, 1.0)));
    if (numeral == 3)
        return min(arc_gap(p - vec2(0.0, 0.4), 0.6, 0.73, 0.7),
                   bent_gap(p, vec2(-0.5, -1.0), vec2(0.5, -1.0), vec2(-0.075, -0.195)));
    if (numeral == 4)
        return min(segment_gap(p, vec2(0.32, -0.1), vec2(0.32, 1.0)),
                   bent_gap(p, vec2(0.05, -1.0), vec2(-0.6, 0.52), vec2(0.62, 0.52)));
    if (numeral == 5)
        return min(arc_gap(p - vec2(0.0, 0.38), 0.62, 0.62, 0.79),
                   bent_gap(p, vec2(0.48, -1.0), vec2(-0.36, -1.0), vec2(-0.452, -0.044)));
    if (numeral == 7)
        return bent_gap(p, vec2(-0.58, -1.0), vec2(0.58, -1.0), vec2(-0.2, 1.0));
    if (numeral == 8)
        return min(circle_gap(p, vec2(0.0, -0.54), 0.46), circle_gap(p, vec2(0.0, 0.46), 0.54));
    vec2 six = numeral == 9 ? -p : p;
    return min(circle_gap(six, vec2(0.0, 0.4), 0.6),
               segment_gap(six, vec2(-0.51, 0.085), vec2(0.16, -1.0)));
}

// A number's numerals as one integer, how many there are, and how many follow the point.
struct Numerals {
    int digits, count, decimals;
};

// With so many decimals. With all four, only 0 and 100 themselves read as 0 and 100.
Numerals fx_numerals(float value, int decimals) {
    int one = decimals > 2 ? (decimals > 3 ? 10000 : 1000) : decimals > 1 ? 100 : 1 + 9 * decimals;
    int digits = int(clamp(value, 0.0, 100.0) * float(one) + 0.5);
    if (decimals == 4)
        digits = clamp(digits, value > 0.0 ? 1 : 0, value < 100.0 ? 999999 : 1000000);
    int whole = digits >= 100 * one ? 3 : digits >= 10 * one ? 2 : 1;
    return Numerals(digits, whole + decimals, decimals);
}

// The greatest of `each` for the parameters that now have this value, or -1 if none has.
float fx_of_parameter(float value, vec4 each) {
    vec4 found = mix(vec4(-1.0), each, equal(fx_percentages, vec4(value)));
    return max(max(found.x, found.y), max(found.z, found.w));
}

// A parameter that counts from step to step keeps its decimals. Any other value has those that it
// needs, up to the four that a float holds of a percentage.
Numerals numerals_of(float value) {
    int digits = fx_numerals(value, 4).digits, given = int(fx_of_parameter(value, fx_decimals));
    int needed = int(digits % 10 != 0) + int(digits % 100 != 0) + int(digits % 1000 != 0) +
                 int(digits % 10000 != 0);
    return fx_numerals(value, given < 0 ? needed : given);
}

// The signed area of a pixel that lies left of a curve. Points are in pixels from its centre.
float fx_area_beside(vec2 start, vec2 control, vec2 end) {
    vec2 pull = control - start, bend = end - control - pull;
    vec2 first = clamp(start, -0.5, 0.5), last = clamp(end, -0.5, 0.5);

    // When the curve enters and leaves the pixel's column (x and z) and its row (y and w).
    vec4 way = clamp(vec4(first, last), min(start, end).xyxy, max(start, end).xyxy) - start.xyxy;
    vec4 root = sqrt(max(pull.xyxy * pull.xyxy + bend.xyxy * way, 0.0));
    vec4 when = abs(way) / (abs(pull.xyxy) + root + 1e-20);

    vec2 inside = clamp(when.xz, when.y, max(when.y, when.w));
    vec2 entry = clamp(start + inside.x * (2.0 * pull + inside.x * bend), -0.5, 0.5);
    vec2 exit = clamp(start + inside.y * (2.0 * pull + inside.y * bend), -0.5, 0.5);
    return (0.5 + first.x) * (entry.y - first.y) +
           (0.5 + 0.5 * (entry.x + exit.x)) * (exit.y - entry.y) +
           (0.5 + last.x) * (last.y - exit.y);
}

// The coverage of one of "0123456789.%", from the start of its baseline. Overlaps count once.
float fx_glyph(vec2 p, int glyph, float size) {
    vec4 ink = FX_GLYPH_INK[glyph] * size;
    vec2 beyond = max(ink.xy - p, p - ink.zw);
    int end = max(beyond.x, beyond.y) < 0.5 * pixel ? FX_FIRST_CURVE[glyph + 1] : 0;
    float area = 0.0;
    vec2 start = vec2(0.0);
    for (int i = FX_FIRST_CURVE[glyph]; i < end; i++) {
        vec4 curve = FX_CURVES[i], near = (curve * size - p.xyxy) / pixel;
        area += curve.x == FX_MOVE ? 0.0 : fx_area_beside(start, near.xy, near.zw);
        start = near.zw;
    }
    return min(abs(area), 1.0);
}

const float FX_PERCENT_SIZE = 0.6, FX_PERCENT_GAP = 0.06; // beside the figures'

float fx_width(Numerals numerals) {
    return float(numerals.count) * FX_FIGURE_ADVANCE + FX_PERCENT_GAP +
           (numerals.decimals > 0 ? FX_POINT_ADVANCE : 0.0) + FX_PERCENT_SIZE * FX_PERCENT_ADVANCE;
}

// Centred on the origin, and set from the right: the percent sign, and then each figure.
float fx_percentage(vec2 p, Numerals numerals, float size) {
    const int POINT = 10, PERCENT = 11;
    float half_width = 0.5 * fx_width(numerals) * size;
    bool is_near = abs(p.x) < half_width + size + pixel && abs(p.y) < 1.5 * size + pixel;
    int glyphs = is_near ? 1 + numerals.count + min(numerals.decimals, 1) : 0;

    vec2 cursor = vec2(half_width, FX_BASELINE * size);
    int digits = numerals.digits;
    float coverage = 0.0;
    for (int i = 0; i < glyphs; i++) {
        bool is_point = i > 1 && i == numerals.decimals + 1;
        int glyph = i == 0 ? PERCENT : is_point ? POINT : digits % 10;
        float advance = i == 0 ? FX_PERCENT_ADVANCE : is_point ? FX_POINT_ADVANCE : FX_FIGURE_ADVANCE;
        float glyph_size = i == 0 ? FX_PERCENT_SIZE * size : size;
        cursor.x -= advance * glyph_size;
        coverage += fx_glyph(p - cursor, glyph, glyph_size);
        cursor.x -= i == 0 ? FX_PERCENT_GAP * size : 0.0;
        digits /= glyph < POINT ? 10 : 1;
    }
    return min(coverage, 1.0);
}

// The size at which a percentage is set in so much room, and then half its width.
vec2 fx_fit_percentage(float value, float size, float room) {
    float greatest = max(value, fx_of_parameter(value, fx_greatest));
    float widest = fx_width(fx_numerals(greatest, numerals_of(value).decimals));
    return min(size, room / widest) * vec2(1.0, 0.5 * widest);
}

// The coverage of a percentage from 0 to 100 with its decimals, centred on the origin. It is
// 2 * size high, or less if it would be wider than `room`. A parameter that counts keeps one size.
float fx_fitted_percentage(vec2 p, float value, float size, float room) {
    return fx_percentage(p, numerals_of(value), fx_fit_percentage(value, size, room).x);
}

const float FX_USUAL_ROOM = 3.0 * NUMERAL_ADVANCE + PERCENT_ADVANCE;

// The coverage of a percentage from 0 to 100 with its decimals, centred on the origin. It is
// 2 * size high, in about the room that "100%" takes.
float exact_percentage(vec2 p, float value, float size) {
    return fx_fitted_percentage(p, value, size, FX_USUAL_ROOM * size);
}

// The same, rounded to a whole number: for a value that moves with a Motion.
float percentage(vec2 p, float value, float size) {
    float shrink = min(1.0, FX_USUAL_ROOM / fx_width(Numerals(100, 3, 0)));
    return fx_percentage(p, fx_numerals(value, 0), shrink * size);
}
