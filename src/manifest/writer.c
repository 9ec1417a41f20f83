// Writing manifests.
#include "manifest/manifest.h"

#include "output/replay.h"

#include <string.h>
#include <xxhash.h>

// As C's octal escapes, so that g_strcompress() undoes it. Editors strip a space at a line's end.
static void append_escaped(GString *line, const char *text, const char *special)
{
    for (; *text; text++) {
        if (g_ascii_iscntrl(*text) || strchr(special, *text) || (*text == ' ' && !text[1]))
            g_string_append_printf(line, "\\%03o", *text);
        else
            g_string_append_c(line, *text);
    }
}

void fx_heading_add(GString *heading, const char *name, const char *value)
{
    append_escaped(heading, name, "\\=");
    g_string_append(heading, *value ? " = " : " =");
    append_escaped(heading, value, "\\");
    g_string_append_c(heading, '\n');
}

typedef struct {
    const FxClip *clip;
    FxSink *sink;
    XXH3_state_t *checksum;
    FxFingerprinter *printer;
    FxReplay replay;
    int written;
} Writing;

static bool put_text(Writing *writing, const char *text, GError **error)
{
    XXH3_64bits_update(writing->checksum, text, strlen(text));
    return fx_sink_write(writing->sink, text, strlen(text), error);
}

static bool put_frame(void *state, AVPacket *packet, GError **error)
{
    g_autofree char *line =
        g_strdup_printf("%" PRId64 " %.*s\n", packet->pts, packet->size, packet->data);
    return put_text(state, line, error);
}

static bool open_manifest(void *state, const FxClip *clip, GPtrArray *sinks, GError **error)
{
    Writing *writing = state;
    writing->clip = clip;
    writing->replay = (FxReplay){clip, put_frame, .data = writing};
    writing->printer = fx_fingerprinter_create(clip->size, clip->transparent);
    writing->checksum = XXH3_createState();
    XXH3_64bits_reset(writing->checksum);
    writing->sink = fx_sinks_add(sinks, clip->path, false, error);
    g_autofree char *start = g_strdup_printf("fxhash %d\n%s", FX_MANIFEST_VERSION, clip->text);
    return writing->sink && put_text(writing, start, error);
}

static bool write_manifest(void *state, const FxFrame *frame, GError **error)
{
    Writing *writing = state;
    FxFingerprint print = fx_fingerprinter_take(writing->printer, frame);
    g_autofree char *text = fx_fingerprint_to_text(&print);
    return fx_replay_add_bytes(&writing->replay, writing->written++, text, strlen(text), error);
}

static bool finish_manifest(void *state, GError **error)
{
    Writing *writing = state;
    if (!fx_replay_finish(&writing->replay, error))
        return false;
    g_autofree char *end =
        g_strdup_printf("end %016" PRIx64 "\n", XXH3_64bits_digest(writing->checksum));
    return put_text(writing, end, error);
}

static void clear_manifest(void *state)
{
    Writing *writing = state;
    fx_replay_clear(&writing->replay);
    fx_fingerprinter_destroy(writing->printer);
    XXH3_freeState(writing->checksum);
}

const FxWriter fx_writer_manifest = {.state_size = sizeof(Writing),
                                     .open = open_manifest,
                                     .write = write_manifest,
                                     .finish = finish_manifest,
                                     .clear = clear_manifest};
