// Plays a foreign shader as its host would, with no thought of looping.
#pragma once

#include "foreign/play/stage.h"

typedef struct FxPlayer FxPlayer;

typedef struct {
    const FxFraming *framing;
    double position; // frames of the pass since the job's start; may be negative
    double dx, dy;   // as in FxMoment
    int stride;      // above 1, only every so many pixels are drawn, into a smaller surface
    float weight;    // below 1, the image is mixed into what the surface holds
} FxShot;

// What `staging` points to must outlive the player.
FxPlayer *fx_player_create(FxContext *context, const FxStaging *staging, GError **error);
void fx_player_destroy(FxPlayer *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxPlayer, fx_player_destroy)

// Draws the image over all of `target`, and leaves that bound and blending off. A shader with
// feedback is run from its first frame, or on from the last shot if that is no later.
bool fx_player_draw(FxPlayer *player, FxShot shot, const FxSurface *target, GError **error);

// Spares `player` the running that `other`, of the same staging, has already done.
void fx_player_catch_up(FxPlayer *player, const FxPlayer *other);
