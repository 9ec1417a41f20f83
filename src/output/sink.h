// An output that appears whole or not at all. Bytes go to a temporary file until the commit.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct FxSink FxSink;

// Standard output ("-"), a FIFO or a device: written through, never replaced.
bool fx_path_is_stream(const char *path);

bool fx_path_is_terminal(const char *path);

// Fails now if `path` could not be written later.
bool fx_sink_check(const char *path, GError **error);

// A stream's bytes are held back until the commit too, unless `direct`. A NULL path makes a scratch
// file, which cannot be committed.
FxSink *fx_sink_open(const char *path, bool direct, GError **error);

// Removes the temporary file, if it was not committed.
void fx_sink_destroy(FxSink *sink);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxSink, fx_sink_destroy)

bool fx_sink_write(FxSink *sink, const void *data, size_t size, GError **error);
int64_t fx_sink_seek(FxSink *sink, int64_t offset, int whence);
int64_t fx_sink_size(const FxSink *sink);

// Changes bytes that have been written. It works after the sink is closed too, but not if it is
// direct.
bool fx_sink_overwrite(FxSink *sink, int64_t offset, const void *data, size_t size, GError **error);

// Where the bytes are until the commit, or NULL if the sink is direct.
const char *fx_sink_temporary(const FxSink *sink);

// Ends the writing and gives the file descriptor back; a late error such as a full quota shows
// here.
bool fx_sink_close(FxSink *sink, GError **error);

// Puts the file in place.
bool fx_sink_commit(FxSink *sink, GError **error);

// The same for each FxSink, and empties the array.
bool fx_sinks_commit(GPtrArray *sinks, GError **error);

// For a process that is about to die of a signal: removes every temporary file, and blocks any
// thread that would make or commit one.
void fx_sink_abandon_all(void);
