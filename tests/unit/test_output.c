// Each fast routine against a plain twin.
#include "unit.h"

#include "gif/blocks.h"
#include "gif/coder.h"
#include "manifest/fingerprint.h"
#include "video/yuv.h"

#include <libavcodec/avcodec.h>
#include <libavutil/intreadwrite.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

static FxFrame *random_frame(int widest, int highest)
{
    FxFrame *frame = fx_frame_create((FxSize){1 + random_up_to(widest), 1 + random_up_to(highest)});
    for (size_t i = 0; i < fx_frame_bytes(frame); i++)
        frame->pixels[i] = i % 4 == 3 ? 255 : random_up_to(255);
    return frame;
}

static void plain_bt709(const FxFrame *frame, int x, int y, double yuv[3])
{
    const uint8_t *rgb =
        fx_frame_at(frame, MIN(x, frame->size.width - 1), MIN(y, frame->size.height - 1));
    double luma = 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
    yuv[0] = 16 + luma * 219 / 255;
    yuv[1] = 128 + (rgb[2] - luma) / 1.8556 * 224 / 255;
    yuv[2] = 128 + (rgb[0] - luma) / 1.5748 * 224 / 255;
}

static void check_block(const FxFrame *frame, const AVFrame *picture, int x, int y)
{
    double chroma[3] = {0};
    for (int i = 0; i < 4; i++) {
        double yuv[3];
        plain_bt709(frame, x + i % 2, y + i / 2, yuv);
        int luma = picture->data[0][(y + i / 2) * picture->linesize[0] + x + i % 2];
        g_assert_cmpfloat_with_epsilon(luma, yuv[0], 0.51);
        for (int plane = 1; plane < 3; plane++)
            chroma[plane] += yuv[plane] / 4;
    }
    for (int plane = 1; plane < 3; plane++) {
        int sample = picture->data[plane][y / 2 * picture->linesize[plane] + x / 2];
        g_assert_cmpfloat_with_epsilon(sample, chroma[plane], 0.51);
    }
}

static void yuv_in_parts_is_bt709_with_repeated_edges(void)
{
    for (int i = 0; i < 60; i++) {
        g_autoptr(FxFrame) frame = random_frame(90, 40);
        AVFrame *picture = av_frame_alloc();
        picture->format = i % 2 ? AV_PIX_FMT_YUV420P : AV_PIX_FMT_YUVA420P;
        picture->width = (frame->size.width + 1) / 2 * 2 + 2 * random_up_to(3);
        picture->height = (frame->size.height + 1) / 2 * 2 + 2 * random_up_to(3);
        g_assert_cmpint(av_frame_get_buffer(picture, 0), ==, 0);
        for (int y = 0; y < frame->size.height; y += FX_TILE)
            for (int x = 0; x < frame->size.width; x += 3 * FX_TILE)
                fx_yuv_convert(frame,
                               (FxRect){x, y, MIN(3 * FX_TILE, frame->size.width - x),
                                        MIN(FX_TILE, frame->size.height - y)},
                               (FxColor){0}, picture);
        for (int y = 0; y < picture->height; y += 2)
            for (int x = 0; x < picture->width; x += 2)
                check_block(frame, picture, x, y);
        av_frame_free(&picture);
    }
}

static uint64_t documented_hash(uint32_t number, int seed)
{
    const uint8_t bytes[] = {number, number >> 8, number >> 16, number >> 24};
    return XXH3_64bits_withSeed(bytes, 4, seed);
}

static FxFingerprint take_fingerprint(const FxFrame *frame)
{
    g_autoptr(FxFingerprinter) printer = fx_fingerprinter_create(frame->size, false);
    return fx_fingerprinter_take(printer, frame);
}

static void the_signature_is_as_the_manual_says(void)
{
    for (int i = 0; i < 12; i++) {
        g_autoptr(FxFrame) frame = random_frame(3000, 4);
        uint32_t sums[FX_SIGNATURE_SUMS] = {0};
        int detail = 0;
        for (int y = 0; y < frame->size.height; y++) {
            const uint8_t *row = fx_frame_at(frame, 0, y);
            uint64_t r = documented_hash(y, 1);
            for (int at = 0; at < 4 * frame->size.width; at++) {
                bool odd = documented_hash(at + r % 8192, 0) % 2;
                sums[(at + (r >> 32)) % 32] += odd ? row[at] : -row[at];
                detail += at >= 4 && row[at] != row[at - 4];
            }
        }
        FxFingerprint print = take_fingerprint(frame), parsed;
        g_autofree char *text = fx_fingerprint_to_text(&print);
        g_assert_true(fx_fingerprint_parse(text, &parsed));
        g_assert_cmpint(parsed.detail, ==, detail);
        for (int k = 0; k < FX_SIGNATURE_SUMS; k++)
            g_assert_cmpuint(parsed.sums[k], ==, sums[k] % (1 << 24));
    }
}

static void signatures_estimate_the_distance(void)
{
    for (int i = 0; i < 40; i++) {
        g_autoptr(FxFrame) frame = fx_frame_create((FxSize){200, 120});
        memset(frame->pixels, 100, fx_frame_bytes(frame));
        FxFingerprint before = take_fingerprint(frame);
        // An even shift of one channel over a block is what a careless signature cancels out.
        int side = 20 + random_up_to(80), shift = 1 + random_up_to(4);
        for (int at = 0; at < side * side; at++)
            fx_frame_at(frame, i + at % side, at / side)[i % 3] += shift;
        FxFingerprint after = take_fingerprint(frame);
        double ratio = fx_fingerprint_distance(&before, &after) / (side * side * shift * shift);
        g_assert_true(ratio > 0.33 && ratio < 2.2);
    }
}

