#include "render/seam.h"

#include <stdlib.h>

enum { SKETCH_SIDE = 160 }; // the pixels drawn along the longer side, for a first look

// Does the frame at `suspect` differ from the one at `reference` by no more than `steps` times
// what the frame after that does? It must hold in each square of `tile` pixels.
typedef struct {
    double suspect, reference;
    double steps;
    int stride, tile;
} Question;

static FxFrame *photograph(FxPlayer *player, double position, int stride, const FxSurface *film,
                           GError **error)
{
    if (!fx_player_draw(player, (FxShot){position, .stride = stride, .weight = 1}, film, error))
        return NULL;
    FxFrame *frame = fx_frame_create(film->size);
    glReadPixels(0, 0, film->size.width, film->size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                 frame->pixels);
    return frame;
}

static double distance(const FxFrame *a, const FxFrame *b, FxRect rect)
{
    int64_t sum = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const uint8_t *row_a = fx_frame_at(a, rect.x, y), *row_b = fx_frame_at(b, rect.x, y);
        for (int i = 0; i < rect.width * 4; i++)
            sum += abs(row_a[i] - row_b[i]);
    }
    return (double)sum;
}

static bool ask(FxPlayer *player, FxSize size, Question question, bool *answer, GError **error)
{
    int stride = question.stride, tile = question.tile;
    size = (FxSize){(size.width + stride - 1) / stride, (size.height + stride - 1) / stride};
    g_auto(FxSurface) film = {0};
    if (!fx_surface_init(&film, size, GL_RGBA8, NULL, error))
        return false;
    g_autoptr(FxFrame) suspect = photograph(player, question.suspect, stride, &film, error);
    g_autoptr(FxFrame) reference =
        suspect ? photograph(player, question.reference, stride, &film, error) : NULL;
    g_autoptr(FxFrame) next =
        reference ? photograph(player, question.reference + 1, stride, &film, error) : NULL;
    if (!next)
        return false;

    *answer = true;
    for (int y = 0; y < size.height && *answer; y += tile) {
        for (int x = 0; x < size.width && *answer; x += tile) {
            FxRect rect = {x, y, MIN(tile, size.width - x), MIN(tile, size.height - y)};
            // Rounding can move each colour by a level, or flip a pixel on a hard edge.
            double rounding = 3.0 * rect.width * rect.height;
            *answer = distance(suspect, reference, rect) <=
                      question.steps * distance(next, reference, rect) + rounding;
        }
    }
    return true;
}

static int sketch_stride(FxSize size)
{
    return (MAX(size.width, size.height) + SKETCH_SIDE - 1) / SKETCH_SIDE;
}

// The sketch turns most shaders away for next to nothing. It is taken two frames on, so that a
// motion that comes back in the wrong direction fails too. Only every pixel can show that one
// passes.
bool fx_seam_closes(FxPlayer *player, const FxStaging *staging, bool *closes, GError **error)
{
    const double unseen = 0.25; // of a frame's step: enough for a shader with pi as 3.14
    int frames = staging->pass->frames;
    Question sketch = {frames + 2, 2, unseen, sketch_stride(staging->size), FX_TILE};
    Question proof = {frames, 0, unseen, 1, FX_TILE};
    *closes = true;
    bool runs_cheaply = !staging->layer->effect->foreign->has_feedback;
    if (runs_cheaply && !ask(player, staging->size, sketch, closes, error))
        return false;
    return !*closes || ask(player, staging->size, proof, closes, error);
}

bool fx_seam_leads_in(FxPlayer *player, const FxStaging *staging, double position, bool *smooth,
                      GError **error)
{
    Question sketch = {position - 1, position, 2, sketch_stride(staging->size), SKETCH_SIDE};
    return ask(player, staging->size, sketch, smooth, error);
}
