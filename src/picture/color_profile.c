#include "picture/color_profile.h"

#include <libavutil/csp.h>
#include <libavutil/intreadwrite.h>
#include <math.h>
#include <string.h>

static const double hdr_white_nits = 203; // ITU-R BT.2408

static cmsToneCurve *srgb_curve(void)
{
    const double parameters[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    return cmsBuildParametricToneCurve(NULL, 4, parameters);
}

// The two curves of ITU-R BT.2100, for a display of 1000 nits in the case of HLG.
static double pq_nits(double signal)
{
    double root = pow(signal, 1 / 78.84375);
    return 10000 * pow(MAX(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root), 16384.0 / 2610);
}

static double hlg_nits(double signal)
{
    double scene = signal <= 0.5 ? signal * signal / 3
                                 : (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    return 1000 * pow(scene, 1.2);
}

// As in Chromium, diffuse white becomes half as bright, to leave room for highlights of 1000 nits.
static cmsToneCurve *tone_mapped_curve(double (*nits)(double))
{
    float table[1024];
    double peak = 1000 / hdr_white_nits;
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        double light = nits((double)i / 1023) / hdr_white_nits;
        table[i] = (float)(light < 1 ? light : MIN(1 + log(light) / log(peak), 2)) / 2;
    }
    return cmsBuildTabulatedToneCurveFloat(NULL, G_N_ELEMENTS(table), table);
}

static cmsToneCurve *cicp_curve(FxImageFormat format, int transfer)
{
    switch (transfer) {
    case AVCOL_TRC_BT709:
    case AVCOL_TRC_SMPTE170M:
    case AVCOL_TRC_BT2020_10:
    case AVCOL_TRC_BT2020_12:
        // Chromium takes the curves of television for sRGB's, except in a PNG.
        return format == FX_IMAGE_PNG ? cmsBuildGamma(NULL, 2.4) : srgb_curve();
    case AVCOL_TRC_GAMMA22:
        return cmsBuildGamma(NULL, 2.2);
    case AVCOL_TRC_GAMMA28:
        return cmsBuildGamma(NULL, 2.8);
    case AVCOL_TRC_LINEAR:
        return cmsBuildGamma(NULL, 1);
    case AVCOL_TRC_SMPTE2084:
        return tone_mapped_curve(pq_nits);
    case AVCOL_TRC_ARIB_STD_B67:
        return tone_mapped_curve(hlg_nits);
    default:
        return srgb_curve();
    }
}

// White, red, green and blue.
typedef struct {
    cmsCIExyY points[4];
} Gamut;

static Gamut cicp_gamut(int primaries)
{
    const AVColorPrimariesDesc *known = av_csp_primaries_desc_from_id(primaries);
    if (!known)
        known = av_csp_primaries_desc_from_id(AVCOL_PRI_BT709);
    const AVCIExy points[] = {known->wp, known->prim.r, known->prim.g, known->prim.b};
    Gamut gamut;
    for (int i = 0; i < 4; i++)
        gamut.points[i] = (cmsCIExyY){.x = av_q2d(points[i].x), .y = av_q2d(points[i].y), .Y = 1};
    return gamut;
}

// Frees the curve.
static cmsHPROFILE create_profile(Gamut gamut, cmsToneCurve *curve)
{
    cmsCIExyYTRIPLE primaries = {
        .Red = gamut.points[1], .Green = gamut.points[2], .Blue = gamut.points[3]};
    cmsHPROFILE profile =
        cmsCreateRGBProfile(&gamut.points[0], &primaries, (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    return profile;
}

// A HEIF file's properties lie before its pixels, and the main image's come first.
static cmsHPROFILE heif_profile(const FxImageFile *file)
{
    const uint8_t *box = memmem(file->data, MIN(file->size - 4, 1 << 16), "colrnclx", 8);
    if (!box)
        return NULL;
    return create_profile(cicp_gamut(AV_RB16(box + 8)),
                          cicp_curve(file->format, AV_RB16(box + 10)));
}

// As in Chromium, chromaticities count only beside a gamma, and a gamma near 2.2 alone means sRGB.
static cmsHPROFILE png_gamma_profile(const FxImageFile *file)
{
    const double unit = 100000;
    const uint8_t *gamma = fx_image_file_png_chunk(file, "gAMA", 4);
    if (!gamma || AV_RB32(gamma) == 0 || fx_image_file_png_chunk(file, "sRGB", 1))
        return NULL;
    double exponent = unit / AV_RB32(gamma);
    const uint8_t *points = fx_image_file_png_chunk(file, "cHRM", 32);
    if (!points && fabs(2.2 / exponent - 1) < 0.05)
        return NULL;
    Gamut gamut = cicp_gamut(AVCOL_PRI_BT709);
    for (size_t i = 0; points && i < 4; i++) {
        gamut.points[i].x = AV_RB32(points + 8 * i) / unit;
        gamut.points[i].y = AV_RB32(points + 8 * i + 4) / unit;
    }
    return create_profile(gamut, cmsBuildGamma(NULL, exponent));
}

static cmsHPROFILE bmp_profile(const FxImageFile *file)
{
    enum { HEADER = 14, SPACE = 70, PROFILE_OFFSET = 126, PROFILE_SIZE = 130, V5_END = 138 };
    if (file->size < V5_END || file->data[HEADER] != V5_END - HEADER ||
        memcmp(file->data + SPACE, "DEBM", 4) != 0) // MBED, backwards
        return NULL;
    size_t offset = HEADER + (size_t)AV_RL32(file->data + PROFILE_OFFSET);
    size_t size = AV_RL32(file->data + PROFILE_SIZE);
    return offset + size <= file->size ? cmsOpenProfileFromMem(file->data + offset, size) : NULL;
}

static cmsHPROFILE embedded_profile(const FxImageFile *file, cmsColorSpaceSignature space,
                                    const void *icc, size_t icc_size)
{
    cmsHPROFILE profile = icc ? cmsOpenProfileFromMem(icc, icc_size) : NULL;
    if (file->format == FX_IMAGE_BMP)
        profile = bmp_profile(file);
    if (!profile)
        return NULL;
    // An RGB profile serves grey pixels too.
    if ((cmsGetColorSpace(profile) == cmsSigCmykData) == (space == cmsSigCmykData) &&
        cmsChannelsOf(cmsGetColorSpace(profile)) >= cmsChannelsOf(space))
        return profile;
    cmsCloseProfile(profile);
    return NULL;
}

cmsHPROFILE fx_color_profile_find(const FxImageFile *file, cmsColorSpaceSignature space,
                                  const void *icc, size_t icc_size)
{
    const uint8_t *cicp = fx_image_file_png_chunk(file, "cICP", 4);
    bool is_full_range = cicp && cicp[3] == 1;
    if (is_full_range && av_csp_primaries_desc_from_id(cicp[0]) && cicp[1] != AVCOL_TRC_UNSPECIFIED)
        return create_profile(cicp_gamut(cicp[0]), cicp_curve(file->format, cicp[1]));
    cmsHPROFILE profile = embedded_profile(file, space, icc, icc_size);
    if (profile)
        return profile;
    return file->format == FX_IMAGE_HEIF ? heif_profile(file) : png_gamma_profile(file);
}
