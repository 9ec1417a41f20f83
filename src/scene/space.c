#include "scene/space.h"

FxSpace fx_space_of(const FxSetting *setting, FxSize fallback, FxSize frame)
{
    FxSize size = setting && setting->space.width ? setting->space : fallback;
    double scale = MIN((double)frame.width / size.width, (double)frame.height / size.height);
    double width = size.width * scale, height = size.height * scale;
    // Sizes of one shape differ by rounding, which must not leave a sliver of background.
    if (frame.width - width < 1.5 && frame.height - height < 1.5)
        return (FxSpace){{0, 0, frame.width, frame.height}, scale};
    return (FxSpace){{(frame.width - width) / 2, (frame.height - height) / 2, width, height},
                     scale};
}

void fx_space_measure(FxSpace space, const FxLength pair[2], double *across, double *down)
{
    *across = pair[0].amount * (pair[0].percent ? space.box.width / 100 : space.scale);
    *down = pair[1].amount * (pair[1].percent ? space.box.height / 100 : space.scale);
}

void fx_space_locate(FxSpace space, const FxLength pair[2], double *x, double *y)
{
    fx_space_measure(space, pair, x, y);
    *x += space.box.x;
    *y += space.box.y;
}
