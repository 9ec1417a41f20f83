#include "plot/label.h"

#include <math.h>

double fx_label_opacity(const FxLabel *label, double phase)
{
    if (label->span == 1)
        return 1;
    double since = phase - label->first - floor(phase - label->first);
    return fx_ease(MIN(since, label->span - since) * FX_GLOBE_MOMENTS / FX_FADE_MOMENTS);
}

void fx_label_leader(const FxLabel *label, double radius, FxPoint *on_mark, FxPoint *on_label)
{
    FxBox box = label->box;
    double inset = MIN(box.height / 4, box.width / 2); // so that it points at the words
    *on_label = (FxPoint){CLAMP(0, box.x, box.x + box.width), CLAMP(0, box.y, box.y + box.height)};
    if (on_label->x != 0 && on_label->y != 0)
        on_label->y += on_label->y > 0 ? inset : -inset;
    double share = MIN(radius / MAX(hypot(on_label->x, on_label->y), 1e-9), 1);
    *on_mark = (FxPoint){share * on_label->x, share * on_label->y};
}
