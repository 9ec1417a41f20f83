// MP4, WebM, MOV and MKV: convert what moved, encode, and mux.
#include "video/writer.h"

#include "output/encoder.h"
#include "output/muxer.h"
#include "video/codec.h"
#include "video/hold.h"
#include "video/level.h"
#include "video/yuv.h"

#include <libavutil/intreadwrite.h>

enum { SECONDS_BETWEEN_KEY_FRAMES = 20 };

typedef struct {
    const FxClip *clip;
    const FxCodec *codec;
    AVCodecContext *encoder;
    FxLevelMeter level;
    AVFrame *picture; // kept from frame to frame
    int taken;
    FxColor fill;
    FxMuxer muxer;
    FxHold hold;
    FxReplay replay;
} Video;

// A play must not end on a key frame: the next starts with one, and H.264 would number the two
// alike.
static int key_frame_interval(const FxClip *clip)
{
    int interval = MAX(2, (int)(SECONDS_BETWEEN_KEY_FRAMES * av_q2d(clip->rate)));
    while (clip->frames > 1 && (clip->frames - 1) % interval == 0)
        interval++;
    return interval;
}

static bool create_encoder(Video *video, GError **error)
{
    const FxClip *clip = video->clip;
    const FxCodec *codec = video->codec;
    AVCodecContext *encoder = video->encoder =
        fx_encoder_create(codec->encoder, fx_codec_pad(codec, clip->size),
                          clip->transparent ? codec->with_alpha : codec->opaque, error);
    if (!encoder)
        return false;
    encoder->time_base = av_inv_q(clip->rate);
    encoder->framerate = clip->rate;
    encoder->gop_size = codec->lossy_steps ? key_frame_interval(clip) : 1;
    encoder->thread_count = 0;
    if (encoder->codec_id == AV_CODEC_ID_FFV1 && MIN(encoder->width, encoder->height) < FX_TILE)
        encoder->level = 1; // later levels cut the picture into slices both ways
    if (video->muxer.container->oformat->flags & AVFMT_GLOBALHEADER)
        encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;

    // The transfer is sRGB's: tagged as BT.709, it would shift the gamma on Apple's players.
    bool rgb = codec->opaque == AV_PIX_FMT_0RGB32;
    encoder->color_primaries = AVCOL_PRI_BT709;
    encoder->color_trc = AVCOL_TRC_IEC61966_2_1;
    encoder->colorspace = rgb ? AVCOL_SPC_RGB : AVCOL_SPC_BT709;
    encoder->color_range = rgb ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    if (codec->opaque == AV_PIX_FMT_YUV420P)
        encoder->chroma_sample_location = AVCHROMA_LOC_CENTER;
    video->hold = (FxHold){.encoder = encoder, .replay = &video->replay};
    video->picture = fx_encoder_create_picture(encoder, error);
    return video->picture != NULL;
}

static bool put_packet(void *state, AVPacket *packet, GError **error)
{
    enum { PRORES_TRANSFER = 23 }; // in a frame's header, where the encoder knows no code for sRGB
    Video *video = state;
    if (video->encoder->codec_id == AV_CODEC_ID_PRORES && packet->size > PRORES_TRANSFER)
        packet->data[PRORES_TRANSFER] = video->encoder->color_trc;
    fx_level_meter_add(&video->level, packet->size);
    return fx_muxer_put(&video->muxer, packet, error);
}

static bool open_video(void *state, const FxClip *clip, GPtrArray *sinks, GError **error)
{
    Video *video = state;
    video->clip = clip;
    video->replay = (FxReplay){.clip = clip, .put = put_packet, .data = video};
    video->codec = fx_codec_of(clip);
    return fx_muxer_init(&video->muxer, clip, sinks, error) && create_encoder(video, error);
}

