#include "base/parse.h"

#include "base/limits.h"
#include "base/suggest.h"

#include <libavutil/parseutils.h>
#include <math.h>
#include <pango/pango.h>
#include <string.h>

// Reads a finite decimal number from the start of `text`, and returns what follows it, or NULL.
static const char *scan_number(const char *text, double *number)
{
    char *end;
    *number = g_ascii_strtod(text, &end);
    bool decimal = strspn(text, " +-.0123456789eE") >= (size_t)(end - text);
    return end != text && decimal && isfinite(*number) ? end : NULL;
}

bool fx_parse_number(const char *text, double min, double max, double *number, GError **error)
{
    const char *rest = scan_number(text, number);
    if (!rest || *rest)
        return fx_refuse(error, "'%s' is not a number%s", text,
                         rest && *rest == ',' ? "; write decimals with a point" : "");
    if (*number < min || *number > max)
        return fx_refuse(error, "%s is out of range; use %.10g to %.10g", text, min, max);
    return true;
}

bool fx_parse_whole(const char *text, int min, int max, int *whole, GError **error)
{
    double number;
    if (!fx_parse_number(text, min, max, &number, error))
        return false;
    if (number != floor(number))
        return fx_refuse(error, "'%s' is not a whole number", text);
    *whole = (int)number;
    return true;
}

bool fx_parse_switch(const char *text, bool *on, GError **error)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1", NULL};
    int index;
    if (!fx_parse_choice(text, words, &index, NULL))
        return fx_refuse(error, "'%s' is neither true nor false", text);
    *on = index % 2;
    return true;
}

bool fx_parse_choice(const char *text, const char *const *choices, int *index, GError **error)
{
    for (*index = 0; choices[*index]; ++*index)
        if (g_ascii_strcasecmp(text, choices[*index]) == 0)
            return true;
    fx_refuse_unknown(error, "value", text, choices, NULL);
    return false;
}

bool fx_parse_color(const char *text, FxColor *color, GError **error)
{
    if (g_ascii_strcasecmp(text, "transparent") == 0) {
        *color = (FxColor){0, 0, 0, 0};
        return true;
    }
    bool marked = text[0] == '#';
    size_t digits = strspn(text + marked, "0123456789abcdefABCDEF");
    // Short forms need their '#': "fade" and "123" are slips, not colours.
    bool hex = !text[marked + digits] &&
               (digits == 6 || digits == 8 || (marked && (digits == 3 || digits == 4)));
    g_autofree char *spelled = g_strconcat(hex && !marked ? "#" : "", text, NULL);

    PangoColor parsed;
    guint16 alpha;
    if ((marked && !hex) || !pango_color_parse_with_alpha(&parsed, &alpha, spelled))
        return fx_refuse(error, "'%s' is not a colour; use #0f8, #00ff88, #00ff8880 or a CSS name",
                         text);
    *color = (FxColor){parsed.red >> 8, parsed.green >> 8, parsed.blue >> 8, alpha >> 8};
    return true;
}

bool fx_parse_seconds(const char *text, double *seconds, GError **error)
{
    const char *unit = scan_number(text, seconds);
    if (unit)
        unit += strspn(unit, " ");
    if (unit && g_ascii_strcasecmp(unit, "ms") == 0)
        *seconds /= 1000;
    else if (!unit || (*unit && g_ascii_strcasecmp(unit, "s") != 0))
        return fx_refuse(error, "'%s' is not a time; write it like 4, 2.5s or 1500ms", text);
    if (*seconds < 0 || *seconds > FX_MAX_SECONDS)
        return fx_refuse(error, "%s is out of range; use 0 to %d seconds", text, FX_MAX_SECONDS);
    return true;
}

