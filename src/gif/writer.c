// The GIF file. Each frame is coded once the next has come, which tells what is about to move.
#include "gif/writer.h"

#include "gif/coder.h"
#include "gif/frames.h"
#include "output/muxer.h"

#include <libavutil/intreadwrite.h>
#include <string.h>

enum {
    MOST_CLEAR_ALPHA = 2, // up to here a pixel is all but clear, and becomes clear
    KEEP_FRAME = 1 << 2,  // what happens to a frame when the next is due
    ERASE_FRAME = 2 << 2,
    HAS_BLANK = 1,
    HAS_PALETTE = 0x80,
    EIGHT_BIT_CHANNELS = 0x70,
};

typedef struct {
    const FxClip *clip;
    FxMuxer muxer;
    FxReplay replay;
    FxEvidence evidence; // for the global palette
    FxGifFrames frames;
    int studied, taken;
    GByteArray
        *return_image; // of an opaque clip that plays again: from its last frame to its first

    // For a transparent clip. No pixel can be drawn clear, so each frame is stored whole, and
    // erased.
    FxFrame *matted; // the latest frame, laid on the matte, with one bit of alpha
    FxRect visible;  // bounds what the last coded frame showed
} Gif;

static void lay_on_matte(Gif *gif, const FxFrame *frame, FxRect part)
{
    const uint8_t *matte = &gif->clip->matte.r;
    for (int y = part.y; y < part.y + part.height; y++) {
        const uint8_t *from = fx_frame_at(frame, part.x, y);
        uint8_t *to = fx_frame_at(gif->matted, part.x, y);
        for (int x = 0; x < part.width; x++, from += 4, to += 4) {
            bool visible = from[3] > MOST_CLEAR_ALPHA;
            for (int c = 0; c < 3; c++)
                to[c] = visible ? (from[c] * from[3] + matte[c] * (255 - from[3]) + 127) / 255 : 0;
            to[3] = visible ? 255 : 0;
        }
    }
}

// The frame's pixels as the GIF is to show them.
static const uint32_t *flatten(Gif *gif, const FxFrame *frame)
{
    if (!gif->clip->transparent)
        return (const uint32_t *)frame->pixels;
    for (int i = 0; i < frame->damage.count; i++)
        lay_on_matte(gif, frame, frame->damage.rects[i]);
    return (const uint32_t *)gif->matted->pixels;
}

// A transparent clip has less room in its frames' own palettes, so more rests on the global one.
static int count_gif_samples(const FxClip *clip)
{
    static const int samples[] = {
        [FX_QUALITY_DRAFT] = 4, [FX_QUALITY_NORMAL] = 8, [FX_QUALITY_BEST] = 40};
    return samples[clip->quality] + (clip->transparent ? 16 : 0);
}

static void study_gif(void *state, const FxFrame *frame)
{
    Gif *gif = state;
    const FxRegion *changed = &frame->damage;
    const uint32_t *pixels = flatten(gif, frame);
    // What stands still is seen only once, and for as long as all the rest.
    int stride = fx_evidence_stride(fx_region_area(changed) / (gif->studied++ == 0 ? 4 : 1));
    FX_EACH_RECT (part, changed)
        for (int y = part->y; y < part->y + part->height; y++)
            fx_evidence_add(&gif->evidence, pixels + (size_t)y * frame->size.width + part->x,
                            part->width, stride);
}

// Appends the palette, and says so in the flags of the descriptor that ends `bytes`.
static void append_palette(const Gif *gif, const FxPalette *palette, int flags_from_end,
                           GByteArray *bytes)
{
    int bits = fx_gif_symbol_bits(palette);
    bytes->data[bytes->len - flags_from_end] |= HAS_PALETTE | (bits - 1);
    uint8_t table[3 * 256] = {0};
    memcpy(table, &gif->clip->matte, 3);
    for (size_t i = 1; i < (size_t)palette->count; i++)
        AV_WL24(table + 3 * i, palette->colors[i]);
    g_byte_array_append(bytes, table, 3 << bits);
}

// The muxer wants the file's header at the start of the first packet.
static GByteArray *create_header(const Gif *gif)
{
    uint8_t screen[13] = "GIF89a";
    AV_WL16(screen + 6, gif->clip->size.width);
    AV_WL16(screen + 8, gif->clip->size.height);
    screen[10] = EIGHT_BIT_CHANNELS;
    screen[11] = !gif->clip->transparent; // the background's entry
    GByteArray *header = g_byte_array_append(g_byte_array_new(), screen, sizeof screen);
    append_palette(gif, gif->frames.candidates[FX_GLOBAL_PALETTE].palette, 3, header);
    const uint8_t comment[] = {0x21, 0xFE, strlen(gif->clip->stamp)};
    g_byte_array_append(header, comment, sizeof comment);
    return g_byte_array_append(header, (const uint8_t *)gif->clip->stamp, comment[2] + 1);
}

// A control block, whose delay the muxer fills in, and then the image.
static GByteArray *wrap_image(const Gif *gif, const FxGifImage *image)
{
    uint8_t head[18] = {0x21, 0xF9, 4, [8] = 0x2C};
    head[3] = (gif->clip->transparent ? ERASE_FRAME : KEEP_FRAME) | HAS_BLANK;
    const int fields[] = {image->part.x, image->part.y, image->part.width, image->part.height};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        AV_WL16(head + 9 + 2 * i, fields[i]);
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), head, sizeof head);
    if (image->palette != gif->frames.candidates[FX_GLOBAL_PALETTE].palette)
        append_palette(gif, image->palette, 1, bytes);
    return g_byte_array_append(bytes, image->data->data, image->data->len);
}