static FxPalette *fit_palette(const FxFrame *frame)
{
    g_auto(FxEvidence) evidence = fx_evidence_create();
    fx_evidence_add(&evidence, (uint32_t *)frame->pixels, frame->size.width * frame->size.height,
                    1);
    return fx_palette_create(&evidence, (FxPaletteParams){.colors = 255, .refinements = 2}, NULL);
}

static void cached_matches_are_the_nearest(void)
{
    g_autoptr(FxFrame) frame = random_frame(200, 100);
    g_autoptr(FxPalette) palette = fit_palette(frame);
    for (int i = 0; i < 20000; i++) {
        uint32_t color = random_up_to(0xffffff);
        const FxMatch *match = fx_palette_match(palette, color);
        for (int step = 0; step < FX_PALETTE_STEPS; step++) {
            int nearest = INT_MAX;
            for (int k = 1; k < MIN(16 << step, palette->count); k++)
                nearest = MIN(nearest, fx_color_distance(palette->colors[k], color));
            g_assert_cmpint(fx_color_distance(palette->colors[match->nearest[step]], color), ==,
                            nearest);
        }
    }
}

// Plays one image with libavcodec's decoder, whose palette here makes each entry's red its index.
static void play(AVCodecContext *decoder, FxSize size, FxRect part, const GByteArray *data,
                 AVFrame *shown)
{
    uint8_t head[13 + 768 + 18] = "GIF89a....\xF7";
    AV_WL32(head + 6, size.width | size.height << 16);
    for (int i = 0; i < 256; i++)
        head[13 + 3 * i] = i;
    memcpy(head + 13 + 768, (uint8_t[]){0x21, 0xF9, 4, 5, 0, 0, 0, 0, 0x2C}, 9);
    AV_WL32(head + 13 + 768 + 9, part.x | part.y << 16);
    AV_WL32(head + 13 + 768 + 13, part.width | part.height << 16);
    size_t skipped = shown->data[0] ? 13 + 768 : 0;
    AVPacket *packet = av_packet_alloc();
    g_assert_cmpint(av_new_packet(packet, (int)(sizeof head - skipped + data->len)), ==, 0);
    memcpy(mempcpy(packet->data, head + skipped, sizeof head - skipped), data->data, data->len);
    g_assert_cmpint(avcodec_send_packet(decoder, packet), ==, 0);
    g_assert_cmpint(avcodec_receive_frame(decoder, shown), ==, 0);
    av_packet_free(&packet);
}

static void scribble(FxFrame *frame)
{
    for (int runs = random_up_to(3000); runs > 0; runs--) {
        size_t at = random_up_to(frame->size.width * frame->size.height - 1);
        int level = random_up_to(255);
        for (int n = random_up_to(30); n >= 0 && 4 * at < fx_frame_bytes(frame); n--, at++)
            memset(frame->pixels + 4 * at, level, 3);
    }
}

static void a_decoder_shows_what_the_canvas_believes(void)
{
    for (int round = 0; round < 8; round++) {
        g_autoptr(FxFrame) frame = random_frame(400, 200);
        FxRect whole = fx_rect_whole(frame->size);
        scribble(frame);
        g_autoptr(FxPalette) palette = fit_palette(frame);
        FxCanvas canvas;
        fx_canvas_init(&canvas, frame->size, false);
        AVCodecContext *decoder = avcodec_alloc_context3(avcodec_find_decoder(AV_CODEC_ID_GIF));
        g_assert_cmpint(avcodec_open2(decoder, NULL, NULL), ==, 0);
        AVFrame *shown = av_frame_alloc();

        for (int i = 0; i < 5; i++, scribble(frame)) {
            FxMisfit misfit;
            fx_canvas_want(&canvas, (uint32_t *)frame->pixels, &whole, 1);
            FxRect part = fx_canvas_demand(&canvas, palette, canvas.shown,
                                           (FxTolerance){200 * round, 900}, INFINITY, &misfit);
            part = part.width ? part : whole;
            g_autoptr(GByteArray) data = g_byte_array_new();
            fx_gif_code(&canvas, palette, part, data);
            if (i % 2) {
                fx_blocks_mend(&canvas, palette, 2, &part);
                fx_gif_code(&canvas, palette, part, g_byte_array_set_size(data, 0));
            }
            play(decoder, frame->size, part, data, shown);
            for (int at = 0; at < whole.width * whole.height; at++) {
                const uint32_t *row =
                    (uint32_t *)(shown->data[0] + at / whole.width * shown->linesize[0]);
                int entry = (int)(row[at % whole.width] >> 16 & 255);
                g_assert_cmpuint(FX_OPAQUE | palette->colors[entry], ==, canvas.shown[at]);
            }
        }
        av_frame_free(&shown);
        avcodec_free_context(&decoder);
        fx_canvas_clear(&canvas);
    }
}

void add_output_tests(void)
{
    g_test_add_func("/yuv/bt709", yuv_in_parts_is_bt709_with_repeated_edges);
    g_test_add_func("/fingerprint/manual", the_signature_is_as_the_manual_says);
    g_test_add_func("/fingerprint/distance", signatures_estimate_the_distance);
    g_test_add_func("/gif/canvas", a_decoder_shows_what_the_canvas_believes);
    g_test_add_func("/gif/matches", cached_matches_are_the_nearest);
}
