// Takes the place of the translator in a build with no SPIRV-Cross, which not every package
// collection has.
#include "foreign/translate/foreign.h"

bool fx_foreign_load(FxEffect *effect, GError **error)
{
    return fx_fail(error,
                   "%s: this fxrender was built without SPIRV-Cross, which shaders from other "
                   "hosts need; install it and build again. An effect file needs none, and starts "
                   "with: //! effect \"What it shows\"",
                   effect->name);
}
