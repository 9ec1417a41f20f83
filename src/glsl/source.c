#include "glsl/source.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

enum { ERRORS_SHOWN = 5 };

FxSource *fx_source_create(void)
{
    FxSource *source = g_new0(FxSource, 1);
    source->lines = g_array_new(FALSE, FALSE, sizeof(FxSourceLine));
    source->files = g_ptr_array_new_with_free_func(g_free);
    source->strings = g_string_chunk_new(1 << 14);
    source->included = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return source;
}

void fx_source_destroy(FxSource *source)
{
    if (!source)
        return;
    g_array_unref(source->lines);
    g_ptr_array_unref(source->files);
    g_string_chunk_free(source->strings);
    g_hash_table_unref(source->included);
    g_free(source);
}

// The quoted name of an #include line, from its opening quote or bracket on; else NULL.
static const char *include_target(const char *line)
{
    line += strspn(line, " \t");
    if (*line++ != '#')
        return NULL;
    line += strspn(line, " \t");
    if (!g_str_has_prefix(line, "include"))
        return NULL;
    line += strlen("include");
    return line + strspn(line, " \t");
}

// Whether a block comment is open at the end of `line`.
static bool ends_in_comment(const char *line, bool open)
{
    for (; line[0] && line[1]; line++) {
        if (!open && line[0] == '/' && line[1] == '/')
            break;
        if (line[0] == (open ? '*' : '/') && line[1] == (open ? '/' : '*')) {
            open = !open;
            line++;
        }
    }
    return open;
}

static bool append(FxSource *source, const char *file, const char *text, int depth, GError **error);

static bool include_library(FxSource *source, const char *name, int depth, GError **error)
{
    const char *text = fx_embedded_find("shaders/lib", name, "");
    if (!text)
        text = fx_embedded_find("shaders/runtime/three", name, ".glsl");
    if (!text) {
        g_auto(GStrv) known = fx_embedded_list("shaders/lib", "");
        return fx_refuse_unknown(error, "library file", name, (const char *const *)known, NULL);
    }
    g_autofree char *label = g_strdup_printf("<%s>", name);
    if (!g_hash_table_add(source->included, g_strdup(label)))
        return true;
    return append(source, label, text, depth, error);
}

static bool include(FxSource *source, const char *includer, const char *target, int depth,
                    GError **error)
{
    bool from_library = *target == '<';
    const char *end = from_library || *target == '"' ? strpbrk(target + 1, "\">") : NULL;
    if (!end)
        return fx_refuse(error, "write an include as #include \"file\"");
    if (depth > FX_MAX_DEPTH)
        return fx_refuse(error, "includes nest deeper than the limit of %d levels", FX_MAX_DEPTH);
    g_autofree char *name = g_strndup(target + 1, end - target - 1);
    if (from_library)
        return include_library(source, name, depth, error);

    g_autofree char *path = fx_path_beside(includer, name);
    if (!g_hash_table_add(source->included, fx_path_resolve(path)))
        return true;
    g_autofree char *text = fx_file_read_text(path, FX_MAX_SOURCE_BYTES, error);
    if (!text)
        return false;
    g_ptr_array_add(source->files, g_strdup(path));
    return append(source, path, text, depth, error);
}

static bool append(FxSource *source, const char *file, const char *text, int depth, GError **error)
{
    source->bytes += strlen(text);
    if (source->bytes > FX_MAX_SOURCE_BYTES)
        return fx_refuse(error, "with '%s' the shader is larger than the limit of 1 MiB", file);

    FxSourceLine line = {.file = g_string_chunk_insert_const(source->strings, file)};
    bool in_comment = false;
    while (*text) {
        size_t length = strcspn(text, "\n");
        line.text = g_string_chunk_insert_len(source->strings, text, (gssize)length);
        line.line++;
        text += length + (text[length] == '\n');

        const char *target = in_comment ? NULL : include_target(line.text);
        in_comment = ends_in_comment(line.text, in_comment);
        if (!target) {
            g_array_append_val(source->lines, line);
            continue;
        }
        if (!include(source, file, target, depth + 1, error)) {
            g_prefix_error(error, "%s:%d: ", file, line.line);
            return false;
        }
        if (in_comment) { // a comment that opens after the name
            line.text = "/*";
            g_array_append_val(source->lines, line);
        }
    }
    return true;
}

bool fx_source_append(FxSource *source, const char *file, const char *text, GError **error)
{
    g_hash_table_add(source->included, fx_path_resolve(file));
    return append(source, file, text, 0, error);
}

void fx_source_list_files(const FxSource *source, GPtrArray *paths)
{
    for (guint i = 0; i < source->files->len; i++)
        g_ptr_array_add(paths, g_strdup(source->files->pdata[i]));
}

char *fx_source_join(const FxSource *source)
{
    GString *text = g_string_sized_new(source->bytes);
    for (guint i = 0; i < source->lines->len; i++)
        g_string_append_c(g_string_append(text, fx_source_line(source, i)->text), '\n');
    return g_string_free(text, FALSE);
}

int fx_source_count_lines(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

char *fx_source_explain(const FxSource *source, const char *log, int offset)
{
    // Mesa writes "0:12(5): error", glslang "ERROR: 0:12:" and NVIDIA "0(12) : error".
    g_autoptr(GRegex) located =
        g_regex_new("^(?:ERROR: )?\\d+[:(](\\d{1,9})(?:\\(\\d+)?\\)? ?: *(?!.*warning)(.*)$",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *text = g_string_new(NULL);
    g_regex_match(located, log, 0, &match);
    for (int shown = 0; shown < ERRORS_SHOWN && g_match_info_matches(match); shown++) {
        g_autofree char *number = g_match_info_fetch(match, 1);
        g_autofree char *message = g_match_info_fetch(match, 2);
        long index = strtol(number, NULL, 10) - 1 - offset;
        if (index >= 0 && index < (long)source->lines->len) {
            const FxSourceLine *line = fx_source_line(source, index);
            g_string_append_printf(text, "%s:%d: %s\n    %.200s\n", line->file, line->line, message,
                                   line->text + strspn(line->text, " \t"));
        } else {
            g_string_append_printf(text, "%s\n", message);
        }
        g_match_info_next(match, NULL);
    }
    if (text->len == 0)
        g_string_append(text, log);
    return g_strchomp(g_string_free(text, FALSE));
}
