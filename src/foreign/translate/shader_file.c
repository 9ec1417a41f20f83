#include "foreign/translate/shader_file.h"

#include "base/file.h"
#include "foreign/translate/foreign.h"

bool fx_shader_file_recognise(const char *path)
{
    if (!fx_word_in(fx_path_extension(path), "json"))
        return !fx_word_in(fx_path_extension(path), "yaml yml");
    g_autofree char *text = fx_file_read_text(path, FX_MAX_SOURCE_BYTES, NULL);
    return text && g_regex_match_simple("\"renderpass\"\\s*:", text, G_REGEX_RAW, 0);
}

FxEffect *fx_shader_file_load(const char *path, GError **error)
{
    g_autofree char *text = fx_file_read_text(path, FX_MAX_SOURCE_BYTES, error);
    if (!text)
        return NULL;
    g_autoptr(FxEffect) effect = fx_effect_load_text(path, text, error);
    if (!effect)
        return NULL;
    if (!effect->source && !fx_foreign_load(effect, error))
        return NULL;
    return g_steal_pointer(&effect);
}
