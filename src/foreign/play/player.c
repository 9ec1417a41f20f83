#include "foreign/play/player.h"

#include "gl/guard.h"

#include <math.h>

typedef struct {
    FxSurface latest, spare; // without feedback there is no spare
    bool mipmapped;
} Buffer;

struct FxPlayer {
    FxContext *context;
    FxStaging staging;
    const FxForeign *foreign;
    FxStageProgram programs[FX_MAX_BUFFERS + 1];
    Buffer buffers[FX_MAX_BUFFERS];
    double first; // the position of the shader's frame 0: a whole number, at most 0
    double held;  // the position that the buffers hold; infinite for none
};

static bool create_buffers(FxPlayer *player, GError **error)
{
    const FxForeign *foreign = player->foreign;
    GLenum format = foreign->byte_buffers ? GL_RGBA8 : GL_RGBA32F;
    for (int i = 0; i < foreign->buffer_count; i++) {
        Buffer *buffer = &player->buffers[i];
        FxSize size = fx_staging_stage_size(&player->staging, i);
        if (!fx_surface_init(&buffer->latest, size, format, NULL, error))
            return false;
        if (foreign->has_feedback && !fx_surface_init(&buffer->spare, size, format, NULL, error))
            return false;
    }
    for (int i = 0; i <= foreign->buffer_count; i++) {
        const FxStage *stage = &foreign->stages[i];
        for (const FxInput *input = stage->inputs; input < stage->inputs + stage->input_count;
             input++)
            if (input->sampler && input->buffer >= 0 && input->filter == FX_FILTER_MIPMAP)
                player->buffers[input->buffer].mipmapped = true;
    }
    return true;
}

static bool check_limits(const FxPlayer *player, GError **error)
{
    const char *name = player->staging.layer->effect->name;
    for (int i = 0; i < player->foreign->buffer_count; i++) {
        FxSize size = fx_staging_stage_size(&player->staging, i);
        if (MAX(size.width, size.height) > FX_MAX_SIDE)
            return fx_refuse(
                error, "%sa buffer of '%s' would be %dx%d, past the limit of %d pixels a side",
                player->staging.density > 1 ? "with this --supersample, " : "", name, size.width,
                size.height, FX_MAX_SIDE);
    }
    if (player->foreign->has_feedback && -player->first > FX_MAX_FRAMES)
        return fx_refuse(error,
                         "'%s' has feedback, so all %.0f frames before --time would be drawn, "
                         "which is past the limit of %d",
                         name, -player->first, FX_MAX_FRAMES);
    return true;
}

// Positions are sums of fractions, and may fall just short of a whole number.
static double whole_frames(double position)
{
    return floor(position + 1e-6);
}

FxPlayer *fx_player_create(FxContext *context, const FxStaging *staging, GError **error)
{
    g_autoptr(FxPlayer) player = g_new0(FxPlayer, 1);
    player->context = context;
    player->staging = *staging;
    player->foreign = staging->layer->effect->foreign;
    player->first = -whole_frames(fx_time_clock_start(staging->job) * av_q2d(staging->pass->rate));
    player->held = INFINITY;
    if (!check_limits(player, error) || !create_buffers(player, error))
        return NULL;
    return g_steal_pointer(&player);
}

void fx_player_destroy(FxPlayer *player)
{
    if (!player)
        return;
    for (int i = 0; i <= player->foreign->buffer_count; i++)
        fx_stage_program_clear(&player->programs[i]);
    for (int i = 0; i < player->foreign->buffer_count; i++) {
        fx_surface_release(&player->buffers[i].latest);
        fx_surface_release(&player->buffers[i].spare);
    }
    g_free(player);
}

// `grid` is as in shaders/runtime/stage.glsl.
static bool draw_stage(FxPlayer *player, int stage, const FxFraming *framing, double position,
                       const float grid[4], const FxSurface *target, GError **error)
{
    GLuint textures[FX_MAX_BUFFERS] = {0};
    for (int i = 0; i < player->foreign->buffer_count; i++)
        textures[i] = player->buffers[i].latest.texture;
    const FxStaging *staging = &player->staging;
    FxStageProgram *compiled = &player->programs[stage];
    if (!fx_stage_program_use(compiled, player->context, staging, stage, framing, textures, error))
        return false;
    glUniform4fv(glGetUniformLocation(compiled->program, "fxhost_given_grid"), 1, grid);
    glUniform2f(glGetUniformLocation(compiled->program, "fxhost_given_clock"),
                (float)(fx_time_clock_start(staging->job) + position / av_q2d(staging->pass->rate)),
                (float)(whole_frames(position) - player->first));

    fx_surface_bind(target);
    FxRect all = fx_rect_whole(target->size);
    return fx_guard_shade(&FX_REGION_OF(all), compiled->guarded, staging->layer->effect->name,
                          error);
}

