// Keeps what a stranger's file can name to that file's own folder, for the rest of the process. Any
// thread can call these.
#pragma once

#include "base/error.h"

void fx_fence_raise(const char *folder);

// Lets `path` be read wherever it is, if the command line named it (`referrer` is NULL), or a file
// that was let in this way did.
void fx_fence_admit(const char *referrer, const char *path);

// Refuses a path that the fence keeps out. fx_file_open() calls it.
bool fx_fence_check(const char *path, GError **error);
