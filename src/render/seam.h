// Looks at a few frames of a foreign shader, to tell whether going from one to another would jump.
#pragma once

#include "render/player.h"

// Whether the shader, after the frames of its pass, is back where it started.
bool fx_seam_closes(FxPlayer *player, const FxStaging *staging, bool *closes, GError **error);

// Whether the frame before `position` leads into it as smoothly as the next one follows.
bool fx_seam_leads_in(FxPlayer *player, const FxStaging *staging, double position, bool *smooth,
                      GError **error);