static void refresh_mipmaps(const Buffer *buffer)
{
    if (!buffer->mipmapped)
        return;
    glBindTexture(GL_TEXTURE_2D, buffer->latest.texture);
    glGenerateMipmap(GL_TEXTURE_2D);
}

static bool draw_buffers(FxPlayer *player, const FxFraming *framing, double position,
                         GError **error)
{
    static const float bottom_row_first[4] = {1, 1, 0, 0};
    player->held = position;
    for (int i = 0; i < player->foreign->buffer_count; i++) {
        Buffer *buffer = &player->buffers[i];
        FxSurface target = buffer->spare.texture ? buffer->spare : buffer->latest;
        if (!draw_stage(player, i, framing, position, bottom_row_first, &target, error))
            return false;
        if (buffer->spare.texture)
            buffer->spare = buffer->latest;
        buffer->latest = target;
        refresh_mipmaps(buffer);
    }
    return true;
}

static void rewind_buffers(FxPlayer *player)
{
    static const float zero[4] = {0};
    for (int i = 0; i < player->foreign->buffer_count; i++) {
        fx_surface_bind(&player->buffers[i].latest);
        glClearBufferfv(GL_COLOR, 0, zero);
        fx_surface_bind(&player->buffers[i].spare);
        glClearBufferfv(GL_COLOR, 0, zero);
        refresh_mipmaps(&player->buffers[i]);
    }
    player->held = player->first - 1;
}

// Each step of a simulation has the values that the layer had then, whatever it has now.
static bool step_buffers(FxPlayer *player, GError **error)
{
    const FxStaging *staging = &player->staging;
    double position = player->held + 1;
    FxPose poses[FX_MOST_POSES];
    FxMoment then = {.frame = (int)position,
                     .shutter = -fx_time_frames_skipped(staging->job, staging->pass)};
    int count = fx_time_poses(staging->job, staging->index, staging->pass, &then, poses);
    FxFraming framing = {.layer = poses[count > 1 && poses[1].weight > poses[0].weight].layer};
    bool drawn = draw_buffers(player, &framing, position, error);
    for (int i = 0; i < count; i++)
        fx_pose_clear(&poses[i]);
    return drawn;
}

static bool seek(FxPlayer *player, const FxFraming *framing, double position, GError **error)
{
    if (!player->foreign->has_feedback) {
        bool is_current = player->held == position && !player->staging.job->has_steps;
        return is_current || draw_buffers(player, framing, position, error);
    }
    if (player->held > whole_frames(position))
        rewind_buffers(player);
    while (player->held < whole_frames(position))
        if (!step_buffers(player, error))
            return false;
    return true;
}

bool fx_player_draw(FxPlayer *player, FxShot shot, const FxSurface *target, GError **error)
{
    double position =
        player->foreign->has_feedback ? MAX(shot.position, player->first) : shot.position;
    glDisable(GL_BLEND);
    if (!seek(player, shot.framing, position, error))
        return false;

    // Whatever the stride, the first pixel drawn is the top left one.
    double density = player->staging.density, lag = (shot.stride - 1) / 2.0;
    FxBox window = shot.framing->window;
    double across = shot.stride > 1 ? 1 : window.width / target->size.width;
    double down = shot.stride > 1 ? 1 : window.height / target->size.height;
    const float grid[4] = {
        (float)(density * shot.stride * across), (float)(-density * shot.stride * down),
        (float)(density * (window.x + (shot.dx - lag) * across)),
        (float)(density * (shot.framing->height - window.y - (shot.dy - lag) * down))};
    if (shot.weight < 1) {
        glEnable(GL_BLEND);
        glBlendColor(0, 0, 0, shot.weight);
        glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    }
    bool drawn = draw_stage(player, player->foreign->buffer_count, shot.framing, position, grid,
                            target, error);
    glDisable(GL_BLEND);
    return drawn;
}

void fx_player_catch_up(FxPlayer *player, const FxPlayer *other)
{
    if (!player->foreign->has_feedback)
        return;
    for (int i = 0; i < player->foreign->buffer_count; i++) {
        FxRect all = fx_rect_whole(player->buffers[i].latest.size);
        FxRegion everywhere = FX_REGION_OF(all);
        fx_surface_copy(&other->buffers[i].latest, &player->buffers[i].latest, &everywhere);
        fx_surface_copy(&other->buffers[i].spare, &player->buffers[i].spare, &everywhere);
        refresh_mipmaps(&player->buffers[i]);
    }
    player->held = other->held;
}
