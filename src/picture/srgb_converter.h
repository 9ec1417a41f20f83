// Turns rows of a decoder's samples into 8-bit sRGB with straight alpha.
#pragma once

#include "picture/color_profile.h"

typedef struct {
    cmsColorSpaceSignature space; // grey, RGB or CMYK
    int channels;                 // in a pixel; one that follows the colour's is alpha
    bool is_16_bit;
    cmsHTRANSFORM transform;        // NULL if the samples need none
    cmsHTRANSFORM transform_16_bit; // takes its place, for samples that need all their bits
} FxSrgbConverter;

// Makes the transform, once the other fields are set. `icc` is as for fx_color_profile_find.
void fx_srgb_converter_init(FxSrgbConverter *converter, const FxImageFile *file, const void *icc,
                            size_t icc_size);
void fx_srgb_converter_clear(FxSrgbConverter *converter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxSrgbConverter, fx_srgb_converter_clear)

// `samples` and `rgba` must not overlap.
void fx_srgb_converter_run(const FxSrgbConverter *converter, const void *samples, uint8_t *rgba,
                           size_t pixel_count);
