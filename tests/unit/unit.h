// Property tests. Their random numbers come from GLib's test seed, which the caller fixes.
#pragma once

#include "base/frame.h"

void add_base_tests(void);
void add_output_tests(void);
void add_picture_tests(void);
void add_plot_tests(void);
void add_render_tests(void);

static inline int random_up_to(int most)
{
    return g_test_rand_int_range(0, most + 1);
}
