// JSON on standard output.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdio.h>

// NULL becomes null. A path need not be UTF-8, but JSON must.
static inline json_t *fx_json_text(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

// Takes `json`.
static inline void fx_json_print(json_t *json)
{
    json_dumpf(json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    (void)putchar('\n');
    json_decref(json);
}
