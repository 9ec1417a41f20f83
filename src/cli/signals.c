#include "cli/signals.h"

#include "output/sink.h"

#include <pthread.h>

void fx_signals_die(int number)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, number);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    (void)raise(number);
}

// A thread of its own, since the others may be deep in an encoder or in a shader that never ends.
static void *await_signal(void *signals)
{
    int number = 0;
    sigwait(signals, &number);
    fx_sink_abandon_all();
    fx_signals_die(number);
    return NULL;
}

// The choice of nohup to ignore a signal stands, as does a sanitizer's to handle one.
static bool is_unhandled(int number)
{
    struct sigaction current;
    return sigaction(number, NULL, &current) == 0 && current.sa_handler == SIG_DFL;
}

// A driver can crash on a user's shader, and GLib aborts when memory runs out.
static void on_crash(int number)
{
    fx_sink_abandon_all();
    (void)raise(number);
}

sigset_t fx_signals_fatal(void)
{
    const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++)
        if (is_unhandled(fatal[i]))
            sigaddset(&signals, fatal[i]);
    return signals;
}

void fx_signals_handle(void)
{
    const int crashes[] = {SIGABRT, SIGSEGV, SIGBUS, SIGILL, SIGFPE};
    for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++)
        if (is_unhandled(crashes[i]))
            sigaction(crashes[i],
                      &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_RESETHAND}, NULL);

    // These become write errors, which are reported and cleaned up like any other.
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);

    static sigset_t signals;
    signals = fx_signals_fatal();
    pthread_t thread;
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    if (pthread_create(&thread, NULL, await_signal, &signals) == 0)
        pthread_detach(thread);
    else
        pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}
