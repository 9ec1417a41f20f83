// What jansson lacks.
#pragma once

#include <glib.h>
#include <jansson.h>

// NULL becomes null. A path need not be UTF-8, but JSON must.
static inline json_t *fx_json_text(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

// The same, and frees `text`.
static inline json_t *fx_json_take_text(char *text)
{
    json_t *string = fx_json_text(text);
    g_free(text);
    return string;
}
