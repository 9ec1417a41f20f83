// Which colours an image's numbers stand for.
#pragma once

#include "picture/image_format.h"

#include <lcms2.h>

// Returns the profile of the file's samples, which lie in `space`, or NULL if it has none that can
// be used. `icc` is the profile that the decoder found, and may be NULL. The caller closes the
// result.
cmsHPROFILE fx_color_profile_find(const FxImageFile *file, cmsColorSpaceSignature space,
                                  const void *icc, size_t icc_size);
