// Takes the place of decompiler.c in a build with no SPIRV-Cross.
#include "effect/decompiler.h"

bool fx_decompiler_check(GError **error)
{
    return fx_fail(error, "this fxrender was built without SPIRV-Cross, which shaders from other "
                          "hosts need; install it and build again. An effect file needs none, and "
                          "starts with: //! effect \"What it shows\"");
}

char *fx_decompiler_run(const uint32_t *words G_GNUC_UNUSED, size_t count G_GNUC_UNUSED,
                        GError **error)
{
    fx_decompiler_check(error);
    return NULL;
}
