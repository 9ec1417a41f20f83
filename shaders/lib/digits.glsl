// Numerals drawn with a round pen. Each is 2 high and centred on the origin.
#include <shapes.glsl>

const float NUMERAL_ADVANCE = 1.7;
const float PERCENT_ADVANCE = 1.5;
const float POINT_ADVANCE = 0.7;

// From an arc that starts at a bearing and sweeps clockwise, both in turns.
float arc_gap(vec2 p, float radius, float start, float sweep) {
    vec2 q = relative_to(p, heading(start + 0.5 * sweep)), end = heading(0.5 * sweep);
    q.y = abs(q.y);
    return q.x * end.y > q.y * end.x ? abs(length(q) - radius) : distance(q, radius * end);
}

float circle_gap(vec2 p, vec2 centre, float radius) {
    return abs(distance(p, centre) - radius);
}

// From two strokes, a to b to c.
float bent_gap(vec2 p, vec2 a, vec2 b, vec2 c) {
    return min(segment_gap(p, a, b), segment_gap(p, b, c));
}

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

// A float holds four decimals of a percentage. Only 0 and 100 themselves read as 0 and 100.
Numerals numerals_of(float value) {
    int digits = clamp(int(value * 1e4 + 0.5), value > 0.0 ? 1 : 0, value < 100.0 ? 999999 : 1000000);
    int whole = digits >= 1000000 ? 3 : digits >= 100000 ? 2 : 1, decimals = 4;
    for (int i = 0; i < 4; i++) {
        if (digits % 10 == 0) {
            digits /= 10;
            decimals--;
        }
    }
    return Numerals(digits, whole + decimals, decimals);
}

// The coverage of a percentage from 0 to 100 with its decimals, centred on the origin. It is
// 2 * size high, or less where it would be wider than "100%".
float exact_percentage(vec2 p, float value, float size) {
    Numerals numerals = numerals_of(value);
    float point = numerals.decimals > 0 ? POINT_ADVANCE : 0.0;
    float width = float(numerals.count) * NUMERAL_ADVANCE + PERCENT_ADVANCE + point;
    if (numerals.decimals > 0)
        size *= min(1.0, (3.0 * NUMERAL_ADVANCE + PERCENT_ADVANCE) / width);
    vec2 q = p / size;
    q.x += PERCENT_ADVANCE - 0.5 * width; // from the last numeral's right

    float point_x = -float(numerals.decimals) * NUMERAL_ADVANCE - 0.5 * point;
    vec2 n = q + vec2(q.x < point_x ? point : 0.0, 0.0); // as if there were no point
    float place = clamp(floor(-n.x / NUMERAL_ADVANCE), 0.0, float(numerals.count - 1));
    const int POWERS[6] = int[](1, 10, 100, 1000, 10000, 100000);
    int numeral = numerals.digits / POWERS[int(place)] % 10;
    float figure = numeral_gap(n + vec2((place + 0.5) * NUMERAL_ADVANCE, 0.0), numeral);
    if (abs(q.x - point_x) < 0.5 * point)
        figure = max(distance(q, vec2(point_x, 0.94)) - 0.06, 0.0);

    vec2 s = q - vec2(0.5 * PERCENT_ADVANCE + 0.05, 0.5);
    float percent = min(segment_gap(s, vec2(-0.33, 0.53), vec2(0.33, -0.53)),
                        circle_gap(s.x + s.y < 0.0 ? -s : s, vec2(0.33, 0.33), 0.2));
    return max(hairline(figure * size, 0.24 * size), 0.75 * hairline(percent * size, 0.13 * size));
}

// The same, rounded to a whole number: for a value that moves.
float percentage(vec2 p, float value, float size) {
    return exact_percentage(p, floor(value + 0.5), size);
}
