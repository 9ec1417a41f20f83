#include "unit.h"

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_base_tests();
    add_output_tests();
    add_picture_tests();
    add_plot_tests();
    add_render_tests();
    return g_test_run();
}
