#include "render/strokes.h"

#include "gl/program.h"

#include <string.h>

// As shaders/runtime/stroke_vertex.glsl reads it: rows of four floats.
typedef struct {
    float position[2], start, length; // `start` is how far along the line its segment starts
    float ends[4];                    // of the segment; both zero inside a filled line
    float cuts[4]; // across its two joints, pointing forward; zero at an end of the line
    float color[4], values[4];
} Vertex;

void fx_strokes_clear(FxStrokes *strokes)
{
    g_clear_pointer(&strokes->vertices, g_array_unref);
    glDeleteVertexArrays(1, &strokes->array);
    glDeleteBuffers(1, &strokes->buffer);
    *strokes = (FxStrokes){0};
}

static void add_triangle(FxStrokes *strokes, Vertex vertex, FxPoint a, FxPoint b, FxPoint c)
{
    const FxPoint corners[] = {a, b, c};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        vertex.position[0] = (float)corners[i].x;
        vertex.position[1] = (float)corners[i].y;
        g_array_append_val(strokes->vertices, vertex);
    }
}

static bool mark_segment(FxTiles *tiles, FxPoint from, FxPoint to, double reach)
{
    enum { MOST_PIECES = 4096 };
    int pieces = (int)CLAMP(ceil(2 * fx_distance(from, to) / FX_TILE), 1, MOST_PIECES);
    bool is_seen = false;
    for (int i = 0; i < pieces; i++) {
        FxPoint a = fx_point_mix(from, to, (double)i / pieces);
        FxPoint b = fx_point_mix(from, to, (i + 1.0) / pieces);
        FxBox box = {MIN(a.x, b.x), MIN(a.y, b.y), fabs(a.x - b.x), fabs(a.y - b.y)};
        is_seen |= fx_tiles_mark_box(tiles, box, reach);
    }
    return is_seen;
}

// The way that segment `index` runs; zero if the line has none such.
static FxPoint heading(const FxLine *line, int index)
{
    int count = (int)line->len - 1;
    if (count > 2 && fx_distance(fx_line_end(line, false), fx_line_end(line, true)) < 1e-6)
        index = (index + count) % count;
    if (index < 0 || index >= count)
        return (FxPoint){0};
    FxPoint from = fx_line_points(line)[index], to = fx_line_points(line)[index + 1];
    double length = fmax(fx_distance(from, to), 1e-12);
    return (FxPoint){(to.x - from.x) / length, (to.y - from.y) / length};
}

// Sets the cut that parts a segment from its neighbour, and returns how far past their joint the
// segment's share extends, in reaches.
static double cut_joint(FxPoint own, FxPoint other, float cut[2])
{
    bool is_end = other.x == 0 && other.y == 0;
    cut[0] = is_end ? 0 : (float)(own.x + other.x);
    cut[1] = is_end ? 0 : (float)(own.y + other.y);
    double cosine = own.x * other.x + own.y * other.y;
    return is_end ? 1 : sqrt(fmax(1 - cosine, 0) / 2);
}

static void add_segment(FxStrokes *strokes, const FxStroke *stroke, int index, Vertex vertex)
{
    FxPoint from = fx_line_points(stroke->line)[index],
            to = fx_line_points(stroke->line)[index + 1];
    FxPoint way = heading(stroke->line, index);
    const double spare = 0.75; // pixels, for rounding and for samples off the centre
    double reach = stroke->reach + 0.5;
    double before = spare + reach * cut_joint(way, heading(stroke->line, index - 1), vertex.cuts);
    double after =
        spare + reach * cut_joint(way, heading(stroke->line, index + 1), vertex.cuts + 2);
    memcpy(vertex.ends, (float[]){(float)from.x, (float)from.y, (float)to.x, (float)to.y},
           sizeof vertex.ends);
    FxPoint corners[4];
    for (int i = 0; i < 4; i++) {
        FxPoint end = i < 2 ? from : to;
        double along = i < 2 ? -before : after, across = i % 2 ? reach : -reach;
        corners[i] = (FxPoint){end.x + along * way.x - across * way.y,
                               end.y + along * way.y + across * way.x};
    }
    add_triangle(strokes, vertex, corners[0], corners[1], corners[2]);
    add_triangle(strokes, vertex, corners[2], corners[1], corners[3]);
}

void fx_strokes_add(FxStrokes *strokes, const FxStroke *stroke, FxTiles *tiles)
{
    if (!strokes->vertices)
        strokes->vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    const FxPoint *points = fx_line_points(stroke->line);
    int count = (int)stroke->line->len;
    Vertex vertex = {.length = (float)fx_line_length(stroke->line)};
    memcpy(vertex.color, stroke->color, sizeof vertex.color);
    memcpy(vertex.values, stroke->values, sizeof vertex.values);
    if (stroke->is_filled && fx_tiles_mark_box(tiles, fx_line_bounds(stroke->line), 0))
        for (int i = 2; i < count - 1; i++)
            add_triangle(strokes, vertex, points[0], points[i - 1], points[i]);
    double start = 0;
    for (int i = 0; i + 1 < count; i++) {
        vertex.start = (float)start;
        if (mark_segment(tiles, points[i], points[i + 1], stroke->reach + 1))
            add_segment(strokes, stroke, i, vertex);
        start += fx_distance(points[i], points[i + 1]);
    }
}

GLuint fx_strokes_use_program(const FxStudio *studio, const char *defines, const char *name,
                              const FxMoment *moment, GError **error)
{
    g_autofree char *glsl =
        g_strconcat(defines, fx_program_text("stroke"), fx_program_text(name), NULL);
    GLuint program = fx_program_get_with(studio->context, "stroke_vertex", glsl, error);
    if (!program)
        return 0;
    glUseProgram(program);
    FxSize size = studio->pass->size;
    glUniform2f(glGetUniformLocation(program, "frame_size"), (float)size.width, (float)size.height);
    glUniform2f(glGetUniformLocation(program, "jitter"), (float)moment->dx, (float)moment->dy);
    glUniform1f(glGetUniformLocation(program, "sharpness"), (float)studio->job->supersample);
    return program;
}

static void upload(FxStrokes *strokes)
{
    g_autoptr(GArray) vertices = g_steal_pointer(&strokes->vertices);
    strokes->count = (int)vertices->len;
    glGenVertexArrays(1, &strokes->array);
    glBindVertexArray(strokes->array);
    glGenBuffers(1, &strokes->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, strokes->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices->len * sizeof(Vertex)), vertices->data,
                 GL_STATIC_DRAW);
    for (size_t row = 0; row < sizeof(Vertex) / sizeof(float[4]); row++) {
        glEnableVertexAttribArray(row);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
        glVertexAttribPointer(row, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                              (void *)(row * sizeof(float[4])));
    }
}

void fx_strokes_draw(FxStrokes *strokes, const FxTarget *target)
{
    fx_strokes_draw_part(strokes, 0, G_MAXINT, target);
}

void fx_strokes_draw_part(FxStrokes *strokes, int first, int end, const FxTarget *target)
{
    GLint usual_array;
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &usual_array);
    if (strokes->vertices)
        upload(strokes);
    end = MIN(end, strokes->count);
    if (first < end) {
        fx_target_bind(target);
        glBindVertexArray(strokes->array);
        glDrawArrays(GL_TRIANGLES, first, end - first);
    }
    glBindVertexArray(usual_array);
}
