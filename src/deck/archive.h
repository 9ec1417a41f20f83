// The ZIP file that holds a deck. Names are compared as parts' names are: without letter case or
// percent signs. Any thread may read an archive, but only one may change it.
#pragma once

#include "output/sink.h"

typedef struct FxArchive FxArchive;

// Refuses a file that is past the limits or is no ZIP, and says what to do with other kinds of
// deck.
FxArchive *fx_archive_open(const char *path, GError **error);

// Opens a deck that may be replaced by the run, and so is not one of its inputs. Is NULL if there
// is none that can be read.
FxArchive *fx_archive_open_output(const char *path);

// Returns an empty archive, which messages call `name`.
FxArchive *fx_archive_create(const char *name);

void fx_archive_destroy(FxArchive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxArchive, fx_archive_destroy)

// Returns the form of a name in which two that mean the same entry are equal.
char *fx_archive_key(const char *name);

bool fx_archive_has(const FxArchive *archive, const char *name);

// Returns the names of the entries, in order.
GStrv fx_archive_list(const FxArchive *archive);

// Returns the entry, or as much of it as `most` bytes hold.
GBytes *fx_archive_read(FxArchive *archive, const char *name, size_t most, GError **error);

// Returns a closed scratch file with the entry's bytes.
FxSink *fx_archive_extract(FxArchive *archive, const char *name, GError **error);

// Each of these two adds or replaces an entry. A file is stored as it is, and must last until the
// archive is written.
void fx_archive_put_bytes(FxArchive *archive, const char *name, GBytes *bytes);
void fx_archive_put_file(FxArchive *archive, const char *name, const char *path);

void fx_archive_remove(FxArchive *archive, const char *name);

// Writes the archive with a sealed stamp; it can then only be destroyed. Entries that were not put
// keep their order, and are copied without being unpacked.
bool fx_archive_write(FxArchive *archive, FxSink *sink, const char *stamp, GError **error);

// Sets an error that says that the deck is damaged, and what to do. Is false.
bool fx_archive_refuse_damaged(const FxArchive *archive, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// Refuses an archive that holds no PowerPoint presentation, naming what it holds instead. Is false.
bool fx_archive_refuse_foreign(const FxArchive *archive, GError **error);
