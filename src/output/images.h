// Encodes frames as images of their own, several at once, and hands them back in order.
#pragma once

#include "output/encoder.h"

#include <pthread.h>

enum { FX_IMAGES_AT_ONCE = 8 };

typedef struct {
    pthread_t thread;
    AVCodecContext *encoder;
    AVFrame *picture;
    GByteArray *file;
    GError *error;
} FxImageTask;

typedef struct {
    const char *encoder;       // libavcodec's
    char options[64];          // likewise
    enum AVPixelFormat format; // packed RGB, with or without alpha
    bool (*put)(void *data, int index, const GByteArray *file, GError **error);
    void *data;
    FxColor fill; // for clear pixels: a lossy encoder would bleed their black into the edges

    FxImageTask tasks[FX_IMAGES_AT_ONCE];
    int started, ended;
} FxImages;

// Copies the part, so the frame is free again when this returns.
bool fx_images_add(FxImages *images, const FxFrame *frame, FxRect part, GError **error);
bool fx_images_finish(FxImages *images, GError **error);
void fx_images_clear(FxImages *images); // accepts a zeroed one
