// What `info` tells of where things are.
#pragma once

#include "scene/assets.h"
#include "scene/job.h"
#include "scene/request.h"

#include <jansson.h>

// Returns a new object with the "size", "places" and "edges" of the request's first frame.
// `outline` is the request's.
json_t *fx_info_find_places(const FxJob *outline, const FxRequest *request, FxAssets *assets,
                            GError **error);

// Prints those places and edges as a list, if there are any.
void fx_info_print_places(const json_t *found);
