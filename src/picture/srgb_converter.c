#include "picture/srgb_converter.h"

#include <stdlib.h>

static cmsHTRANSFORM create_transform(cmsHPROFILE profile, cmsUInt32Number layout,
                                      cmsUInt32Number flags)
{
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    cmsSetProfileVersion(srgb, 2.1); // version 4 would compensate the black point; browsers do not
    cmsHTRANSFORM transform =
        cmsCreateTransform(profile, layout, srgb, TYPE_RGBA_8, INTENT_PERCEPTUAL, flags);
    cmsCloseProfile(srgb);
    return transform;
}

// It works in place, on pixels of four bytes.
static cmsHTRANSFORM create_8_bit_transform(cmsHPROFILE profile)
{
    if (cmsGetColorSpace(profile) == cmsSigGrayData)
        return create_transform(profile, TYPE_GRAY_8 | EXTRA_SH(3), cmsFLAGS_GRIDPOINTS(255));
    return create_transform(
        profile, cmsGetColorSpace(profile) == cmsSigCmykData ? TYPE_CMYK_8 : TYPE_RGBA_8, 0);
}

// Linear light in eight bits would band. Other curves are not worth the slow, exact transform.
static bool stretches_shadows(cmsHTRANSFORM transform)
{
    uint8_t pixel[4] = {1, 1, 1};
    cmsDoTransform(transform, pixel, pixel, 1);
    return pixel[1] > 3;
}

// The many profiles of sRGB itself differ by their rounding, which should not alter a pixel.
static bool only_rounds(cmsHTRANSFORM transform)
{
    for (int level = 0; level < 256; level += 3) {
        for (int channels = 1; channels < 8; channels++) {
            uint8_t before[4] = {0}, after[4];
            for (int i = 0; i < 3; i++)
                before[i] = channels >> i & 1 ? level : 0;
            cmsDoTransform(transform, before, after, 1);
            for (int i = 0; i < 3; i++)
                if (abs(after[i] - before[i]) > 1)
                    return false;
        }
    }
    return true;
}

void fx_srgb_converter_init(FxSrgbConverter *converter, const FxImageFile *file, const void *icc,
                            size_t icc_size)
{
    cmsHPROFILE profile = fx_color_profile_find(file, converter->space, icc, icc_size);
    if (!profile)
        return;
    converter->transform = create_8_bit_transform(profile);
    if (converter->transform && only_rounds(converter->transform))
        fx_srgb_converter_clear(converter);
    if (converter->transform && converter->is_16_bit && converter->space != cmsSigCmykData &&
        stretches_shadows(converter->transform))
        converter->transform_16_bit = create_transform(
            profile,
            cmsGetColorSpace(profile) == cmsSigGrayData ? TYPE_GRAY_16 | EXTRA_SH(3) : TYPE_RGBA_16,
            cmsFLAGS_NOOPTIMIZE);
    cmsCloseProfile(profile);
}

void fx_srgb_converter_clear(FxSrgbConverter *converter)
{
    g_clear_pointer(&converter->transform, cmsDeleteTransform);
    g_clear_pointer(&converter->transform_16_bit, cmsDeleteTransform);
}

static uint8_t sample_at(const void *samples, bool is_16_bit, size_t index)
{
    if (is_16_bit)
        return (((const uint16_t *)samples)[index] + 128) / 257;
    return ((const uint8_t *)samples)[index];
}

static void mix_inks(uint8_t *pixels, size_t pixel_count)
{
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * pixel_count; pixel += 4)
        for (int i = 0; i < 3; i++)
            pixel[i] = (255 - pixel[i]) * (255 - pixel[3]) / 255;
}

static void transform_16_bit(const FxSrgbConverter *converter, const uint16_t *samples,
                             uint8_t *rgba, size_t pixel_count)
{
    size_t colors = cmsChannelsOf(converter->space);
    for (size_t x = 0; x < pixel_count; x++, samples += converter->channels) {
        uint16_t pixel[4] = {samples[0], samples[1 % colors], samples[2 % colors]};
        cmsDoTransform(converter->transform_16_bit, pixel, rgba + 4 * x, 1);
    }
}

void fx_srgb_converter_run(const FxSrgbConverter *converter, const void *samples, uint8_t *rgba,
                           size_t pixel_count)
{
    size_t colors = cmsChannelsOf(converter->space), stride = converter->channels;
    bool is_16_bit = converter->is_16_bit;
    for (size_t i = 0; i < MAX(colors, 3); i++)
        for (size_t x = 0, first = i % colors; x < pixel_count; x++)
            rgba[4 * x + i] = sample_at(samples, is_16_bit, first + x * stride);

    if (converter->transform_16_bit)
        transform_16_bit(converter, samples, rgba, pixel_count);
    else if (converter->transform)
        cmsDoTransform(converter->transform, rgba, rgba, pixel_count);
    else if (converter->space == cmsSigCmykData)
        mix_inks(rgba, pixel_count);

    for (size_t x = 0; x < pixel_count; x++)
        rgba[4 * x + 3] =
            stride > colors ? sample_at(samples, is_16_bit, colors + x * stride) : 255;
}
