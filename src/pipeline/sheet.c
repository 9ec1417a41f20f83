// The kind of output that is a contact sheet. Its moments are drawn at the job's own size and then
// scaled, since a shader may draw something else at another size.
#include "picture/fit.h"
#include "pipeline/budget.h"
#include "pipeline/grid.h"
#include "pipeline/loop.h"
#include "pipeline/pass.h"
#include "render/renderer.h"
#include "scene/timeline.h"

#include <math.h>
#include <string.h>

// The pictures share this area, unless that would leave each less than the second.
static const double shared_area = 12 * 640 * 360, least_area = 320 * 180;
static const double best_aspect = 1.5; // of the sheet
enum { SHORTEST_SIDE = 32, CHECK_SIDE = 8 };

static const FxColor paper = {.r = 0x24, .g = 0x28, .b = 0x30, .a = 255};
static const FxColor outline = {.r = 0x4a, .g = 0x50, .b = 0x5c, .a = 255};
static const FxColor ink = {.r = 0xe8, .g = 0xec, .b = 0xf2, .a = 255};

static FxGrid size_cells(const FxJob *job, double scale)
{
    FxSize picture = {.width = MAX(1, (int)lround(job->pass.size.width * scale)),
                      .height = MAX(1, (int)lround(job->pass.size.height * scale))};
    int line = CLAMP(MAX(picture.width, picture.height) / 20, 18, 44);
    int label_width = line * (job->has_steps ? 7 : 4);
    return (FxGrid){.count = job->delivery.sheet,
                    .picture = picture,
                    .label = {.width = MAX(picture.width, label_width), .height = line},
                    .margin = line / 3};
}

// Prefers the shape of a screen and a full last row. Is false if no arrangement fits.
static bool choose_columns(FxGrid *grid, FxSize room)
{
    double least_cost = INFINITY;
    FxGrid tried = *grid;
    for (tried.columns = 1; tried.columns <= tried.count; tried.columns++) {
        FxSize size = fx_grid_size(&tried);
        int empty = (tried.columns - tried.count % tried.columns) % tried.columns;
        double cost = fabs(log(size.width / best_aspect / size.height)) + 2.5 * empty / tried.count;
        if (size.width <= room.width && size.height <= room.height && cost < least_cost) {
            least_cost = cost;
            *grid = tried;
        }
    }
    return isfinite(least_cost);
}

static bool lay_out(const FxJob *job, FxGrid *grid, GError **error)
{
    FxSize frame = job->pass.size, room = job->delivery.max_dimensions;
    if (!room.width)
        room = (FxSize){.width = FX_MAX_SIDE, .height = FX_MAX_SIDE};
    double area = MAX(shared_area / job->delivery.sheet, least_area);
    double scale = MIN(1, sqrt(area / frame.width / frame.height));
    do {
        *grid = size_cells(job, scale);
        if (choose_columns(grid, room))
            return true;
        scale *= 0.97;
    } while (MAX(frame.width, frame.height) * scale >= SHORTEST_SIDE);
    return fx_refuse(error, "a sheet of %d moments cannot be read within %dx%d; ask for fewer",
                     job->delivery.sheet, room.width, room.height);
}

static bool plan_sheet(FxPlan *plan, FxOutput *output, GError **error)
{
    const FxJob *job = plan->job;
    if (job->delivery.sheet > job->pass.frames)
        return fx_refuse(error, "--sheet: %d moments are more than the loop's %d frames",
                         job->delivery.sheet, job->pass.frames);
    FxGrid grid;
    if (!fx_loop_choose_encoding(output, &job->delivery, error) || !lay_out(job, &grid, error))
        return fx_blame(error, output->path);
    output->clip.size = fx_grid_size(&grid);
    output->clip.frames = 1;
    output->clip.transparent = false;
    return true;
}

// A loop's end is its start again, but what plays once has an end of its own to show.
static int frame_of_cell(const FxJob *job, int cell)
{
    int gaps = MAX(1, job->delivery.sheet - job->once);
    return (int)lround((double)cell * (job->pass.frames - job->once) / gaps);
}

static char *describe_frame(const FxJob *job, int frame)
{
    double rate = av_q2d(job->pass.rate);
    GString *words = g_string_new(NULL);
    g_string_printf(words, "%.*f s", rate > 100 ? 3 : 2, job->start + frame / rate);
    if (job->has_steps) {
        bool is_moving;
        const FxStep *step = fx_time_step(job, frame, &is_moving);
        g_string_append_printf(words, " · %sstep %d", is_moving ? "to " : "", step->number);
    }
    return g_string_free(words, FALSE);
}

