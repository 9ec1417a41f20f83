// CSS numbers and lengths, with calc(), min(), max() and clamp().
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    double amount;
    char unit[8]; // empty for a plain number; fixed lengths are in "px", and angles in "deg"
} FxQuantity;

// A name that stands for a number, as "r" does in a relative colour. A list ends with a NULL name.
typedef struct {
    const char *name;
    double value;
} FxNamedNumber;

// Is false unless all of `text` is one quantity. `names` may be NULL.
bool fx_css_quantity(const char *text, const FxNamedNumber *names, FxQuantity *quantity);

// Returns pixels, or NAN if `text` is NULL or no length. `whole` is what 100% is, and may be NAN.
double fx_css_length(const char *text, double font_size, double whole);

// Reads up to `capacity` plain numbers, separated by spaces or commas. Returns how many it read.
int fx_css_numbers(const char *text, double *numbers, int capacity);

// `number`, unless it is NAN.
double fx_or(double number, double otherwise);
