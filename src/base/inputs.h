// The user's files that this process has read or looked for, each as it was the first time. Any
// thread can call these.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// What the file system says of a file, which changes when it is written or replaced. It is all
// zeros for a file that is missing.
typedef struct {
    uint64_t device, inode, size;
    int64_t changed_seconds, changed_nanoseconds;
} FxFileVersion;

bool fx_file_has_version(const char *path, const FxFileVersion *version);

// Call it before the file is opened. fx_file_open() does.
void fx_inputs_add(const char *path);

// Whether the file is no longer as it was when it was first added.
bool fx_input_has_changed(const char *path);

typedef void (*FxInputFn)(void *data, const char *path, const FxFileVersion *version);

// Has `observer` called once for each input, past and future, by one thread at a time.
void fx_inputs_observe(FxInputFn observer, void *data);