static void fill(FxFrame *sheet, FxRect rect, FxColor color)
{
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            memcpy(fx_frame_at(sheet, x, y), &color, sizeof color);
}

// Its greys are middling, so that both light and dark marks show on it.
static void fill_with_checks(FxFrame *sheet, FxRect rect)
{
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++)
            memset(fx_frame_at(sheet, rect.x + x, rect.y + y),
                   (x / CHECK_SIDE + y / CHECK_SIDE) % 2 ? 0x78 : 0x68, 3);
}

// `picture` has premultiplied alpha.
static void lay_over(FxFrame *sheet, FxRect rect, const FxFrame *picture)
{
    for (int y = 0; y < rect.height; y++) {
        uint8_t *under = fx_frame_at(sheet, rect.x, rect.y + y);
        const uint8_t *over = fx_frame_at(picture, 0, y);
        for (int i = 0; i < 4 * rect.width; i++)
            under[i] = over[i] + (under[i] * (255 - over[i | 3]) + 127) / 255;
    }
}

static bool put_label(FxFrame *sheet, FxRect rect, const char *words, GError **error)
{
    FxTextParams params = {.text = words,
                           .font = FX_DEFAULT_FONT,
                           .weight = 500,
                           .align = FX_ALIGN_CENTRE,
                           .color = ink,
                           .width = rect.width,
                           .height = rect.height,
                           .font_size = 0.7 * rect.height,
                           .tabular = true};
    g_autoptr(FxText) text = fx_text_create(&params, error);
    if (!text)
        return false;
    FxSize size = {.width = rect.width, .height = rect.height};
    g_autoptr(FxFrame) label = fx_text_draw(text, size, 0, 0, rect.width, rect.height);
    lay_over(sheet, rect, label);
    return true;
}

static bool put_picture(FxFrame *sheet, FxRect rect, const FxFrame *frame, FxColor matte,
                        GError **error)
{
    FxSize size = {.width = rect.width, .height = rect.height};
    g_autoptr(FxFrame) picture =
        fx_fit_draw(frame, fx_fit_find(frame->size, size, FX_FIT_STRETCH), size, error);
    if (!picture)
        return false;
    FxRect border = {
        .x = rect.x - 1, .y = rect.y - 1, .width = rect.width + 2, .height = rect.height + 2};
    fill(sheet, border, outline);
    if (matte.a)
        fill(sheet, rect, matte);
    else
        fill_with_checks(sheet, rect);
    lay_over(sheet, rect, picture);
    return true;
}

static bool draw_cells(FxPlan *plan, FxContext *context, FxFrame *sheet, GError **error)
{
    const FxJob *job = plan->job;
    FxGrid grid;
    if (!lay_out(job, &grid, error))
        return false;
    FxRendererParams params = {
        .job = job, .pass = job->pass, .is_loop = true, .notes = plan->notes};
    g_autoptr(FxRenderer) renderer = fx_renderer_create(context, &params, error);
    for (int cell = 0; cell < grid.count; cell++) {
        int index = frame_of_cell(job, cell);
        const FxFrame *frame = renderer ? fx_renderer_draw(renderer, index, true, error) : NULL;
        plan->drawing_failed = frame == NULL;
        g_autofree char *words = describe_frame(job, index);
        if (!frame ||
            !put_picture(sheet, fx_grid_picture(&grid, cell), frame, job->delivery.matte, error) ||
            !put_label(sheet, fx_grid_label(&grid, cell), words, error))
            return false;
        if (plan->options.progress)
            plan->options.progress(cell + 1, grid.count);
    }
    return true;
}

static bool write_sheet(FxPlan *plan, FxContext *context, FxOutput *output, GError **error)
{
    gint64 clock = g_get_monotonic_time();
    g_autoptr(FxFrame) sheet = fx_frame_create(output->clip.size);
    fill(sheet, fx_rect_whole(sheet->size), paper);
    if (!draw_cells(plan, context, sheet, error))
        return false;
    plan->drawing_seconds += fx_lap(&clock);
    bool written = fx_output_write_still(output, sheet, error);
    output->writing_seconds += fx_lap(&clock);
    return written;
}

const FxKind fx_kind_sheet = {.plan = plan_sheet,
                              .write = write_sheet,
                              .finish = fx_budget_fit,
                              .options = "sheet quality max-size max-dimensions"};
