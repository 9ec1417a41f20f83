// The only code that follows an address in a drawing.
#include "drawing/mend/mending.h"

#include "base/file.h"
#include "base/limits.h"

#include <string.h>

static bool is_data(const char *address)
{
    return g_ascii_strncasecmp(address, "data:", 5) == 0;
}

char *fx_address_for_people(const char *address)
{
    enum { MAX_LETTERS = 80 };
    g_autofree char *start = g_strndup(address, is_data(address) ? strcspn(address, ";,") : 1024);
    g_autofree char *valid = g_utf8_make_valid(start, -1);
    GString *shown = g_string_new(NULL);
    const char *at = valid;
    for (int i = 0; *at && i < MAX_LETTERS; i++, at = g_utf8_next_char(at))
        g_string_append_unichar(shown,
                                g_unichar_isprint(g_utf8_get_char(at)) ? g_utf8_get_char(at) : ' ');
    return g_string_free(g_string_append(shown, *at ? "..." : ""), FALSE);
}

// A "%" that starts no escape stands for itself, as it does in a browser.
static GString *unescape(const char *text, size_t length)
{
    GString *plain = g_string_new_len(text, (gssize)length);
    char *to = memchr(plain->str, '%', length);
    for (const char *at = to; at && *at; at++) {
        bool is_escape = at[0] == '%' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2]);
        *to++ = is_escape ? g_ascii_xdigit_value(at[1]) * 16 + g_ascii_xdigit_value(at[2]) : *at;
        at += is_escape ? 2 : 0;
    }
    return to ? g_string_truncate(plain, to - plain->str) : plain;
}

static GBytes *read_data(const char *address)
{
    const char *comma = address + strcspn(address, ",");
    GString *data = unescape(comma + (*comma != '\0'), strlen(comma + (*comma != '\0')));
    if (memmem(address, comma - address, ";base64", 7)) {
        g_string_append(data, "===");
        size_t size = 0;
        g_base64_decode_inplace(data->str, &size);
        g_string_truncate(data, size);
    }
    return g_string_free_to_bytes(data);
}

// Returns NULL for an address that is not on this machine.
static char *find_path(const char *referrer, const char *address)
{
    const char *scheme = g_uri_peek_scheme(address);
    if (g_str_has_prefix(address, "file:///"))
        address += strlen("file://");
    else if (scheme || g_str_has_prefix(address, "//"))
        return NULL;
    g_autoptr(GString) path = unescape(address, strcspn(address, "?#"));
    return fx_path_beside(referrer, path->str);
}

GBytes *fx_mending_read(FxMending *mending, const char *address, char **path, const char **fault)
{
    FxLoading *loading = mending->loading;
    address += strspn(address, " \n\t");
    if (is_data(address))
        return read_data(address);
    *path = find_path(mending->path, address);
    *fault = "is at a remote address, which is never followed";
    if (!*path)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(loading->source->name);
    *fault = "is not beside or beneath it";
    if (!mending->path || !fx_path_is_under(*path, folder))
        return NULL;

    *fault = "is missing or cannot be read";
    loading->bytes_left -= fx_file_size(*path);
    GBytes *bytes =
        loading->bytes_left < 0 ? NULL : fx_file_read(*path, FX_MAX_DRAWING_BYTES, NULL);
    if (bytes && !g_ptr_array_find_with_equal_func(loading->inputs, *path, g_str_equal, NULL))
        g_ptr_array_add(loading->inputs, g_strdup(*path));
    return bytes;
}
