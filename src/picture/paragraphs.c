#include "picture/paragraphs.h"

#include "picture/text.h"

#include <string.h>

// What follows it, to the end of the paragraph, takes the direction of its own first letter.
enum { FIRST_STRONG_ISOLATE = 0x2068 };

static const char fallback_fonts[] = FX_DEFAULT_FONT ",Noto Sans,Noto Sans Arabic";

// Chinese characters have other forms in Japan and in Korea.
typedef struct {
    const char *language, *font;
} Region;

static const Region japan = {.language = "ja", .font = "Noto Sans CJK JP"};
static const Region korea = {.language = "ko", .font = "Noto Sans CJK KR"};
static const Region elsewhere = {.language = "en", .font = "Noto Sans CJK SC"};

// Kana mean Japanese, and hangul Korean. Returns `otherwise` if there is neither.
static const Region *find_region(const char *text, const char *end, const Region *otherwise)
{
    for (; text < end; text = g_utf8_next_char(text)) {
        GUnicodeScript script = g_unichar_get_script(g_utf8_get_char(text));
        if (script == G_UNICODE_SCRIPT_HIRAGANA || script == G_UNICODE_SCRIPT_KATAKANA)
            return &japan;
        if (script == G_UNICODE_SCRIPT_HANGUL)
            return &korea;
    }
    return otherwise;
}

// That of the first letter, or `otherwise` if there is none.
static PangoDirection find_direction(const char *text, int length, PangoDirection otherwise)
{
    // Pango would have its callers link FriBidi for this one call.
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS
    PangoDirection direction = pango_find_base_dir(text, length);
    G_GNUC_END_IGNORE_DEPRECATIONS
    return direction == PANGO_DIRECTION_NEUTRAL ? otherwise : direction;
}

static void add_attribute(PangoAttrList *list, PangoAttribute *attribute, guint start, guint end)
{
    attribute->start_index = start;
    attribute->end_index = end;
    pango_attr_list_insert(list, attribute);
}

FxParagraphs fx_paragraphs_create(const char *text, const char *family)
{
    g_autoptr(GRegex) blank_ends = g_regex_new("\\A\\s*\\R|\\R\\s*\\z", 0, 0, NULL);
    g_autofree char *trimmed = g_regex_replace_literal(blank_ends, text, -1, 0, "", 0, NULL);
    const Region *of_whole = find_region(trimmed, trimmed + strlen(trimmed), &elsewhere);

    PangoDirection direction = find_direction(trimmed, -1, PANGO_DIRECTION_LTR);

    GString *isolated = g_string_new(NULL);
    PangoAttrList *fonts = pango_attr_list_new();
    int length, next;
    for (const char *paragraph = trimmed; *paragraph; paragraph += next) {
        pango_find_paragraph_boundary(paragraph, -1, &length, &next);
        guint start = isolated->len;
        if (find_direction(paragraph, length, direction) != direction)
            g_string_append_unichar(isolated, FIRST_STRONG_ISOLATE);
        g_string_append_len(isolated, paragraph, next);

        const Region *region = find_region(paragraph, paragraph + length, of_whole);
        g_autofree char *families = g_strjoin(",", family, fallback_fonts, region->font, NULL);
        add_attribute(fonts, pango_attr_family_new(families), start, isolated->len);
        add_attribute(fonts, pango_attr_language_new(pango_language_from_string(region->language)),
                      start, isolated->len);
    }
    return (FxParagraphs){
        .text = g_string_free(isolated, FALSE), .direction = direction, .fonts = fonts};
}

void fx_paragraphs_clear(FxParagraphs *paragraphs)
{
    g_free(paragraphs->text);
    pango_attr_list_unref(paragraphs->fonts);
}
