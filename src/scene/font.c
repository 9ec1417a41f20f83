#include "scene/font.h"

#include "picture/font_file.h"
#include "picture/fonts.h"
#include "scene/preset.h"

bool fx_font_resolve(FxJob *job, const FxSetting *setting, FxArgument *argument, GError **error)
{
    argument->font = argument->value.text;
    // A few families have a dot in their names.
    if (!setting || !fx_name_is_path(setting->value) || fx_fonts_have_family(setting->value))
        return true;
    argument->value.text = argument->path = fx_setting_path(setting, job->strings);
    g_ptr_array_add(job->inputs, g_strdup(argument->path));
    argument->font = fx_font_file_load(argument->path, error);
    return argument->font || fx_setting_blame(setting, error);
}

void fx_font_note_substitute(FxJob *job, const FxArgument *argument, const char *family)
{
    if (g_ascii_strcasecmp(family, argument->font) != 0)
        fx_notes_add(job->notes, "%s stands in for the font '%s'", family, argument->font);
}

void fx_font_note_weight(FxJob *job, const FxArgument *argument, const FxSetting *setting,
                         int weight)
{
    if (!setting || setting->from == FX_FROM_BUILT_IN)
        return;
    int only = fx_font_file_only_weight(argument->font);
    if (only && only != weight)
        fx_notes_add(job->notes,
                     "'%s' has only the weight %d, so '%s' changes nothing; name the file of that "
                     "weight, or a variable font",
                     argument->path, only, setting->value);
}

bool fx_font_parse_weight(const char *text, int *weight, GError **error)
{
    static const char *const names[] = {"thin",   "extralight", "light", "regular",
                                        "medium", "semibold",   "bold",  "extrabold",
                                        "black",  "normal",     NULL};
    if (g_ascii_isdigit(*text))
        return fx_parse_whole(text, 100, 1000, weight, error);
    if (!fx_parse_choice(text, names, weight, error))
        return false;
    *weight = g_str_equal(names[*weight], "normal") ? 400 : 100 * (*weight + 1);
    return true;
}
