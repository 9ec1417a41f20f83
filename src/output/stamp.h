// A stamp is a few words inside a file: that fxrender made it, from what, and a checksum.
#pragma once

#include "output/sink.h"

// Two digests of what a file was made from.
typedef struct {
    uint64_t subject; // of what the user gave, and so the same on any machine and after an upgrade
    uint64_t build;   // of that and of all that fxrender brought to it
} FxRecipe;

// The build of a file that fxrender adapted from a person's own, so that it holds their work too.
enum { FX_BUILD_OF_ADAPTED = 0 };

// The recipe of a whole that gains a part. That of one with no parts yet is all zeros.
FxRecipe fx_recipe_join(FxRecipe whole, FxRecipe part);

typedef enum {
    FX_FILE_ABSENT,  // or empty, so that there is nothing to lose
    FX_FILE_FOREIGN, // it has no stamp, or cannot be read
    FX_FILE_EDITED,  // it has a stamp, but has changed since
    FX_FILE_OURS,
} FxProvenance;

// Returns the words of a stamp, whose checksum is still blank. They are ASCII letters, digits,
// spaces and single dashes, so any kind of comment can hold them.
char *fx_stamp_create(FxRecipe recipe);

// Fills in the checksum of the stamp in a complete file, which must lie in its first 16 MiB.
bool fx_stamp_seal(FxSink *sink, GError **error);

// Sets `recipe`, which may be NULL, if the file is ours. Carriage returns are not counted as edits,
// since checkouts differ in them.
FxProvenance fx_stamp_read(const char *path, FxRecipe *recipe);

// Whether the file is ours, and was built from this recipe.
bool fx_stamp_is_current(const char *path, FxRecipe recipe);

// The recipe in the first stamp among these bytes, unchecked, or all zeros.
FxRecipe fx_stamp_find(GBytes *bytes);
