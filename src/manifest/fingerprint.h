// What a manifest records of one frame.
#pragma once

#include "base/frame.h"

enum { FX_SIGNATURE_SUMS = 32, FX_SIGNATURE_BITS = 24 };

typedef struct {
    char hash[33]; // XXH3-128 of the RGBA bytes, in hex

    // Every sample is added to or taken from one of the sums, as its position decides. So the
    // squared distance between two frames' sums estimates that between the frames.
    uint32_t sums[FX_SIGNATURE_SUMS];

    // The samples that differ from the pixel before: about as many as rounding could change.
    int64_t detail;
} FxFingerprint;

// Takes the fingerprints of a clip's frames, in order. It sums only the rows that have changed.
typedef struct FxFingerprinter FxFingerprinter;

// The sums of a transparent frame are premultiplied, since the colour of a faint pixel is unsteady.
FxFingerprinter *fx_fingerprinter_create(FxSize size, bool transparent);
void fx_fingerprinter_destroy(FxFingerprinter *printer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxFingerprinter, fx_fingerprinter_destroy)

FxFingerprint fx_fingerprinter_take(FxFingerprinter *printer, const FxFrame *frame);

// An estimate of the sum of squared differences between the two frames' samples.
double fx_fingerprint_distance(const FxFingerprint *a, const FxFingerprint *b);

// "HASH DETAIL SUMS", and back.
char *fx_fingerprint_to_text(const FxFingerprint *print);
bool fx_fingerprint_parse(const char *text, FxFingerprint *print);