bool fx_parse_rate(const char *text, AVRational *rate, GError **error)
{
    // libavutil would also evaluate formulas.
    if (text[strspn(text, "0123456789./")] || strlen(text) > 32 ||
        av_parse_video_rate(rate, text) < 0)
        return fx_refuse(error, "'%s' is not a frame rate; write it like 30, 29.97 or 30000/1001",
                         text);
    if (av_q2d(*rate) < 0.01 || av_q2d(*rate) > FX_MAX_FPS)
        return fx_refuse(error, "%s is out of range; use 0.01 to %d frames a second", text,
                         FX_MAX_FPS);
    return true;
}

const char *const fx_size_names[] = {"360p", "480p", "720p", "1080p", "1440p", "2160p", "4k", NULL};

bool fx_parse_size(const char *text, FxSize *size, GError **error)
{
    static const FxSize named[] = {{640, 360},   {854, 480},   {1280, 720}, {1920, 1080},
                                   {2560, 1440}, {3840, 2160}, {3840, 2160}};
    int index;
    if (fx_parse_choice(text, fx_size_names, &index, NULL)) {
        *size = named[index];
        return true;
    }
    g_auto(GStrv) sides = g_regex_split_simple(" *(?:[xX,]|×) *", text, G_REGEX_RAW, 0);
    double width, height;
    if (g_strv_length(sides) != 2 || !fx_parse_number(sides[0], 1, INFINITY, &width, NULL) ||
        !fx_parse_number(sides[1], 1, INFINITY, &height, NULL) || width != floor(width) ||
        height != floor(height))
        return fx_refuse(error, "'%s' is not a size; write it like 1280x720, 720p, 1080p or 4k",
                         text);
    if (width > FX_MAX_SIDE || height > FX_MAX_SIDE)
        return fx_refuse(error, "%s is past the limit of %d pixels a side", text, FX_MAX_SIDE);
    *size = (FxSize){(int)width, (int)height};
    return true;
}

bool fx_parse_bytes(const char *text, int64_t *bytes, GError **error)
{
    static const char *const units[] = {"",  "B",  "k",   "kB",  "M",   "MB",
                                        "G", "GB", "KiB", "MiB", "GiB", NULL};
    static const double factors[] = {1, 1, 1e3, 1e3, 1e6, 1e6, 1e9, 1e9, 0x1p10, 0x1p20, 0x1p30};
    double amount;
    int index;
    const char *unit = scan_number(text, &amount);
    if (!unit || !fx_parse_choice(unit + strspn(unit, " "), units, &index, NULL))
        return fx_refuse(error, "'%s' is not a file size; write it like 500k, 2MB or 1.5MiB", text);
    amount = round(amount * factors[index]);
    if (amount < 1 || amount > 1e12)
        return fx_refuse(error, "%s is out of range; use 1 byte to 1000GB", text);
    *bytes = (int64_t)amount;
    return true;
}

bool fx_parse_lengths(const char *text, int capacity, FxLength *lengths, int *count, GError **error)
{
    *count = 0;
    for (const char *at = text; *at;) {
        FxLength length = {0};
        at = scan_number(at, &length.amount);
        if (at && (*at == '%' || g_str_has_prefix(at, "px"))) {
            length.percent = *at == '%';
            at += length.percent ? 1 : 2;
        }
        if (!at || !strchr(",; ", *at))
            return fx_refuse(error, "'%s' is not a list of pixels or percentages, like 40,25%%",
                             text);
        if (fabs(length.amount) > FX_MAX_LENGTH)
            return fx_refuse(error, "'%s' is out of range; use %d to %d", text, -FX_MAX_LENGTH,
                             FX_MAX_LENGTH);
        if (*count == capacity)
            return fx_refuse(error, "'%s' has more than %d numbers", text, capacity);
        lengths[(*count)++] = length;
        at += strspn(at, " ");
        at += *at == ',' || *at == ';';
    }
    return true;
}

char *fx_color_to_text(FxColor color)
{
    if (color.a == 255)
        return g_strdup_printf("#%02x%02x%02x", color.r, color.g, color.b);
    return g_strdup_printf("#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
}
