// GIF. A pixel is redrawn only when what shows is no longer good enough, and then with whichever
// acceptable entry compresses best. libavcodec's encoder cannot be told of that choice.
#include "output/gif_coder.h"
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
    FxCanvas canvas;
    int written, studied;
    double leniency;  // the share of its tolerance that the clip can afford, from 0 to 1
    double overspent; // error beyond the budget, summed over the frames so far

    // For an opaque clip that plays several times.
    uint8_t *first_shown;
    GByteArray *return_image; // from the last frame back to the first

    // For a transparent clip.
    FxFrame *matted; // the latest frame, laid on the matte, with one bit of alpha
    FxRect visible;  // bounds all that is not clear and stands still
} Gif;

// For each FxQuality, and last for a full squeeze. The budget is for a frame's mean distance.
static const struct {
    FxTolerance tolerance;
    double budget;
    int refinements; // of the palette
} levels[] = {{{24, 2000}, 6, 0}, {{9, 1200}, 1.85, 4}, {{0, 0}, 0, 60}, {{160, 6000}, 60, 0}};

static int symbol_bits(const Gif *gif)
{
    return MAX(2, av_log2(gif->palette.count - 1) + 1);
}

static void lay_on_matte(Gif *gif, const FxFrame *frame, FxRect part)
{
    const uint8_t *matte = &gif->clip->matte.r;
    for (int y = part.y; y < part.y + part.height; y++) {
        const uint8_t *from = fx_frame_at(frame, part.x, y);
        uint8_t *to = fx_frame_at(gif->matted, part.x, y);
        for (int x = 0; x < part.width; x++, from += 4, to += 4) {
            for (int c = 0; c < 3; c++)
                to[c] = (from[c] * from[3] + matte[c] * (255 - from[3]) + 127) / 255;
            to[3] = from[3] > MOST_CLEAR_ALPHA ? 255 : 0;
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
        frame = gif->matted;
    }
    if (gif->studied++ == 0)
        fx_palette_sample(&gif->palette, frame, whole, MAX(1, stride_for(whole) / 4));
    int area = fx_region_area(moving);
    for (int i = 0; i < moving->count; i++)
        fx_palette_sample(&gif->palette, frame, moving->rects[i], 1 + area / SAMPLES_IN_FRAME);
}

// Evenly in ratio, from what the quality asks for to what a full squeeze does.
static double squeezed(const Gif *gif, double usual, double fullest)
{
    return (usual + 1) * pow((fullest + 1) / (usual + 1), gif->clip->squeeze) - 1;
}

static FxTolerance current_tolerance(const Gif *gif)
{
    FxTolerance usual = levels[gif->clip->quality].tolerance, fullest = levels[3].tolerance;
    // In the first frame every pixel is new, and most will never be drawn again.
    double share = gif->written ? gif->leniency : 0.1;
    return (FxTolerance){
        (int)lround(share * squeezed(gif, usual.smooth, fullest.smooth)),
        gif->written ? (int)lround(share * share * squeezed(gif, usual.edge, fullest.edge)) : 0};
}

// Steers the tolerance so that the clip keeps within its budget. Where the palette alone spends
// that, as on a photo, it may add a little to the palette's own error.
static void adjust_leniency(Gif *gif)
{
    double actual, least;
    fx_canvas_measure(&gif->canvas, gif->written, &actual, &least);
    double budget = squeezed(gif, levels[gif->clip->quality].budget, levels[3].budget);
    budget = MAX(budget, 1.1 * least) + 1e-3;
    gif->overspent = CLAMP(gif->overspent + actual - budget, -8 * budget, 8 * budget);
    double excess = (actual - budget + gif->overspent / 8) / budget;
    gif->leniency = CLAMP(gif->leniency * exp(-CLAMP(excess, -1, 1) / 4), 0.02, 1);
}

// Returns the part of the frame to store.
static FxRect demand_frame(Gif *gif, const FxFrame *frame)
{
    FxRect whole = fx_rect_whole(frame->size), part = {0};
    FxTolerance tolerance = current_tolerance(gif);
    if (gif->clip->transparent) {
        // No pixel can be drawn clear, so each frame is stored whole, and erased after it.
        FxRect changed = fx_clip_part(gif->clip, gif->written);
        lay_on_matte(gif, frame, changed);
        part = fx_canvas_demand(&gif->canvas, gif->matted, fx_rect_union(changed, gif->visible),
                                tolerance);
        if (gif->written == 0)
            gif->visible = part;
    } else if (gif->written == 0) {
        fx_canvas_demand(&gif->canvas, frame, whole, tolerance);
    } else {
        if (gif->written == 1)
            memset(gif->canvas.changed, 0, fx_frame_bytes(frame) / 4);
        for (int i = 0; i < frame->moving->count; i++)
            part = fx_rect_union(
                part, fx_canvas_demand(&gif->canvas, frame, frame->moving->rects[i], tolerance));
    }
    return gif->written == 0 ? whole : part;
}

static void code_image(Gif *gif, FxRect part, GByteArray *output)
{
    if (part.width == 0)
        part = (FxRect){0, 0, 1, 1};
    // A control block, whose delay the muxer fills in, and then the image's descriptor.
    uint8_t head[18] = {0x21, 0xF9, 4, [8] = 0x2C};
    head[3] = (gif->clip->transparent ? ERASE_FRAME : KEEP_FRAME) | HAS_BLANK;
    const int fields[] = {part.x, part.y, part.width, part.height};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        AV_WL16(head + 9 + 2 * i, fields[i]);
    g_byte_array_append(output, head, sizeof head);
    fx_gif_code(&gif->canvas, part, symbol_bits(gif), output);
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
        header[11] = !gif->clip->transparent;       // the background's entry
        memcpy(header + 13, &gif->clip->matte, 3);
        for (size_t i = 1; i < (size_t)gif->palette.count; i++)
            AV_WL24(header + 13 + 3 * i, gif->palette.colors[i]);
        int size = 13 + (3 << symbol_bits(gif));
        if (av_grow_packet(packet, size) < 0)
            return fx_fail(error, "out of memory");
        memmove(packet->data + size, packet->data, packet->size - size);
        memcpy(packet->data, header, size);
    } else if (gif->return_image && packet->pts % gif->clip->frames == 0) {
        av_shrink_packet(packet, 0);
        if (av_grow_packet(packet, (int)gif->return_image->len) < 0)
            return fx_fail(error, "out of memory");
        memcpy(packet->data, gif->return_image->data, packet->size);
    }
    return fx_muxer_put(&gif->muxer, packet, error);
}

