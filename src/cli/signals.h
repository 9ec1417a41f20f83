// Signals that end the process, which must not leave a temporary file behind.
#pragma once

#include <signal.h>

// The signals by which a user or the system asks the process to end, but for any that it ignores.
sigset_t fx_signals_fatal(void);

// From now on, a fatal signal or a crash first removes the temporary files. It starts a thread, and
// must be called before any other starts.
void fx_signals_handle(void);

// Dies by a fatal signal that this thread has blocked, which tells a calling script to stop too.
void fx_signals_die(int number);
