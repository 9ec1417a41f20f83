#include "pipeline/claims.h"

#include "base/file.h"

FxClaims fx_claims_create(void)
{
    return (FxClaims){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void fx_claims_clear(FxClaims *claims)
{
    g_hash_table_unref(claims->read);
    g_hash_table_unref(claims->written);
}

static bool refuse_input(const char *path, GError **error)
{
    return fx_refuse(error, "'%s' is an input of this run, so it cannot be an output too", path);
}

bool fx_claims_read(FxClaims *claims, const char *path, GError **error)
{
    char *real = fx_path_resolve(path);
    bool written = g_hash_table_contains(claims->written, real);
    g_hash_table_add(claims->read, real);
    return !written || refuse_input(path, error);
}

bool fx_claims_write(FxClaims *claims, const char *path, GError **error)
{
    g_autofree char *real = g_str_equal(path, "-") ? g_strdup(path) : fx_path_resolve(path);
    if (g_hash_table_contains(claims->read, real))
        return refuse_input(path, error);
    return g_strcmp0(real, "/dev/null") == 0 ||
           g_hash_table_add(claims->written, g_steal_pointer(&real)) ||
           fx_refuse(error, "'%s' would be written twice", path);
}
