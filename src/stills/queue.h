// Encodes frames as images of their own, several at once, and hands them back in order.
#pragma once

#include "output/encoder.h"

#include <pthread.h>

enum { FX_STILLS_AT_ONCE = 8 };

// Where in the frame an image lies.
typedef struct {
    FxRect rect;
    bool overlays; // its clear pixels leave what is beneath, and do not replace it
} FxStillPart;

typedef struct {
    pthread_t thread;
    AVCodecContext *encoder;
    AVFrame *picture;
    FxStillPart part;
    GByteArray *file;
    GError *error;
} FxStillTask;

typedef struct {
    const FxClip *clip;
    char options[64];          // of the clip's encoder
    enum AVPixelFormat format; // packed RGB, with or without alpha
    bool (*put)(void *data, int index, FxStillPart part, const GByteArray *file, GError **error);
    void *data;
    FxColor fill; // for clear pixels: a lossy encoder would bleed their black into the edges
    bool is_lossy;

    FxStillTask tasks[FX_STILLS_AT_ONCE];
    int started, ended;
} FxStillQueue;

// Takes a copy of `changed`, which is the frame's damage or all of it. The image is as small as
// will bring the frame before up to date.
bool fx_still_queue_add(FxStillQueue *queue, const FxFrame *frame, const FxRegion *changed,
                        GError **error);
bool fx_still_queue_finish(FxStillQueue *queue, GError **error);
void fx_still_queue_clear(FxStillQueue *queue); // accepts a zeroed one

// Whether `within` has so much detail outside `changed` that it had better be left clear.
bool fx_still_overlay_pays(const FxFrame *frame, const FxRegion *changed, FxRect within);
