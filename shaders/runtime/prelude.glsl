// What every effect can use. A position is in box units: the origin is the centre of the layer's
// box, x runs right, y runs down, and 1 is half of the box's shorter side.

// A motion's phase rises by 1 in each cycle. The picture must be the same at phase + 1.
struct Motion {
    float phase;
};

struct Path {
    vec2 points[FX_PATH_CAPACITY];
    int count;
};

uniform vec2 extent;        // half the size of the box
uniform float pixel;        // the width of one pixel
uniform float frame_radius; // half the shorter side of the whole frame
uniform bool boxed;         // false when the user gave no box, so that the box is the frame

// Round the words that lie above the layer: the centre of each box, and then half its size.
uniform int fx_word_boxes;
uniform vec4 fx_words_1;
uniform vec4 fx_words_2;
uniform vec4 fx_words_3;

// Of all the spotlights whose shade this one draws, its own first. Each has two: its centre and half
// its size; then its x axis, the radius of its corners in pens, and its opacity.
uniform int fx_opening_count;
uniform vec4 fx_openings[32];

