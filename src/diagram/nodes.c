// Finds nodes where the markup does not group them. Every tool draws a node's shapes just before
// its words.
#include "diagram/reading.h"

enum { MOST_SHAPES_IN_NODE = 400 };

static const double caption_gap = 24; // pixels between an icon and its words, at most

static bool is_next_line(const FxShape *words, const FxShape *before)
{
    return words->words && fx_xml_is(words->element, "text") &&
           fx_xml_is(before->element, "text") &&
           words->element->parent == before->element->parent &&
           fx_box_gap(words->box, before->box) < MAX(words->box.height, before->box.height);
}

static bool encloses(FxBox box, FxBox words)
{
    // Words may be too long for their shape, but are then centred on it.
    FxPoint middle = fx_box_centre(words);
    return fx_box_holds(fx_box_grow(box, 2), words) ||
           (fx_box_holds(box, fx_point_box(middle)) && fabs(fx_box_centre(box).x - middle.x) < 4);
}

static bool is_captioned(FxBox box, FxBox words)
{
    FxPoint centre = fx_box_centre(box), middle = fx_box_centre(words);
    bool is_aligned = fabs(centre.x - middle.x) < 4 + 0.1 * box.width ||
                      fabs(centre.y - middle.y) < 4 + 0.1 * box.height;
    return is_aligned && fx_box_gap(box, words) < caption_gap && MIN(box.width, box.height) > 4;
}

static bool is_rule(const FxShape *shape)
{
    FxBox box = shape->box;
    const double longest_barb = 14, length = MAX(box.width, box.height);
    return !fx_shape_is_outline(shape) &&
           (length < longest_barb || MIN(box.width, box.height) < 4 + 0.04 * length);
}

// Returns the first of the free shapes just before the words that are their node's body.
static FxShape **find_body(const FxReading *reading, FxShape **words, FxBox box_of_words)
{
    FxShape **first = words;
    FxBox all = {0}, body = {0};
    bool is_enclosed = false, has_area = false;
    for (FxShape **shape = words;
         shape > reading->shapes->all.first && words - shape < MOST_SHAPES_IN_NODE;) {
        shape--;
        if (!fx_reading_is_free(reading, *shape) || (*shape)->words)
            break;
        bool is_large = MIN((*shape)->box.width, (*shape)->box.height) > 2 * caption_gap;
        if (shape + 1 < words && is_large && fx_box_gap((*shape)->box, all) > caption_gap / 2)
            break;
        all = shape + 1 == words ? (*shape)->box : fx_box_union(all, (*shape)->box);
        // Once there is a body, only a side, a lid or a shadow can be more of it.
        bool is_far_larger = first < words && fx_box_area(all) > 1.6 * fx_box_area(body);
        bool is_its_corner = first < words &&
                             fx_distance((FxPoint){all.x, all.y}, (FxPoint){body.x, body.y}) < 2 &&
                             !is_enclosed; // where a cloud's groups have their icon
        if (is_far_larger && !is_its_corner &&
            (is_enclosed || (encloses(all, box_of_words) && fx_box_gap(body, box_of_words) > 0 &&
                             body.height > 24)))
            break;
        bool is_apart = first < words && fx_box_gap((*shape)->box, body) > caption_gap / 2;
        if (is_apart && is_rule(*shape)) // such as the lifelines, which come before the first actor
            break;
        has_area |= !is_rule(*shape);
        if (has_area && !is_apart &&
            (encloses(all, box_of_words) || is_captioned(all, box_of_words))) {
            first = shape;
            body = all;
            is_enclosed = encloses(all, box_of_words);
        }
    }
    return first;
}

static FxShape **find_free_outline(const FxReading *reading, FxBox words)
{
    FxShape **smallest = NULL;
    FX_EACH_SHAPE (shape, reading->shapes->all)
        if (fx_reading_is_free(reading, *shape) && encloses((*shape)->box, words) &&
            (!smallest || fx_box_area((*shape)->box) <= fx_box_area((*smallest)->box)) &&
            fx_shape_is_outline(*shape))
            smallest = shape;
    return smallest;
}

static bool lies_in_smaller_node(const FxReading *reading, FxBox words, FxBox outline)
{
    for (guint i = 0; i < reading->nodes->len; i++) {
        const FxNodeDraft *node = reading->nodes->pdata[i];
        if (node->body->len > 0 && encloses(node->box, words) &&
            fx_box_area(node->box) < 1.2 * fx_box_area(outline))
            return true;
    }
    return false;
}

static bool is_on_edge(const FxReading *reading, FxBox words)
{
    FxPoint centre = fx_box_centre(words);
    for (guint i = 0; i < reading->edges->len; i++) {
        const FxEdgeDraft *edge = reading->edges->pdata[i];
        if (fx_box_gap(fx_line_bounds(edge->line), words) > words.height)
            continue;
        double away = fx_line_distance(edge->line, centre);
        if (away < words.height / 2 + 12 && away < fx_distance(centre, edge->tips[0]) - 4 &&
            away < fx_distance(centre, edge->tips[1]) - 4)
            return true;
    }
    return false;
}