static bool replace_data(AVPacket *packet, const GByteArray *bytes, GError **error)
{
    av_shrink_packet(packet, 0);
    if (av_grow_packet(packet, (int)bytes->len) < 0)
        return fx_fail(error, "out of memory");
    memcpy(packet->data, bytes->data, bytes->len);
    return true;
}

static bool put_frame(void *state, AVPacket *packet, GError **error)
{
    Gif *gif = state;
    if (packet->pts == 0) {
        g_autoptr(GByteArray) start = create_header(gif);
        if (!replace_data(packet, g_byte_array_append(start, packet->data, packet->size), error))
            return false;
    } else if (gif->return_image && packet->pts % gif->clip->frames == 0) {
        if (!replace_data(packet, gif->return_image, error))
            return false;
    }
    return fx_muxer_put(&gif->muxer, packet, error);
}

static bool open_gif(void *state, const FxClip *clip, GPtrArray *sinks, GError **error)
{
    Gif *gif = state;
    gif->clip = clip;
    gif->replay = (FxReplay){clip, put_frame, .data = gif};
    gif->evidence = fx_evidence_create();
    gif->frames = (FxGifFrames){.quality = clip->quality, .loss = clip->loss};
    gif->matted = clip->transparent ? fx_frame_create(clip->size) : NULL;
    if (!fx_muxer_init(&gif->muxer, clip, sinks, error))
        return false;

    AVCodecParameters *parameters = gif->muxer.stream->codecpar;
    parameters->codec_type = AVMEDIA_TYPE_VIDEO;
    parameters->codec_id = AV_CODEC_ID_GIF;
    parameters->width = clip->size.width;
    parameters->height = clip->size.height;
    g_autofree char *options =
        g_strdup_printf("loop=%d final_delay=%d", clip->loops ? 0 : -1,
                        fx_clip_delay(clip, clip->frames * clip->plays - 1, 100));
    return fx_muxer_start(&gif->muxer, options, error);
}

static bool code_frame(Gif *gif, const uint32_t *next, GError **error)
{
    g_autoptr(GByteArray) data = g_byte_array_new();
    FxGifImage image = {.data = data};
    int index = gif->frames.coded;
    if (!fx_gif_frames_code(&gif->frames, next, &image, error))
        return false;
    gif->visible = image.part;
    g_autoptr(GByteArray) bytes = wrap_image(gif, &image);
    return fx_replay_add_bytes(&gif->replay, index, bytes->data, bytes->len, error);
}

static FxRect on_whole_blocks(FxRect rect, FxSize size)
{
    int x = rect.x / FX_BLOCK * FX_BLOCK, y = rect.y / FX_BLOCK * FX_BLOCK;
    return (FxRect){x, y, MIN(FFALIGN(rect.x + rect.width, FX_BLOCK), size.width) - x,
                    MIN(FFALIGN(rect.y + rect.height, FX_BLOCK), size.height) - y};
}

static bool write_gif(void *state, const FxFrame *frame, GError **error)
{
    Gif *gif = state;
    const FxClip *clip = gif->clip;
    const FxRegion *changed = &frame->damage;
    const uint32_t *pixels = flatten(gif, frame);
    if (gif->taken++ == 0) {
        if (!fx_gif_frames_start(&gif->frames, &gif->evidence, clip->size, clip->transparent,
                                 error))
            return false;
    } else if (!code_frame(gif, pixels, error)) {
        return false;
    }
    if (clip->transparent) {
        FxRect part = on_whole_blocks(fx_rect_union(changed->bounds, gif->visible), clip->size);
        fx_canvas_want(&gif->frames.canvas, pixels, &part, 1);
    } else {
        fx_canvas_want(&gif->frames.canvas, pixels, changed->rects, changed->count);
    }
    return true;
}

static bool finish_gif(void *state, GError **error)
{
    Gif *gif = state;
    const FxCanvas *canvas = &gif->frames.canvas;
    if (!code_frame(gif, canvas->first_wanted ? canvas->first_wanted : canvas->wanted, error))
        return false;
    if (gif->clip->plays > 1 && !gif->clip->transparent) {
        g_autoptr(GByteArray) data = g_byte_array_new();
        FxGifImage image = {.data = data};
        fx_gif_frames_code_return(&gif->frames, &image);
        gif->return_image = wrap_image(gif, &image);
    }
    return fx_replay_finish(&gif->replay, error) && fx_muxer_finish(&gif->muxer, error);
}

static void clear_gif(void *state)
{
    Gif *gif = state;
    fx_replay_clear(&gif->replay);
    if (gif->muxer.running) // only finishing frees the packet that this muxer holds back
        fx_muxer_finish(&gif->muxer, NULL);
    fx_muxer_clear(&gif->muxer);
    fx_evidence_clear(&gif->evidence);
    fx_gif_frames_clear(&gif->frames);
    fx_frame_destroy(gif->matted);
    g_clear_pointer(&gif->return_image, g_byte_array_unref);
}

const FxWriter fx_writer_gif = {.state_size = sizeof(Gif),
                                .open = open_gif,
                                .count_samples = count_gif_samples,
                                .study = study_gif,
                                .write = write_gif,
                                .finish = finish_gif,
                                .clear = clear_gif};
