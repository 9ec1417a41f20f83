#include "render/placement.h"

#include "gl/program.h"

#include <math.h>

enum { SOFT_EDGE = 2 }; // pixels that filtering can reach beyond a box

// `part` with its centre turned about that of `whole`.
static FxBox carry_round(FxBox part, FxBox whole, double degrees)
{
    double angle = degrees * G_PI / 180;
    double x = part.x + (part.width - whole.width) / 2 - whole.x;
    double y = part.y + (part.height - whole.height) / 2 - whole.y;
    part.x += x * cos(angle) - y * sin(angle) - x;
    part.y += x * sin(angle) + y * cos(angle) - y;
    return part;
}

// The whole pixels round `part` once it is turned about the centre of `whole`, within `limits`.
static FxRect turned_bounds(FxBox part, FxBox whole, double degrees, int margin, FxSize limits)
{
    FxBox box = fx_box_turned_bounds(carry_round(part, whole, degrees), degrees);
    return fx_box_pixels(box, margin, limits);
}

FxRect fx_box_visible_part(FxBox box, double rotation, FxSize frame)
{
    FxBox seen = {-box.x, -box.y, frame.width, frame.height}, whole = {0, 0, box.width, box.height};
    return turned_bounds(seen, whole, -rotation, SOFT_EDGE,
                         (FxSize){(int)ceil(box.width), (int)ceil(box.height)});
}

FxRegion fx_placement_cover(const FxPlacement *placement, FxSize frame)
{
    if (placement->opacity == 0 || placement->window.width == 0)
        return (FxRegion){0};
    return fx_region_create(turned_bounds(placement->window, placement->box, placement->rotation,
                                          placement->filtered ? SOFT_EDGE : 0, frame));
}

void fx_placement_to_texture(const FxPlacement *placement, float matrix[6])
{
    FxBox box = carry_round(placement->window, placement->box, placement->rotation);
    FxPoint centre = fx_box_centre(box);
    double cosine = cos(placement->rotation * G_PI / 180),
           sine = sin(placement->rotation * G_PI / 180);
    const double columns[] = {cosine / box.width,
                              -sine / box.height,
                              sine / box.width,
                              cosine / box.height,
                              0.5 - (centre.x * cosine + centre.y * sine) / box.width,
                              0.5 - (centre.y * cosine - centre.x * sine) / box.height};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        matrix[i] = (float)columns[i];
}

// Filtering against a clear border smooths the picture's edges.
void fx_placement_bind(const FxPlacement *placement, GLuint texture)
{
    GLint filter = placement->filtered ? GL_LINEAR : GL_NEAREST;
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
}

bool fx_placement_draw(const FxPlacement *placement, FxContext *context, GLuint texture,
                       const FxRegion *region, const FxTarget *target, GError **error)
{
    g_autofree char *glsl = g_strdup_printf("#define FX_FILTERED %d\n%s", placement->filtered,
                                            fx_program_text("picture"));
    GLuint program = fx_program_get(context, glsl, error);
    if (!program)
        return false;
    FxBox box = carry_round(placement->window, placement->box, placement->rotation);
    double angle = placement->rotation * G_PI / 180;
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "centre"), (float)(box.x + box.width / 2),
                (float)(box.y + box.height / 2));
    glUniform2f(glGetUniformLocation(program, "size"), (float)box.width, (float)box.height);
    glUniform2f(glGetUniformLocation(program, "axis"), (float)cos(angle), (float)sin(angle));
    glUniform1f(glGetUniformLocation(program, "opacity"), (float)placement->opacity);
    FxColor tint = placement->tint;
    glUniform4f(glGetUniformLocation(program, "tint"), tint.r, tint.g, tint.b, tint.a);

    fx_placement_bind(placement, texture);
    fx_target_bind(target);
    fx_surface_shade(region);
    return true;
}
