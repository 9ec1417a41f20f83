// A headless OpenGL 3.3 context, through EGL.
#pragma once

#include "base/error.h"

// Belongs to the thread that made it, and keeps the programs compiled on it.
typedef struct FxContext FxContext;

typedef struct {
    int number; // for --device
    char *name;
    bool software;
} FxDevice;

// Must be called before the first context is made. It sets environment variables, so call it before
// any thread starts.
void fx_context_prepare_process(void);

// `device` is "auto", "software", "gpu" or a number from fx_context_list_devices().
FxContext *fx_context_create(const char *device, GError **error);
void fx_context_destroy(FxContext *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxContext, fx_context_destroy)

// The driver and all else that can change how it rounds: equal names promise equal pixels.
const char *fx_context_renderer(const FxContext *context);

// Whether it draws on the processor, as every context for the device "software" does.
bool fx_context_is_software(const FxContext *context);

// Whether the driver silently cuts long loops short, so that shaders need guard.h.
bool fx_context_has_loop_budget(const FxContext *context);

// Compiled programs, by their source; for program.c.
GHashTable *fx_context_programs(FxContext *context);

// An FxDevice for each device on which a context starts.
GArray *fx_context_list_devices(GError **error);
