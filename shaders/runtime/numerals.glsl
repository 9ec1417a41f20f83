// What <digits.glsl> is given. Just before this come the glyphs of "0123456789.%" in the layer's
// font, measured from the start of their baseline, with y down. The figures are 2 high.
//   FX_BASELINE       how far the baseline is below the middle of the figures
//   FX_GLYPH_INK      the left, top, right and bottom of each glyph
//   FX_FIRST_CURVE    where the curves of each start, and then where the last one's end
//   FX_CURVES         the control point and end of quadratic curves that never turn back

const float FX_MOVE = 99.0; // as a control point's x: the curve only starts a new contour

#ifndef FX_HAS_NUMERALS // while the effect is only being checked
const float FX_BASELINE = 1.0, FX_FIGURE_ADVANCE = 1.0;
const float FX_POINT_ADVANCE = 1.0, FX_PERCENT_ADVANCE = 1.0;
uniform vec4 FX_GLYPH_INK[12], FX_CURVES[2];
uniform int FX_FIRST_CURVE[13];
#endif

// For up to four parameters that are percentages: the value, how many decimals it shows, and the
// greatest value that it reaches in the loop.
uniform vec4 fx_percentages;
uniform vec4 fx_decimals;
uniform vec4 fx_greatest;

