// GIF. A pixel is redrawn only when what shows is no longer good enough, and then with whichever
// of its acceptable palette entries compresses best.
#include "output/gif_lzw.h"
#include "output/gif_palette.h"
#include "output/muxer.h"

#include <libavutil/common.h>
#include <libavutil/intreadwrite.h>
#include <math.h>
#include <string.h>

enum {
    SAMPLES_IN_FRAME = 24000,
    MOST_CLEAR_ALPHA = 2, // up to here a pixel is all but clear, and becomes clear
    KEEP_FRAME = 1 << 2,  // what happens to a frame when the next is due
    ERASE_FRAME = 2 << 2,
    HAS_BLANK = 1,
};

typedef struct {
    const FxClip *clip;
    FxMuxer muxer;
    FxReel reel;
    FxPalette palette;
    FxLzw lzw;
    int written, studied;

    FxFrame *wanted; // the latest frame; if transparent, laid on the matte, with one bit of alpha
    uint8_t *shown;  // each pixel's palette entry, as a player has it
    uint8_t *stale;  // 1 for each pixel that the next frame must redraw
    FxRect visible;  // of a transparent clip: bounds all that is not clear and stands still
} Gif;

static int symbol_bits(const Gif *gif)
{
    return MAX(2, av_log2(gif->palette.count) + 1);
}

static void lay_on_matte(Gif *gif, const FxFrame *frame, FxRect part)
{
    const uint8_t *matte = &gif->clip->matte.r;
    for (int y = part.y; y < part.y + part.height; y++) {
        const uint8_t *from = fx_frame_at(frame, part.x, y);
        uint8_t *to = fx_frame_at(gif->wanted, part.x, y);
        for (int x = 0; x < part.width; x++, from += 4, to += 4) {
            to[3] = from[3] > MOST_CLEAR_ALPHA ? 255 : 0;
            for (int c = 0; c < 3 && to[3]; c++)
                to[c] = (from[c] * from[3] + matte[c] * (255 - from[3]) + 127) / 255;
        }
    }
}

static int stride_for(FxRect part)
{
    return 1 + part.width * part.height / SAMPLES_IN_FRAME;
}

static void study_gif(void *state, const FxFrame *frame)
{
    Gif *gif = state;
    FxRect whole = fx_rect_whole(frame->size);
    const FxRegion *moving = frame->moving;
    if (gif->clip->transparent) {
        lay_on_matte(gif, frame, gif->studied ? moving->bounds : whole);
        frame = gif->wanted;
    }
    if (gif->studied++ == 0)
        fx_palette_sample(&gif->palette, frame, whole, MAX(1, stride_for(whole) / 4));
    int area = fx_region_area(moving);
    for (int i = 0; i < moving->count; i++)
        fx_palette_sample(&gif->palette, frame, moving->rects[i], 1 + area / SAMPLES_IN_FRAME);
}

static bool build_palette(Gif *gif, GError **error)
{
    static const int tolerances[] = {27, 8, 0}, coarsest = 300, fewest_colors = 63;
    double squeeze = gif->clip->squeeze;
    double finest = tolerances[gif->clip->quality] + 1;
    if (g_getenv("FXOPT"))
        finest = atoi(g_getenv("FXOPT")) + 1; // TUNING
    return fx_palette_build(&gif->palette, (int)lround(255 * pow(fewest_colors / 255.0, squeeze)),
                            (int)lround(finest * pow(coarsest / finest, squeeze)) - 1, error);
}

// The bounds of the stale pixels in one row of `part`.
static FxRect stale_span(const Gif *gif, FxRect part, int y)
{
    const uint8_t *row = gif->stale + (size_t)y * gif->clip->size.width;
    const uint8_t *first = memchr(row + part.x, 1, part.width);
    if (!first)
        return (FxRect){0};
    const uint8_t *last = memrchr(row + part.x, 1, part.width);
    return (FxRect){(int)(first - row), y, (int)(last - first) + 1, 1};
}

FX_VECTORISED static void mark_changes(const uint32_t *restrict now, uint32_t *restrict before,
                                       size_t count, uint8_t *restrict changed)
{
    for (size_t x = 0; x < count; x++) {
        changed[x] = now[x] != before[x];
        before[x] = now[x];
    }
}

