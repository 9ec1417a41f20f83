// The colours that a palette is to be fitted to.
// Colours here are 0x00BBGGRR, and distances are squared levels summed over the three channels.
#pragma once

#include "base/frame.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN); // pixels are read as numbers, red lowest

enum { FX_COLOR_MASK = 0xffffff, FX_EVIDENCE_CELLS = 1 << 15 };

// Why a colour is wanted as it is.
typedef enum {
    FX_CLAIM_STILL,     // pixels that stand still show it, and must be drawn in it again
    FX_CLAIM_RETURNING, // pixels showed it in the first frame, and are as they were then
    FX_CLAIM_FLAT,      // a flat area has it, where a dither would show
    FX_CLAIMS
} FxClaim;

typedef struct {
    GArray *samples; // uint32_t: a fair scattering of the pixels
    GArray *rare;    // uint32_t: one colour from each cell of the colour cube that any pixel is in
    bool *seen;      // for each cell
    GHashTable *claims[FX_CLAIMS]; // colours, each with how often it was claimed
    uint32_t rows;                 // that have been added
} FxEvidence;

typedef struct {
    uint32_t color;
    unsigned count;
} FxColorCount;

FxEvidence fx_evidence_create(void);
void fx_evidence_clear(FxEvidence *evidence);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxEvidence, fx_evidence_clear)

// Looks at every pixel of a row, and takes one in `stride` as a sample. Clear pixels do not count.
void fx_evidence_add(FxEvidence *evidence, const uint32_t *pixels, int count, int stride);

// Asks for an entry of exactly this colour.
void fx_evidence_claim(FxEvidence *evidence, FxClaim claim, uint32_t color);

// The stride that takes enough samples from so many pixels.
int fx_evidence_stride(int pixels);

// Each returns a new array of FxColorCount, commonest first.
GArray *fx_evidence_count_samples(const FxEvidence *evidence);
GArray *fx_evidence_count_claims(const FxEvidence *evidence, FxClaim claim);

static inline int fx_color_distance(uint32_t a, uint32_t b)
{
    int r = (int)(a & 255) - (int)(b & 255), g = (int)(a >> 8 & 255) - (int)(b >> 8 & 255);
    int blue = (int)(a >> 16 & 255) - (int)(b >> 16 & 255);
    return r * r + g * g + blue * blue;
}

static inline int fx_color_channel(uint32_t color, int channel)
{
    return (int)(color >> 8 * channel & 255);
}