// The next free words from `from` on, with the lines that follow them; empty if there are none.
static FxSpan next_words(const FxReading *reading, FxShape **from)
{
    FxShape **end = reading->shapes->all.end;
    while (from < end && !((*from)->words && fx_reading_is_free(reading, *from)))
        from++;
    FxSpan words = {from, from < end ? from + 1 : end};
    while (words.end < end && fx_reading_is_free(reading, *words.end) &&
           is_next_line(*words.end, words.end[-1]))
        words.end++;
    return words;
}

// A decision's own words are drawn together with those of its branches, which lie outside it.
static FxSpan set_branches_aside(FxReading *reading, FxSpan words)
{
    if (words.first == reading->shapes->all.first ||
        !fx_xml_is(words.first[-1]->element, "polygon"))
        return words;
    FxSpan inside = {0};
    FX_EACH_SHAPE (shape, words)
        if (encloses(words.first[-1]->box, (*shape)->box))
            inside = (FxSpan){inside.first ? inside.first : shape, shape + 1};
    if (!inside.first)
        return words;
    fx_reading_add_label(reading, (FxSpan){words.first, inside.first});
    fx_reading_add_label(reading, (FxSpan){inside.end, words.end});
    return inside;
}

// A class has more words, with rules and bullets between.
static void take_compartments(FxReading *reading, FxNodeDraft *node, FxShape **next)
{
    const double largest_bullet = 12;
    for (; next < reading->shapes->all.end && fx_reading_is_free(reading, *next); next++) {
        FxBox box = (*next)->box;
        bool is_part =
            fx_xml_is((*next)->element, "text line") || MAX(box.width, box.height) < largest_bullet;
        if (!is_part || (*next)->element->parent != next[-1]->element->parent ||
            !fx_box_holds(fx_box_grow(node->box, 1), box))
            return;
        fx_reading_extend_node(reading, node, (FxSpan){next, next + 1});
    }
}

static bool is_page(const FxReading *reading, FxBox box)
{
    return fx_box_area(box) > 0.98 * fx_box_area(reading->shapes->page);
}

// Words that were typed over a shape later are that shape's, unless it is far larger.
static void place_loose_words(FxReading *reading, FxSpan words)
{
    FxBox box = fx_span_box(words);
    FxShape **outline = find_free_outline(reading, box);
    FxBox around = outline ? (*outline)->box : box;
    bool is_snug = outline && fx_box_area(around) < 12 * fx_box_area(fx_box_grow(box, 8));
    if (!is_snug && is_on_edge(reading, box)) {
        fx_reading_add_label(reading, words);
        return;
    }
    double from_rim = MIN(box.y - around.y, around.y + around.height - box.y - box.height);
    bool is_title = outline && from_rim < 2 * box.height;
    bool takes_outline = (is_snug || is_title) && !is_page(reading, around) &&
                         !lies_in_smaller_node(reading, box, around);
    FxNodeDraft *node = fx_reading_add_node(reading, words, NULL);
    if (takes_outline)
        fx_reading_extend_node(reading, node, (FxSpan){outline, outline + 1});
}

void fx_reading_find_labelled_nodes(FxReading *reading)
{
    FxShape **start = reading->shapes->all.first;
    for (FxSpan words = next_words(reading, start); words.first < words.end;
         words = next_words(reading, words.end)) {
        FxBox box = fx_span_box(set_branches_aside(reading, words));
        FxSpan whole = {find_body(reading, words.first, box), words.end};
        if (whole.first < words.first && !is_page(reading, fx_span_box(whole)))
            take_compartments(reading, fx_reading_add_node(reading, whole, NULL), words.end);
    }
    for (FxSpan words = next_words(reading, start); words.first < words.end;
         words = next_words(reading, words.end))
        place_loose_words(reading, words);
}

static bool is_same_thing(FxBox a, FxBox b)
{
    double larger = MAX(fx_box_area(a), fx_box_area(b));
    return fx_box_gap(a, b) < 2 &&
           (larger < 100 * 100 || MIN(fx_box_area(a), fx_box_area(b)) > larger / 2);
}

void fx_reading_find_plain_nodes(FxReading *reading)
{
    FxSpan all = reading->shapes->all;
    FX_EACH_SHAPE (first, all) {
        if (!fx_reading_is_free(reading, *first) || is_page(reading, (*first)->box))
            continue;
        FxSpan span = {first, first + 1};
        FxBox box = (*first)->box;
        while (span.end < all.end && fx_reading_is_free(reading, *span.end) &&
               is_same_thing(box, (*span.end)->box))
            box = fx_box_union(box, (*span.end++)->box);
        fx_reading_add_node(reading, span, NULL);
    }
}
