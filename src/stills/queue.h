// Encodes frames as images of their own, several at once, and hands them back in order.
#pragma once

#include "output/encoder.h"

#include <pthread.h>

enum { FX_STILLS_AT_ONCE = 8 };

typedef struct {
    pthread_t thread;
    AVCodecContext *encoder;
    AVFrame *picture;
    GByteArray *file;
    GError *error;
} FxStillTask;

typedef struct {
    const FxClip *clip;
    char options[64];          // of the clip's encoder
    enum AVPixelFormat format; // packed RGB, with or without alpha
    bool (*put)(void *data, int index, const GByteArray *file, GError **error);
    void *data;
    FxColor fill; // for clear pixels: a lossy encoder would bleed their black into the edges

    FxStillTask tasks[FX_STILLS_AT_ONCE];
    int started, ended;
} FxStillQueue;

// Copies the part, so the frame is free again when this returns.
bool fx_still_queue_add(FxStillQueue *queue, const FxFrame *frame, FxRect part, GError **error);
bool fx_still_queue_finish(FxStillQueue *queue, GError **error);
void fx_still_queue_clear(FxStillQueue *queue); // accepts a zeroed one
