#include "gl/guard.h"

bool fx_guard_shade(const FxRegion *region, bool guarded, const char *name, GError **error)
{
    if (!guarded) {
        fx_surface_shade(region);
        return true;
    }
    GLuint query, finished = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    fx_surface_shade(region);
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &finished);
    glDeleteQueries(1, &query);
    return finished >= (GLuint)fx_region_area(region) ||
           fx_fail(error,
                   "'%s' runs out of this renderer's loop budget of 65,535 iterations a pixel, "
                   "which would give a wrong picture; lower its counts of steps or samples, or "
                   "use a GPU or Mesa 25 or later",
                   name);
}
