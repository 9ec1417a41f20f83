#include "gl/surface.h"

#include "gl/program.h"

bool fx_surface_init(FxSurface *surface, FxSize size, GLenum format, const void *pixels,
                     GError **error)
{
    surface->size = size;
    glGenTextures(1, &surface->texture);
    glBindTexture(GL_TEXTURE_2D, surface->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, size.width, size.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glGenFramebuffers(1, &surface->framebuffer);
    fx_surface_bind(surface);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, surface->texture,
                           0);
    if (glGetError() != GL_NO_ERROR ||
        glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return fx_fail(error, "the renderer has no room for a picture of %dx%d", size.width,
                       size.height);
    return true;
}

void fx_surface_release(FxSurface *surface)
{
    glDeleteFramebuffers(1, &surface->framebuffer);
    glDeleteTextures(1, &surface->texture);
    *surface = (FxSurface){0};
}

bool fx_surface_load(FxSurface *surface, const FxFrame *pixels, GError **error)
{
    FxSize size = pixels->size;
    if (surface->size.width != size.width || surface->size.height != size.height) {
        fx_surface_release(surface);
        return fx_surface_init(surface, size, GL_RGBA8, pixels->pixels, error);
    }
    glBindTexture(GL_TEXTURE_2D, surface->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    pixels->pixels);
    return true;
}

void fx_surface_bind(const FxSurface *surface)
{
    glBindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    glViewport(0, 0, surface->size.width, surface->size.height);
}

void fx_target_bind(const FxTarget *target)
{
    fx_surface_bind(target->surface);
    if (target->blend == FX_BLEND_REPLACE) {
        glDisable(GL_BLEND);
        return;
    }
    glEnable(GL_BLEND);
    if (target->blend == FX_BLEND_OVER) {
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    } else {
        glBlendColor(0, 0, 0, target->weight);
        glBlendFunc(target->weight == 1 ? GL_ONE : GL_CONSTANT_ALPHA, GL_ONE);
    }
}

void fx_surface_fill(const FxSurface *surface, const FxRegion *region, const float color[4])
{
    fx_surface_bind(surface);
    if (!region || fx_region_area(region) == surface->size.width * surface->size.height) {
        glClearBufferfv(GL_COLOR, 0, color);
        return;
    }
    glEnable(GL_SCISSOR_TEST);
    for (int i = 0; i < region->count; i++) {
        FxRect rect = region->rects[i];
        glScissor(rect.x, rect.y, rect.width, rect.height);
        glClearBufferfv(GL_COLOR, 0, color);
    }
    glDisable(GL_SCISSOR_TEST);
}

bool fx_surface_resolve(FxContext *context, const FxSurface *from, const FxTarget *to,
                        bool straighten, const FxRegion *region, GError **error)
{
    GLuint program = fx_program_get(context, fx_program_text("resolve"), error);
    if (!program)
        return false;
    glUseProgram(program);
    glUniform1f(glGetUniformLocation(program, "weight"), to->weight ? to->weight : 1);
    glUniform1i(glGetUniformLocation(program, "straighten"), straighten);
    glBindTexture(GL_TEXTURE_2D, from->texture);
    fx_target_bind(&(FxTarget){.surface = to->surface, .blend = to->blend, .weight = 1});
    fx_surface_shade(region);
    return true;
}

// One scissored triangle: a quad's diagonal would be shaded twice.
void fx_surface_shade_rect(FxRect rect)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor(rect.x, rect.y, rect.width, rect.height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_SCISSOR_TEST);

    // llvmpipe queues draws without limit, at tens of kilobytes each.
    enum { MOST_QUEUED = 512 };
    static _Thread_local unsigned draws;
    if (++draws % MOST_QUEUED == 0)
        glFinish();
}

static FxSize bound_size(void)
{
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    return (FxSize){viewport[2], viewport[3]};
}

// Is -1 unless the current program's vertex shader is shaders/runtime/squares.glsl.
static GLint find_pitch(void)
{
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return glGetUniformLocation((GLuint)program, "fx_pitch");
}

// As points, which have no diagonal.
void fx_surface_shade_squares(const FxSquare *squares, int count, int side)
{
    if (count == 0)
        return;
    // A point whose centre lay outside the viewport would be dropped whole.
    FxSize size = bound_size();
    int columns = (size.width + side - 1) / side, rows = (size.height + side - 1) / side;
    glViewport(0, 0, columns * side, rows * side);
    GLint pitch = find_pitch();

    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof *squares * count, squares, GL_STREAM_DRAW);
    glVertexAttribPointer(0, 2, GL_SHORT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    glUniform2f(pitch, 1.0F / (float)columns, 1.0F / (float)rows);
    glPointSize((float)side);
    glDrawArrays(GL_POINTS, 0, count);

    glUniform2f(pitch, 0, 0);
    glDisableVertexAttribArray(0);
    glDeleteBuffers(1, &buffer);
    glViewport(0, 0, size.width, size.height);
}

static bool is_whole_tiles(FxRect rect, FxSize surface)
{
    int right = rect.x + rect.width, bottom = rect.y + rect.height;
    return rect.x % FX_TILE == 0 && rect.y % FX_TILE == 0 &&
           (right % FX_TILE == 0 || right == surface.width) &&
           (bottom % FX_TILE == 0 || bottom == surface.height);
}

// On llvmpipe one draw costs as much as dozens of points, so small rectangles go as their tiles.
void fx_surface_shade(const FxRegion *region)
{
    enum { FEW_RECTS = 8, SMALL_AREA = 32 * FX_TILE * FX_TILE };
    bool gathers = region->count > FEW_RECTS && find_pitch() >= 0;
    FxSize size = bound_size();
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(FxSquare));
    FX_EACH_RECT (rect, region) {
        if (!gathers || rect->width * rect->height > SMALL_AREA || !is_whole_tiles(*rect, size)) {
            fx_surface_shade_rect(*rect);
            continue;
        }
        for (int y = rect->y; y < rect->y + rect->height; y += FX_TILE) {
            for (int x = rect->x; x < rect->x + rect->width; x += FX_TILE) {
                FxSquare tile = {.column = (int16_t)(x / FX_TILE), .row = (int16_t)(y / FX_TILE)};
                g_array_append_val(tiles, tile);
            }
        }
    }
    fx_surface_shade_squares((const FxSquare *)tiles->data, (int)tiles->len, FX_TILE);
}

FxFrame *fx_surface_read(FxRect rect)
{
    FxFrame *frame = fx_frame_create((FxSize){rect.width, rect.height});
    glReadPixels(rect.x, rect.y, rect.width, rect.height, GL_RGBA, GL_UNSIGNED_BYTE, frame->pixels);
    return frame;
}

void fx_surface_copy(const FxSurface *from, const FxSurface *to, const FxRegion *region)
{
    fx_surface_paste(from, 0, 0, to, region);
}

void fx_surface_paste(const FxSurface *from, int x, int y, const FxSurface *to,
                      const FxRegion *region)
{
    fx_surface_bind(to);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    FX_EACH_RECT (rect, region) {
        int right = rect->x + rect->width, bottom = rect->y + rect->height;
        glBlitFramebuffer(rect->x - x, rect->y - y, right - x, bottom - y, rect->x, rect->y, right,
                          bottom, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    fx_surface_bind(to);
}
