// An input is a whole ZIP file, or else a deck's parts with form feeds between them, which lets the
// fuzzer reach the XML. Whatever deck is accepted must still open once its marks are filled.
#include "target.h"

#include "deck/backdrop.h"
#include "deck/command.h"
#include "deck/media.h"

#include <string.h>

#define LINK(type, target)                                                                         \
    "<Relationships><Relationship Id='1' Type='/" type "' Target='" target "'/></Relationships>"

static const char *const given_parts[] = {"slide.xml", "layout.xml", "master.xml", "theme.xml"};

static const struct {
    const char *name, *text;
} usual_parts[] = {
    {"[Content_Types].xml", "<Types/>"},
    {"_rels/.rels", LINK("officeDocument", "all.xml")},
    {"all.xml", "<presentation xmlns:r='x:/relationships'><sldIdLst><sldId r:id='1'/></sldIdLst>"
                "</presentation>"},
    {"_rels/all.xml.rels", LINK("slide", "slide.xml")},
    {"_rels/slide.xml.rels", LINK("slideLayout", "layout.xml")},
    {"_rels/layout.xml.rels", LINK("slideMaster", "master.xml")},
    {"_rels/master.xml.rels", LINK("theme", "theme.xml")},
};

static void put_text(FxArchive *archive, const char *name, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    fx_archive_put_bytes(archive, name, bytes);
}

static void pack(const char *data, size_t size, FxSink *sink)
{
    g_autoptr(FxArchive) archive = fx_archive_create("input");
    for (size_t i = 0; i < G_N_ELEMENTS(usual_parts); i++)
        put_text(archive, usual_parts[i].name, usual_parts[i].text);
    g_autofree char *text = g_strndup(data, size);
    g_auto(GStrv) parts = g_strsplit(text, "\f", G_N_ELEMENTS(given_parts));
    for (int i = 0; parts[i]; i++)
        put_text(archive, given_parts[i], parts[i]);
    g_autofree char *stamp = fx_stamp_create((FxRecipe){0});
    g_assert_true(fx_archive_write(archive, sink, stamp, NULL));
}

static void fill(FxDeck *deck, FxSink *file)
{
    for (guint i = 0; i < deck->marks->len; i++) {
        FxMark *mark = deck->marks->pdata[i];
        g_auto(GStrv) words = fx_command_split(mark->text, NULL);
        mark->is_command = words && fx_media_check_shape(mark->shape, NULL);
        if (mark->is_command) {
            FxBackdrop backdrop = fx_backdrop_paint(deck, mark, (FxSize){24, 16}, false);
            fx_backdrop_clear(&backdrop);
        }
    }
    for (guint i = 0; i < deck->marks->len; i++) {
        const FxMark *mark = deck->marks->pdata[i];
        FxMedia media = {
            .loop = file, .poster = i % 3 == 2 ? NULL : file, .seconds = 1, .loops = i % 2};
        if (mark->is_command)
            fx_media_put(&media, mark->shape, mark->text);
    }
}

void fuzz_deck(GBytes *bytes)
{
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autoptr(FxSink) input = fx_sink_open(NULL, false, NULL);
    bool is_zip = size > 2 && memcmp(data, "PK", 2) == 0;
    if (is_zip)
        fx_sink_write(input, data, size, NULL);
    else
        pack(data, size, input);

    g_autoptr(GError) error = NULL;
    g_autoptr(FxDeck) deck = fx_deck_open(fx_sink_temporary(input), &error);
    g_assert_true((deck != NULL) == (error == NULL));
    if (!deck)
        return;
    fill(deck, input);
    g_autoptr(FxSink) output = fx_package_write(deck->package, NULL, (FxRecipe){0}, &error);
    g_assert_true((output != NULL) == (error == NULL));
    g_autoptr(FxDeck) again = output ? fx_deck_open(fx_sink_temporary(output), NULL) : NULL;
    g_assert_true(is_zip || again);
}
