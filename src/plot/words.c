#include "plot/words.h"

#include <math.h>

bool fx_words_measure(FxWords *words, const FxTextParams *style, GError **error)
{
    const double widest = 15; // ems
    if (!fx_text_measure(style, widest * style->font_size, &words->width, &words->height, error))
        return false;
    words->width = MAX(words->width, 1);
    words->height = MAX(words->height, 1);
    return true;
}

bool fx_words_set(FxWords *words, FxTextParams style, GError **error)
{
    style.width = words->width;
    style.height = words->height;
    words->text = fx_text_create(&style, error);
    return words->text != NULL;
}

void fx_words_draw(const FxWords *words, FxFrame *frame, FxPoint corner, double scale)
{
    FxRect part = {(int)corner.x - 2, (int)corner.y - 2, (int)(words->width * scale) + 6,
                   (int)(words->height * scale) + 6};
    part = fx_rect_intersect(part, fx_rect_whole(frame->size));
    if (part.width == 0)
        return;
    g_autoptr(FxFrame) letters =
        fx_text_draw(words->text, (FxSize){part.width, part.height}, corner.x - part.x,
                     corner.y - part.y, words->width * scale, words->height * scale);
    for (int y = 0; y < part.height; y++) {
        for (int x = 0; x < part.width; x++) {
            const uint8_t *top = fx_frame_at(letters, x, y);
            uint8_t *pixel = fx_frame_at(frame, part.x + x, part.y + y);
            for (int channel = 0; channel < 4; channel++)
                pixel[channel] = top[channel] + (pixel[channel] * (255 - top[3]) + 127) / 255;
        }
    }
}