static bool start(Video *video, const FxFrame *second, GError **error)
{
    const FxClip *clip = video->clip;
    g_autofree char *settings = fx_codec_options(clip, second);
    if (!fx_encoder_open(video->encoder, settings, clip->notes, error))
        return false;

    AVCodecParameters *parameters = video->muxer.stream->codecpar;
    avcodec_parameters_from_context(parameters, video->encoder);
    video->muxer.stream->sample_aspect_ratio = video->encoder->sample_aspect_ratio;
    video->level = fx_level_meter_create(video->encoder);
    av_dict_set(&video->muxer.container->metadata, "comment", clip->stamp, 0);
    if (!g_str_equal(clip->container, "mp4") && !g_str_equal(clip->container, "mov")) {
        parameters->codec_tag = 0;
        // The stamp and the level are filled in afterwards, which Matroska's checksums would
        // forbid.
        return fx_muxer_start(&video->muxer, "write_crc32=0", error);
    }
    if (video->codec->tag)
        parameters->codec_tag = AV_RL32(video->codec->tag);
    // Negative offsets spare B-frames an edit list, and this time scale makes the duration exact.
    g_autofree char *options =
        g_strdup_printf("movflags=+faststart+write_colr+negative_cts_offsets movie_timescale=%d",
                        clip->rate.num * (clip->rate.num < 1000 ? 1000 : 1));
    return fx_muxer_start(&video->muxer, options, error);
}

static bool send_picture(Video *video, GError **error)
{
    bool sent = fx_encoder_send(video->encoder, video->picture, fx_hold_put, &video->hold, error);
    video->picture->pts = ++video->hold.sent;
    return sent;
}

static bool end_hold(Video *video, GError **error)
{
    for (; video->hold.withheld > 0; video->hold.withheld--)
        if (!send_picture(video, error))
            return false;
    return true;
}

// The first frame waits for the second, which shows what moves and so decides the settings.
static bool write_video(void *state, const FxFrame *frame, GError **error)
{
    Video *video = state;
    int index = video->taken++;
    if (index == 1 && !(start(video, frame, error) && send_picture(video, error)))
        return false;
    // A hold moves the key frames after it, perhaps to the end of a play.
    bool may_hold = video->clip->plays == 1 || video->clip->frames <= video->encoder->gop_size;
    if (frame->damage.count == 0 && may_hold && fx_hold_has_begun(&video->hold))
        return fx_hold_extend(&video->hold, error);
    if (!end_hold(video, error))
        return false;
    if (frame->damage.count > 0)
        video->hold.last_change = video->hold.sent;
    // B-frames would flicker between two ways of coding the same picture.
    video->picture->pict_type = frame->damage.count ? AV_PICTURE_TYPE_NONE : AV_PICTURE_TYPE_P;
    if (av_frame_make_writable(video->picture) < 0)
        return fx_fail(error, "out of memory");
    if (index == 0 && video->clip->transparent)
        video->fill = fx_frame_mean_color(frame);
    for (int i = 0; i < frame->damage.count; i++)
        fx_yuv_convert(frame, frame->damage.rects[i], video->fill, video->picture);
    return index == 0 || send_picture(video, error);
}

static bool finish_video(void *state, GError **error)
{
    Video *video = state;
    if (video->taken == 1 && !(start(video, NULL, error) && send_picture(video, error)))
        return false;
    return end_hold(video, error) &&
           fx_encoder_send(video->encoder, NULL, fx_hold_put, &video->hold, error) &&
           fx_replay_finish(&video->replay, error) && fx_muxer_finish(&video->muxer, error) &&
           fx_level_correct(&video->level, video->encoder, video->muxer.sink, error);
}

static void clear_video(void *state)
{
    Video *video = state;
    avcodec_free_context(&video->encoder);
    av_frame_free(&video->picture);
    fx_hold_clear(&video->hold);
    fx_replay_clear(&video->replay);
    fx_muxer_clear(&video->muxer);
}

const FxWriter fx_writer_video = {.state_size = sizeof(Video),
                                  .open = open_video,
                                  .write = write_video,
                                  .finish = finish_video,
                                  .clear = clear_video};
