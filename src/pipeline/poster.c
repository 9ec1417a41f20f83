#include "pipeline/poster.h"

#include "stills/writers.h"
#include "video/writer.h"

typedef struct {
    void *video, *poster; // the states of their writers
    FxClip still;
    bool has_poster;
} Both;

static bool open_both(void *state, const FxClip *clip, GPtrArray *sinks, GError **error)
{
    Both *both = state;
    *both = (Both){.video = g_malloc0(fx_writer_video.state_size),
                   .poster = g_malloc0(fx_writer_png.state_size),
                   .still = *clip};
    both->still.encoder = "png";
    both->still.frames = both->still.plays = 1;
    return fx_writer_video.open(both->video, clip, sinks, error) &&
           fx_writer_png.open(both->poster, &both->still, sinks, error);
}

static bool write_both(void *state, const FxFrame *frame, GError **error)
{
    Both *both = state;
    if (!both->has_poster && !fx_writer_png.write(both->poster, frame, error))
        return false;
    both->has_poster = true;
    return fx_writer_video.write(both->video, frame, error);
}

static bool finish_both(void *state, GError **error)
{
    Both *both = state;
    return fx_writer_video.finish(both->video, error) && fx_writer_png.finish(both->poster, error);
}

static void clear_both(void *state)
{
    Both *both = state;
    fx_writer_video.clear(both->video);
    fx_writer_png.clear(both->poster);
    g_free(both->video);
    g_free(both->poster);
}

const FxWriter fx_writer_video_and_poster = {.state_size = sizeof(Both),
                                             .open = open_both,
                                             .write = write_both,
                                             .finish = finish_both,
                                             .clear = clear_both};
