#include "render/picture_layer.h"

#include "render/program.h"
#include "scene/picture_layer.h"

#include <math.h>

static FxRect intersect(FxRect a, FxRect b)
{
    int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    int width = MIN(a.x + a.width, b.x + b.width) - x;
    int height = MIN(a.y + a.height, b.y + b.height) - y;
    return width > 0 && height > 0 ? (FxRect){x, y, width, height} : (FxRect){0};
}

static FxRect snap(FxBox box)
{
    int x = (int)lround(box.x), y = (int)lround(box.y);
    return (FxRect){x, y, MAX(1, (int)lround(box.x + box.width) - x),
                    MAX(1, (int)lround(box.y + box.height) - y)};
}

static FxRect rotated_bounds(FxRect box, double degrees)
{
    if (degrees == 0)
        return box;
    double c = fabs(cos(degrees * G_PI / 180)), s = fabs(sin(degrees * G_PI / 180));
    double width = c * box.width + s * box.height + 4, height = s * box.width + c * box.height + 4;
    return snap(
        (FxBox){box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height});
}

bool fx_picture_layer_init(FxPictureLayer *picture, FxContext *context, const FxJob *job,
                           const FxLayer *layer, const FxPass *pass, GError **error)
{
    picture->layer = layer;
    picture->box = snap(fx_layer_box(job, layer, pass));
    picture->bounds =
        intersect(rotated_bounds(picture->box, layer->rotation), fx_rect_whole(pass->size));
    picture->program = fx_program_get(context, fx_program_text("picture"), error);
    if (!picture->program)
        return false;
    if (layer->effect)
        return true;

    FxSize size = {picture->box.width, picture->box.height};
    g_autoptr(FxFrame) pixels =
        layer->text
            ? fx_text_draw(layer->text, size, 0, 0, size.width, size.height)
            : fx_image_draw_part(layer->image, size, layer->fit, fx_rect_whole(size), error);
    return pixels && fx_surface_init(&picture->still, size, GL_RGBA8, pixels->pixels, error);
}

void fx_picture_layer_clear(FxPictureLayer *picture)
{
    fx_surface_clear(&picture->still);
}

void fx_picture_layer_draw(const FxPictureLayer *picture, GLuint texture, const FxRegion *region)
{
    GLuint program = picture->program;
    FxRect box = picture->box;
    double angle = picture->layer->rotation * G_PI / 180;
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "centre"), (float)(box.x + box.width / 2.0),
                (float)(box.y + box.height / 2.0));
    glUniform2f(glGetUniformLocation(program, "size"), (float)box.width, (float)box.height);
    glUniform2f(glGetUniformLocation(program, "axis"), (float)cos(angle), (float)sin(angle));
    glUniform1f(glGetUniformLocation(program, "opacity"), (float)picture->layer->opacity);
    FxColor tint = fx_layer_tint(picture->layer);
    glUniform4f(glGetUniformLocation(program, "tint"), tint.r, tint.g, tint.b, tint.a);

    // Filtering against a clear border smooths the edges of a rotated picture.
    glBindTexture(GL_TEXTURE_2D, texture);
    GLint filter = angle == 0 ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
    for (int i = 0; i < region->count; i++) {
        FxRect part = intersect(region->rects[i], picture->bounds);
        if (part.width > 0)
            fx_surface_shade_rect(part);
    }
}
