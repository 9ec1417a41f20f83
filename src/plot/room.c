#include "plot/room.h"

#include <math.h>

enum { CELLS = 24 }; // along each side

typedef struct {
    float left, top, right, bottom, harm;
    int owner;
} Obstacle;

struct FxRoom {
    FxBox bounds;
    GArray *cells[CELLS][CELLS]; // the obstacles that touch each, or NULL
};

FxRoom *fx_room_create(FxBox bounds)
{
    FxRoom *room = g_new0(FxRoom, 1);
    room->bounds = bounds;
    return room;
}

void fx_room_destroy(FxRoom *room)
{
    for (int row = 0; room && row < CELLS; row++)
        for (int column = 0; column < CELLS; column++)
            g_clear_pointer(&room->cells[row][column], g_array_unref);
    g_free(room);
}

static int column_of(const FxRoom *room, double x)
{
    return (int)CLAMP((x - room->bounds.x) / room->bounds.width * CELLS, 0, CELLS - 1);
}

static int row_of(const FxRoom *room, double y)
{
    return (int)CLAMP((y - room->bounds.y) / room->bounds.height * CELLS, 0, CELLS - 1);
}

static Obstacle obstacle_of(FxBox box)
{
    return (Obstacle){.left = (float)box.x,
                      .top = (float)box.y,
                      .right = (float)(box.x + box.width),
                      .bottom = (float)(box.y + box.height)};
}

static bool meet(const Obstacle *a, const Obstacle *b)
{
    return a->left < b->right && b->left < a->right && a->top < b->bottom && b->top < a->bottom;
}

void fx_room_add(FxRoom *room, FxBox box, double harm, int owner)
{
    Obstacle obstacle = obstacle_of(box), bounds = obstacle_of(room->bounds);
    obstacle.harm = (float)harm;
    obstacle.owner = owner;
    if (!meet(&obstacle, &bounds))
        return;
    for (int row = row_of(room, obstacle.top); row <= row_of(room, obstacle.bottom); row++) {
        for (int column = column_of(room, obstacle.left); column <= column_of(room, obstacle.right);
             column++) {
            GArray **cell = &room->cells[row][column];
            if (!*cell)
                *cell = g_array_new(FALSE, FALSE, sizeof(Obstacle));
            g_array_append_val(*cell, obstacle);
        }
    }
}

void fx_room_add_line(FxRoom *room, FxPoint from, FxPoint to, double width, double harm, int owner)
{
    enum { MOST_SQUARES = 64 };
    int squares = (int)CLAMP(ceil(hypot(to.x - from.x, to.y - from.y) / width), 1, MOST_SQUARES);
    for (int i = 0; i < squares; i++) {
        double share = (i + 0.5) / squares;
        fx_room_add(room,
                    (FxBox){fx_mix(from.x, to.x, share) - width / 2,
                            fx_mix(from.y, to.y, share) - width / 2, width, width},
                    harm, owner);
    }
}

double fx_room_harm(const FxRoom *room, FxBox box, int owner, double enough)
{
    FxBox bounds = room->bounds;
    if (box.x < bounds.x || box.y < bounds.y || box.x + box.width > bounds.x + bounds.width ||
        box.y + box.height > bounds.y + bounds.height)
        return FX_ROOM_TAKEN;
    Obstacle tried = obstacle_of(box);
    double harm = 0;
    for (int row = row_of(room, tried.top); row <= row_of(room, tried.bottom); row++) {
        for (int column = column_of(room, tried.left); column <= column_of(room, tried.right);
             column++) {
            const GArray *cell = room->cells[row][column];
            for (guint i = 0; cell && i < cell->len && harm < enough; i++) {
                const Obstacle *other = &g_array_index(cell, Obstacle, i);
                // It is counted in the cell that has the corner of their overlap.
                if (other->owner != owner && meet(&tried, other) &&
                    column_of(room, MAX(tried.left, other->left)) == column &&
                    row_of(room, MAX(tried.top, other->top)) == row)
                    harm += other->harm;
            }
        }
    }
    return harm;
}
