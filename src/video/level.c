#include "video/level.h"

#include "base/file.h"

#include <math.h>
#include <string.h>

typedef struct {
    int code;            // as the stream spells it
    double rate, buffer; // in thousands of bits, a second and in all
    double
        frame_samples; // a frame may have this many bytes for each second that it lasts; 0 for any
} Level;

#define SAMPLES(macroblocks, compression) (384.0 * (macroblocks) / (compression))

// H.264's Table A-1. High profile allows 1.25 times its bits.
static const Level h264_levels[] = {
    {10, 64, 175, SAMPLES(1485, 2)},
    {11, 192, 500, SAMPLES(3000, 2)},
    {12, 384, 1000, SAMPLES(6000, 2)},
    {13, 768, 2000, SAMPLES(11880, 2)},
    {20, 2000, 2000, SAMPLES(11880, 2)},
    {21, 4000, 4000, SAMPLES(19800, 2)},
    {22, 4000, 4000, SAMPLES(20250, 2)},
    {30, 10000, 10000, SAMPLES(40500, 2)},
    {31, 14000, 14000, SAMPLES(108000, 4)},
    {32, 20000, 20000, SAMPLES(216000, 4)},
    {40, 20000, 25000, SAMPLES(245760, 4)},
    {41, 50000, 62500, SAMPLES(245760, 2)},
    {42, 50000, 62500, SAMPLES(522240, 2)},
    {50, 135000, 135000, SAMPLES(589824, 2)},
    {51, 240000, 240000, SAMPLES(983040, 2)},
    {52, 240000, 240000, SAMPLES(2073600, 2)},
    {60, 240000, 240000, SAMPLES(4177920, 2)},
    {61, 480000, 480000, SAMPLES(8355840, 2)},
    {62, INFINITY, INFINITY, 0}, // there is no higher
};

// HEVC's main tier. The last is level 8.5, which has no limits.
static const Level hevc_levels[] = {
    {30, 128, 350, 0},        {60, 1500, 1500, 0},          {63, 3000, 3000, 0},
    {90, 6000, 6000, 0},      {93, 10000, 10000, 0},        {120, 12000, 12000, 0},
    {123, 20000, 20000, 0},   {150, 25000, 25000, 0},       {153, 40000, 40000, 0},
    {156, 60000, 60000, 0},   {180, 60000, 60000, 0},       {183, 120000, 120000, 0},
    {186, 240000, 240000, 0}, {255, INFINITY, INFINITY, 0},
};

// Where a codec's level stands. The extradata is NAL units, and a container's record of it has
// a header of its own just before the first.
typedef struct {
    const Level *levels;
    int count;
    double bits_factor;
    int in_units[2];  // the level's place in each of the first units, without escapes; 0 for none
    int before_units; // how far before the first unit the container's copy is
} Layout;

static const Layout *find_layout(enum AVCodecID codec)
{
    static const Layout h264 = {h264_levels, G_N_ELEMENTS(h264_levels), 1250, {3}, 5};
    static const Layout hevc = {hevc_levels, G_N_ELEMENTS(hevc_levels), 1000, {17, 14}, 16};
    if (codec == AV_CODEC_ID_H264)
        return &h264;
    return codec == AV_CODEC_ID_HEVC ? &hevc : NULL;
}

FxLevelMeter fx_level_meter_create(const AVCodecContext *encoder)
{
    return (FxLevelMeter){.codec = encoder->codec_id, .frame_seconds = av_q2d(encoder->time_base)};
}

void fx_level_meter_add(FxLevelMeter *meter, int bytes)
{
    const Layout *layout = find_layout(meter->codec);
    meter->frames++;
    meter->bits += 8.0 * bytes;
    for (int i = 0; layout && i < layout->count; i++) {
        const Level *level = &layout->levels[i];
        double taken = level->rate * layout->bits_factor * meter->frame_seconds;
        meter->backlog[i] = MAX(meter->backlog[i] - taken, 0) + 8.0 * bytes;
        meter->broken[i] |= meter->backlog[i] > level->buffer * layout->bits_factor;
        meter->broken[i] |=
            level->frame_samples && bytes > level->frame_samples * meter->frame_seconds;
    }
}

// A loop plays on for ever, so no buffer can make up for its mean rate.
static int choose_level(const FxLevelMeter *meter, const Layout *layout, int claimed)
{
    double rate = meter->bits / ((double)meter->frames * meter->frame_seconds);
    int i = 0;
    while (i + 1 < layout->count && (layout->levels[i].code < claimed || meter->broken[i] ||
                                     rate > layout->levels[i].rate * layout->bits_factor))
        i++;
    return layout->levels[i].code;
}

// The length of a unit up to and with the byte at `place`. A 3 after two zeros is an escape.
static size_t escaped_length(const uint8_t *unit, const uint8_t *end, int place)
{
    size_t length = 0;
    for (int counted = 0; counted <= place && unit + length < end; length++)
        counted += !(length >= 2 && memcmp(unit + length - 2, "\0\0\3", 3) == 0);
    return length;
}

bool fx_level_correct(const FxLevelMeter *meter, const AVCodecContext *encoder, FxSink *sink,
                      GError **error)
{
    const Layout *layout = find_layout(meter->codec);
    const uint8_t *unit = encoder->extradata;
    for (int i = 0; layout && i < 2 && layout->in_units[i]; i++) {
        const uint8_t *end = encoder->extradata + encoder->extradata_size;
        unit = unit ? memmem(unit, end - unit, "\0\0\1", 3) : NULL;
        if (!unit)
            return fx_fail(error, "the encoder gave no parameter sets");
        unit += 3;
        size_t length = escaped_length(unit, end, layout->in_units[i]);
        uint8_t claimed = unit[length - 1], level = choose_level(meter, layout, claimed);
        if (level == claimed)
            return true;
        int64_t at = fx_file_find(fx_sink_temporary(sink), unit, length);
        if (at < layout->before_units)
            return fx_fail(error, "cannot find the stream's level in a temporary file");
        if (!fx_sink_overwrite(sink, at + (int64_t)length - 1, &level, 1, error) ||
            (i == 0 && !fx_sink_overwrite(sink, at - layout->before_units, &level, 1, error)))
            return false;
    }
    return true;
}
