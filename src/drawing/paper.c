#include "drawing/paper.h"

#include "drawing/css/color.h"

#include <math.h>
#include <string.h>

static const FxColor light = {.r = 255, .g = 255, .b = 255, .a = 255};
static const FxColor dark = {.r = 18, .g = 18, .b = 18, .a = 255};

// Adds a bare copy of `element` to `ground`, within bare copies of the groups that hold it.
static xmlNode *copy_with_ancestors(xmlNode *element, xmlDoc *ground)
{
    if (element->parent->type != XML_ELEMENT_NODE)
        return xmlDocGetRootElement(ground);
    xmlNode *parent = copy_with_ancestors(element->parent, ground);
    return xmlAddChild(parent, xmlDocCopyNode(element, ground, 2));
}

GBytes *fx_paper_extract_ground(xmlDoc *document)
{
    xmlNode *root = xmlDocGetRootElement(document);
    g_autoptr(xmlDoc) ground = xmlNewDoc(NULL);
    xmlDocSetRootElement(ground, xmlDocCopyNode(root, ground, 2));
    fx_xml_set(xmlDocGetRootElement(ground), "content", NULL);
    for (xmlNode *element = root; element;) {
        if (fx_xml_is(element, "rect polygon path"))
            copy_with_ancestors(element, ground);
        if (fx_xml_is(element, "rect polygon path text use") &&
            !fx_xml_has_class(element, "fx-background"))
            break;
        if (fx_xml_is(element, "image"))
            return NULL;
        element = fx_xml_is(element, "svg g a") ? fx_xml_next(element, root)
                                                : fx_xml_next_outside(element, root);
    }
    g_autoptr(GBytes) bytes = fx_xml_write(ground);
    bool refers = memmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), "url(", 4);
    return refers ? NULL : g_steal_pointer(&bytes);
}

// It is the median of the ring of pixels just inside the edge.
bool fx_paper_find_own(const FxFrame *sample, FxColor *color)
{
    int counts[3][256] = {0}, ring = 0, opaque = 0;
    int right = sample->size.width - 2, bottom = sample->size.height - 2;
    for (int y = 1; y <= bottom; y++) {
        for (int x = 1; x <= right; x += y == 1 || y == bottom ? 1 : MAX(right - 1, 1)) {
            const uint8_t *pixel = fx_frame_at(sample, x, y);
            ring++;
            opaque += pixel[3] == 255;
            for (int i = 0; i < 3 && pixel[3] == 255; i++)
                counts[i][pixel[i]]++;
        }
    }
    uint8_t median[3] = {0};
    for (int i = 0; i < 3; i++)
        for (int below = counts[i][0]; 2 * below < opaque; below += counts[i][median[i]])
            median[i]++;
    *color = (FxColor){.r = median[0], .g = median[1], .b = median[2], .a = 255};
    return opaque > 0.9 * ring;
}

static int alpha_at(const FxFrame *sample, int x, int y)
{
    bool is_inside = x >= 0 && y >= 0 && x < sample->size.width && y < sample->size.height;
    return is_inside ? fx_frame_at(sample, x, y)[3] : 255;
}

// Whether the pixel is on a stroke or a letter, less than twice `reach` wide, with nothing behind
// it.
static bool is_on_line(const FxFrame *sample, int x, int y, int reach)
{
    int half = alpha_at(sample, x, y) / 2;
    return MAX(alpha_at(sample, x - reach, y), alpha_at(sample, x + reach, y)) < half ||
           MAX(alpha_at(sample, x, y - reach), alpha_at(sample, x, y + reach)) < half;
}

static void weigh_ink(const FxFrame *sample, FxPaperChoice *paper)
{
    enum { FAINTEST = 12 };
    double shades[2][FX_SHADES] = {0}, totals[2] = {0}; // of all the ink, and of the lines
    double linear[256];
    for (int i = 0; i < 256; i++)
        linear[i] = fx_srgb_to_linear(i / 255.0);
    for (int y = 0; y < sample->size.height; y++) {
        for (int x = 0; x < sample->size.width; x++) {
            const uint8_t *pixel = fx_frame_at(sample, x, y);
            if (pixel[3] < FAINTEST)
                continue;
            double luminance = 0;
            for (int i = 0; i < 3; i++)
                luminance += fx_luminance_weights[i] * linear[MIN(pixel[i] * 255 / pixel[3], 255)];
            int shade = (int)lround(sqrt(luminance) * (FX_SHADES - 1));
            // Something wider may be a thick line, or only the plate behind a label.
            double weights[2] = {
                1, is_on_line(sample, x, y, 2) ? 1 : 0.1 * is_on_line(sample, x, y, 6)};
            for (int kind = 0; kind < 2; kind++) {
                shades[kind][shade] += weights[kind];
                totals[kind] += weights[kind];
            }
        }
    }
    paper->is_lines = totals[1] > (paper->has_dark_letters ? 2 : sqrt(totals[0]) / 8);
    for (int i = 0; i < FX_SHADES; i++)
        paper->ink[i] = shades[paper->is_lines][i] / MAX(totals[paper->is_lines], 1);
}

// The share of the ink that has less than this contrast with `behind`.
static double find_loss(const FxPaperChoice *paper, FxColor behind, double contrast)
{
    double lost = 0, ground = fx_color_luminance(behind);
    for (int i = 0; i < FX_SHADES; i++)
        if (fx_contrast(pow(i / (FX_SHADES - 1.0), 2), ground) < contrast)
            lost += paper->ink[i];
    return lost;
}

static bool suits_dark(const FxPaperChoice *paper)
{
    double on_light = find_loss(paper, light, 2.2), on_dark = find_loss(paper, dark, 2.2);
    if (!paper->is_lines)
        return on_light > 0.98 && !paper->has_dark_letters;
    // Most drawings were made on white, and dark letters say that this one was.
    return on_light > 0.4 && on_dark < (paper->has_dark_letters ? 0.01 : on_light / 2);
}

FxPaperChoice fx_paper_choose(const FxFrame *sample, bool has_dark_letters)
{
    FxPaperChoice paper = {.has_dark_letters = has_dark_letters};
    paper.has_own = fx_paper_find_own(sample, &paper.color);
    if (paper.has_own)
        return paper;
    weigh_ink(sample, &paper);
    paper.color = suits_dark(&paper) ? dark : light;
    return paper;
}

bool fx_paper_is_needed(const FxPaperChoice *paper, FxColor behind)
{
    if (paper->has_own)
        return true;
    if (fx_color_luminance(paper->color) < 0.5 && fx_color_luminance(behind) < 0.5)
        return false;
    if (!paper->is_lines)
        return find_loss(paper, behind, 2.2) > 0.8;
    // Dark letters say that it was made for light paper, and then any lost line matters.
    return find_loss(paper, behind, 3.5) > (paper->has_dark_letters ? 0.02 : 0.5) ||
           find_loss(paper, behind, 2.2) > 0.2;
}
