// The settings `font` and `weight`.
#pragma once

#include "scene/job.h"
#include "scene/request.h"

// Fills in the argument's `font`, from the family or the file that its value names. A file becomes
// one of the job's inputs. `setting` gave the value, or is NULL for the default.
bool fx_font_resolve(FxJob *job, const FxSetting *setting, FxArgument *argument, GError **error);

// Adds a note if another family stands in for the one that `argument` asks for.
void fx_font_note_substitute(FxJob *job, const FxArgument *argument, const char *family);

// Adds a note if `argument` is a font file that has one weight, and `setting` asks for another.
// `setting` gave `weight`, or is NULL for the default.
void fx_font_note_weight(FxJob *job, const FxArgument *argument, const FxSetting *setting,
                         int weight);

// Reads a number from 100 to 1000, or a name from thin to black.
bool fx_font_parse_weight(const char *text, int *weight, GError **error);