// Marks the pixels of an opaque frame that have changed too much, and returns their bounds.
static FxRect mark_stale(Gif *gif, const FxFrame *frame, FxRect part)
{
    FxRect bounds = {0};
    for (int y = part.y; y < part.y + part.height; y++) {
        uint8_t *stale = gif->stale + (size_t)y * frame->size.width;
        const uint8_t *shown = gif->shown + (size_t)y * frame->size.width;
        const uint8_t *row = fx_frame_at(frame, 0, y);
        mark_changes((const uint32_t *)row + part.x,
                     (uint32_t *)fx_frame_at(gif->wanted, part.x, y), part.width, stale + part.x);
        FxRect changed = gif->written ? stale_span(gif, part, y) : (FxRect){0};
        for (int x = changed.x; x < changed.x + changed.width; x++) {
            if (!stale[x])
                continue;
            uint32_t color = fx_color_at(row + (size_t)4 * x);
            const FxMatch *match = fx_palette_match(&gif->palette, color);
            stale[x] = match->dither ? shown[x] != fx_match_pick(match, x, y)
                                     : fx_color_distance(gif->palette.colors[shown[x]], color) >
                                           match->allowed;
        }
        bounds = fx_rect_union(bounds, stale_span(gif, part, y));
    }
    return bounds;
}

// A pixel cannot be made clear again by drawing, so each transparent frame is drawn whole and then
// erased.
static FxRect mark_visible(Gif *gif, const FxFrame *frame)
{
    FxRect changed = fx_clip_part(gif->clip, gif->written), bounds = {0};
    lay_on_matte(gif, frame, changed);
    FxRect part = fx_rect_union(changed, gif->visible);
    for (int y = part.y; y < part.y + part.height; y++) {
        size_t row = (size_t)y * frame->size.width;
        for (int x = part.x; x < part.x + part.width; x++)
            gif->stale[row + x] = gif->wanted->pixels[4 * (row + x) + 3] & 1;
        bounds = fx_rect_union(bounds, stale_span(gif, part, y));
    }
    if (gif->written == 0)
        gif->visible = bounds;
    return bounds;
}

static void code_stale_pixel(Gif *gif, size_t at, int x, int y)
{
    const FxMatch *match =
        fx_palette_match(&gif->palette, fx_color_at(gif->wanted->pixels + 4 * at));
    uint8_t best = gif->shown[at] = fx_match_pick(match, x, y);
    if (fx_lzw_extend(&gif->lzw, best))
        return;
    for (int i = 1; i < match->count; i++) {
        if (fx_lzw_extend(&gif->lzw, match->choices[i])) {
            gif->shown[at] = match->choices[i];
            return;
        }
    }
    fx_lzw_break(&gif->lzw, best);
}

// A pixel that stays can be coded as blank, or as the entry that it already shows.
static void code_kept_pixels(Gif *gif, size_t at, size_t end)
{
    FxLzw *lzw = &gif->lzw;
    for (; at < end; at++) {
        if (fx_lzw_extend(lzw, lzw->blank) ||
            (!gif->clip->transparent && fx_lzw_extend(lzw, gif->shown[at])))
            continue;
        fx_lzw_break(lzw, lzw->blank);
        at += fx_lzw_skip_blanks(lzw, (int)(end - at - 1));
    }
}

static void code_image(Gif *gif, FxRect part, GByteArray *output)
{
    // A control block, whose delay the muxer fills in, and then the image's descriptor.
    uint8_t head[18] = {0x21, 0xF9, 4, [6] = gif->palette.count, [8] = 0x2C};
    head[3] = (gif->clip->transparent ? ERASE_FRAME : KEEP_FRAME) | HAS_BLANK;
    const int fields[] = {part.x, part.y, part.width, part.height};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        AV_WL16(head + 9 + 2 * i, fields[i]);
    g_byte_array_append(output, head, sizeof head);

    fx_lzw_start(&gif->lzw, symbol_bits(gif), gif->palette.count, output);
    for (int y = part.y; y < part.y + part.height; y++) {
        size_t row = (size_t)y * gif->clip->size.width, end = row + part.x + part.width;
        for (size_t at = row + part.x; at < end;) {
            if (gif->stale[at]) {
                gif->stale[at] = 0;
                code_stale_pixel(gif, at, (int)(at - row), y);
                at++;
                continue;
            }
            const uint8_t *next = memchr(gif->stale + at, 1, end - at);
            size_t kept_end = next ? (size_t)(next - gif->stale) : end;
            code_kept_pixels(gif, at, kept_end);
            at = kept_end;
        }
    }
    fx_lzw_finish(&gif->lzw);
}

