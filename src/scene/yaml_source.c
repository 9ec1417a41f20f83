#include "scene/yaml_source.h"

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

// Bad UTF-16 is left as it is, for libyaml to refuse.
static GString *without_mark(const char *bytes, size_t size)
{
    GString *text = g_string_new_len(bytes, (gssize)size);
    if (g_str_has_prefix(text->str, "\xEF\xBB\xBF"))
        return g_string_erase(text, 0, 3);
    if (g_str_has_prefix(text->str, "\xFF\xFE") || g_str_has_prefix(text->str, "\xFE\xFF")) {
        g_autofree char *utf8 =
            g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL);
        if (utf8)
            g_string_append_len(g_string_truncate(text, 0), utf8, (gssize)size);
    }
    return text;
}

// Writes the JSON string that starts `json` with YAML's escapes, and returns where it ends. YAML
// has no surrogate pairs, and refuses or folds some characters unless they are escaped.
static const char *respell_string(const char *json, const char *end, GString *yaml)
{
    json_error_t progress;
    json_t *string =
        json_loadb(json, end - json, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &progress);
    const char *after = json + progress.position;
    // A key without this mark must be short, and on the line of its colon.
    bool is_key = after[strspn(after, " \t\r\n")] == ':';
    g_string_append(yaml, is_key ? "? \"" : "\"");
    for (const char *at = json_string_value(string); *at; at = g_utf8_next_char(at)) {
        if (g_ascii_isprint(*at) && *at != '"' && *at != '\\')
            g_string_append_c(yaml, *at);
        else
            g_string_append_printf(yaml, "\\U%08X", g_utf8_get_char(at));
    }
    g_string_append_c(yaml, '"');
    json_decref(string);
    return after;
}

// jansson only judges the document, since its values have no line numbers or spellings.
GString *fx_yaml_source_create(const char *bytes, size_t size)
{
    g_autoptr(GString) text = without_mark(bytes, size);
    json_t *json = json_loadb(text->str, text->len, JSON_DECODE_INT_AS_REAL, NULL);
    if (!json)
        return g_steal_pointer(&text);
    json_decref(json);

    GString *yaml = g_string_sized_new(text->len);
    for (const char *at = text->str, *end = at + text->len; at < end;) {
        if (*at == '"') {
            at = respell_string(at, end, yaml);
        } else {
            g_string_append_c(yaml, *at == '\t' ? ' ' : *at);
            at++;
        }
    }
    return yaml;
}
