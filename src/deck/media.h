// A loop as a deck holds it: a picture shape with a GIF, or with a video and its poster.
#pragma once

#include "deck/shape.h"

// A loop's files, in scratch sinks that are closed.
typedef struct {
    FxSink *loop;
    FxSink *poster; // NULL for a GIF
    uint64_t build; // of the recipe that both are stamped with
    double seconds;
    bool loops;
} FxMedia;

void fx_media_clear(FxMedia *media);

// Where a loop in the shape's place lies within its group. It is the right way round, unless it is
// a picture that someone has flipped.
FxTransform fx_media_transform(FxDeckShape shape);

// Refuses a shape whose place a loop cannot take.
bool fx_media_check_shape(FxDeckShape shape, GError **error);

// Returns the name of the video that the shape plays, or else of its picture, or NULL.
char *fx_media_part_of(FxDeckShape shape);

// Replaces the shape, which keeps its id, name, links and animations, and has this alt text. The
// media must last until the package is written.
void fx_media_put(const FxMedia *media, FxDeckShape shape, const char *description);