// The muxer wants the file's header and palette at the start of the first packet.
static bool put_frame(void *state, AVPacket *packet, GError **error)
{
    Gif *gif = state;
    if (packet->pts == 0) {
        uint8_t header[13 + 3 * 256] = "GIF89a";
        AV_WL16(header + 6, gif->clip->size.width);
        AV_WL16(header + 8, gif->clip->size.height);
        header[10] = 0xF0 | (symbol_bits(gif) - 1); // a global palette, of 8-bit channels
        header[11] = gif->clip->transparent ? gif->palette.count : 0;
        for (size_t i = 0; i < (size_t)gif->palette.count; i++)
            AV_WL24(header + 13 + 3 * i, gif->palette.colors[i]);
        memcpy(header + 13 + (size_t)3 * gif->palette.count, &gif->clip->matte, 3);
        int size = 13 + (3 << symbol_bits(gif));
        if (av_grow_packet(packet, size) < 0)
            return fx_fail(error, "out of memory");
        memmove(packet->data + size, packet->data, packet->size - size);
        memcpy(packet->data, header, size);
    }
    return fx_muxer_put(&gif->muxer, packet, error);
}

static bool open_gif(void *state, const FxClip *clip, GPtrArray *sinks, GError **error)
{
    Gif *gif = state;
    gif->clip = clip;
    gif->reel = (FxReel){clip, put_frame, .data = gif};
    fx_palette_init(&gif->palette);
    gif->wanted = fx_frame_create(clip->size);
    gif->shown = g_malloc0(fx_frame_bytes(gif->wanted) / 4);
    gif->stale = g_malloc0(fx_frame_bytes(gif->wanted) / 4);
    if (!fx_muxer_init(&gif->muxer, clip, sinks, error))
        return false;

    AVCodecParameters *parameters = gif->muxer.stream->codecpar;
    parameters->codec_type = AVMEDIA_TYPE_VIDEO;
    parameters->codec_id = AV_CODEC_ID_GIF;
    parameters->width = clip->size.width;
    parameters->height = clip->size.height;
    int total = clip->frames * clip->plays;
    g_autofree char *options =
        g_strdup_printf("loop=0 final_delay=%d",
                        (int)(fx_clip_time(clip, total, 100) - fx_clip_time(clip, total - 1, 100)));
    return fx_muxer_start(&gif->muxer, options, error);
}

static bool write_gif(void *state, const FxFrame *frame, GError **error)
{
    Gif *gif = state;
    FxRect whole = fx_rect_whole(frame->size), part = {0};
    if (gif->written == 0 && !build_palette(gif, error))
        return false;
    if (gif->clip->transparent)
        part = mark_visible(gif, frame);
    else if (gif->written == 0)
        mark_stale(gif, frame, whole);
    else
        for (int i = 0; i < frame->moving->count; i++)
            part = fx_rect_union(part, mark_stale(gif, frame, frame->moving->rects[i]));

    g_autoptr(GByteArray) image = g_byte_array_new();
    code_image(gif, gif->written == 0 ? whole : part.width ? part : (FxRect){0, 0, 1, 1}, image);
    return fx_reel_add_bytes(&gif->reel, gif->written++, image->data, image->len, error);
}

static bool finish_gif(void *state, GError **error)
{
    Gif *gif = state;
    return fx_reel_finish(&gif->reel, error) && fx_muxer_finish(&gif->muxer, error);
}

static void clear_gif(void *state)
{
    Gif *gif = state;
    fx_reel_clear(&gif->reel);
    fx_muxer_clear(&gif->muxer);
    fx_palette_clear(&gif->palette);
    fx_frame_destroy(gif->wanted);
    g_free(gif->shown);
    g_free(gif->stale);
}

const FxWriter fx_writer_gif = {sizeof(Gif), open_gif, study_gif, write_gif, finish_gif, clear_gif};
