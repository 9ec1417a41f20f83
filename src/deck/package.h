// A deck's parts, with their relationships and content types: the Open Packaging Conventions.
#pragma once

#include "deck/archive.h"
#include "deck/markup.h"
#include "output/stamp.h"

typedef struct FxPackage FxPackage;

// A part that is XML. It belongs to its package.
typedef struct {
    FxPackage *package;
    char *name;     // with no leading slash; "" is the package itself, which has only relationships
    xmlNode *root;  // of its XML
    xmlNode *links; // the root of its relationships
    bool is_changed; // set this after editing `root`; otherwise the part keeps its bytes
    bool links_are_changed;
} FxDeckPart;

FxPackage *fx_package_open(const char *path, GError **error);

// Returns a package with no parts, which messages call `name`.
FxPackage *fx_package_create(const char *name);

void fx_package_destroy(FxPackage *package);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxPackage, fx_package_destroy)

FxArchive *fx_package_archive(const FxPackage *package);

// Reads the part, unless it has been read already.
FxDeckPart *fx_package_read(FxPackage *package, const char *name, GError **error);

// Frees a part that has not been changed.
void fx_part_forget(FxDeckPart *part);

// Adds a part made from a template; see markup.h.
FxDeckPart *fx_package_add(FxPackage *package, const char *name, const char *content_type,
                           const char *template, const char *const *values);

// Adds or replaces a part that is not XML. The file must last until the package is written.
void fx_package_add_file(FxPackage *package, const char *name, const char *content_type,
                         const char *path);

// Returns the name of the part that a relationship leads to, or NULL if it leads to none.
char *fx_part_follow(const FxDeckPart *part, const char *id);

// The same for the first relationship of a type, which is given by its last word, as in "theme".
char *fx_part_follow_type(const FxDeckPart *part, const char *type);

// Adds a relationship, and returns its id, which lasts as long as it does. `type` is a whole URI,
// or the last word of one of the standard's own.
const char *fx_part_link(FxDeckPart *part, const char *type, const char *target);

// Removes a relationship. What it led to is left out of the package if nothing else leads there.
void fx_part_unlink(FxDeckPart *part, const char *id);

// Returns a stamped sink for `path`, ready to be committed. The package can then only be destroyed.
FxSink *fx_package_write(FxPackage *package, const char *path, FxRecipe recipe, GError **error);
