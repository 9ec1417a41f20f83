// Numbers and angles as people write them in a table's cells. An error quotes the text, and the
// caller adds where it came from.
#pragma once

#include "base/error.h"

// A number, and what stands round it: "$1,200", "12 km", "40%".
typedef struct {
    double value;
    char before[8], after[24];
} FxQuantity;

// The mark that the text shows to be its decimal one, '.' or ',', or 0 if it does not tell: "1,200"
// could have either.
char fx_number_decimal_mark(const char *text);

// `decimal_mark` settles what the text leaves open. If it is 0, such a text is refused.
bool fx_quantity_parse(const char *text, char decimal_mark, FxQuantity *quantity, GError **error);

typedef enum { FX_ANGLE_LATITUDE, FX_ANGLE_LONGITUDE, FX_ANGLE_BEARING } FxAngleKind;

// Reads degrees: -33.87, 33,87 S, S 33.87 or 33°52'12"S. A bearing may be a point of the compass.
bool fx_angle_parse(const char *text, FxAngleKind kind, double *degrees, GError **error);
