#include "cli/workers.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MOST_DEFAULT_THREADS = 4 };

typedef struct {
    int count;
    FxTaskFn task;
    void *data;
    atomic_int taken;
} Queue;

static void *work(void *data)
{
    Queue *queue = data;
    g_auto(FxWorker) worker = {0};
    for (int index; (index = queue->taken++) < queue->count;)
        queue->task(queue->data, index, &worker);
    return NULL;
}

void fx_workers_run(int count, int threads, FxTaskFn task, void *data)
{
    Queue queue = {.count = count, .task = task, .data = data};
    if (!threads)
        threads = MIN((int)g_get_num_processors(), MOST_DEFAULT_THREADS);
    g_autofree pthread_t *others = g_new(pthread_t, threads);
    int started = 0;
    while (started + 1 < MIN(threads, count) &&
           pthread_create(&others[started], NULL, work, &queue) == 0)
        started++;
    work(&queue);
    while (started > 0)
        pthread_join(others[--started], NULL);
}
