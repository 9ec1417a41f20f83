// A few threads that take tasks in turn, each with a context of its own.
#pragma once

#include "pipeline/run.h"

typedef void (*FxTaskFn)(void *data, int index, FxWorker *worker);

// Returns once tasks 0 to `count` - 1 have run. With 0 `threads` there is one for each core, up
// to 4.
void fx_workers_run(int count, int threads, FxTaskFn task, void *data);
