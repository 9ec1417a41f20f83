// Notices, by inotify, when a path would give other contents: when its file is written, replaced,
// removed or made, and when the same happens to a folder or a symbolic link on the way to it.
#pragma once

#include "base/error.h"

typedef struct FxMonitor FxMonitor;

FxMonitor *fx_monitor_create(GError **error);

// A child process may destroy its copy, and the parent's goes on working.
void fx_monitor_destroy(FxMonitor *monitor);

// Neither the file nor its folder need exist.
bool fx_monitor_add(FxMonitor *monitor, const char *path, GError **error);
void fx_monitor_forget_all(FxMonitor *monitor);

// Becomes readable when there are events for fx_monitor_read().
int fx_monitor_fd(const FxMonitor *monitor);

// Takes events that are waiting, and returns whether any of them concerns a path that was added.
bool fx_monitor_read(FxMonitor *monitor);

// Whether one of the files has been written to and not yet closed.
bool fx_monitor_has_writer(const FxMonitor *monitor);