static bool open_gif(void *state, const FxClip *clip, GPtrArray *sinks, GError **error)
{
    Gif *gif = state;
    gif->clip = clip;
    gif->reel = (FxReel){clip, put_frame, .data = gif};
    fx_palette_init(&gif->palette, clip->surprises);
    fx_canvas_init(&gif->canvas, clip->size, &gif->palette, clip->transparent);
    gif->matted = clip->transparent ? fx_frame_create(clip->size) : NULL;
    gif->leniency = 0.5;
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
    enum { MOST_COLORS = 255, FEWEST_COLORS = 63 };
    if (gif->written == 0 &&
        !fx_palette_build(&gif->palette, (int)lround(squeezed(gif, MOST_COLORS, FEWEST_COLORS)),
                          levels[gif->clip->quality].refinements, error))
        return false;
    g_autoptr(GByteArray) image = g_byte_array_new();
    code_image(gif, demand_frame(gif, frame), image);
    adjust_leniency(gif);
    if (gif->written == 0 && gif->clip->plays > 1 && !gif->clip->transparent)
        gif->first_shown = g_memdup2(gif->canvas.shown, fx_frame_bytes(frame) / 4);
    return fx_reel_add_bytes(&gif->reel, gif->written++, image->data, image->len, error);
}

static bool finish_gif(void *state, GError **error)
{
    Gif *gif = state;
    if (gif->first_shown) {
        gif->return_image = g_byte_array_new();
        code_image(gif, fx_canvas_demand_entries(&gif->canvas, gif->first_shown),
                   gif->return_image);
    }
    return fx_reel_finish(&gif->reel, error) && fx_muxer_finish(&gif->muxer, error);
}

static void clear_gif(void *state)
{
    Gif *gif = state;
    fx_reel_clear(&gif->reel);
    if (gif->muxer.running) // only finishing frees the packet that this muxer holds back
        fx_muxer_finish(&gif->muxer, NULL);
    fx_muxer_clear(&gif->muxer);
    fx_palette_clear(&gif->palette);
    fx_canvas_clear(&gif->canvas);
    fx_frame_destroy(gif->matted);
    g_free(gif->first_shown);
    g_clear_pointer(&gif->return_image, g_byte_array_unref);
}

const FxWriter fx_writer_gif = {sizeof(Gif), open_gif, study_gif, write_gif, finish_gif, clear_gif};
