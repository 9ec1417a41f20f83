// -h and --help, made from the tables of commands, options and formats.
#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

enum { LINE_WIDTH = 96 };

// A term, and its text wrapped in a column that starts at `indent`.
static void print_entry(const char *term, const char *text, int indent)
{
    int column = printf("  %-*s", indent - 3, term);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (GStrv word = words; *word; word++) {
        if (column + (int)strlen(*word) >= LINE_WIDTH)
            column = printf("\n%*s", indent - 1, "") - 1;
        column += printf(" %s", *word);
    }
    (void)putchar('\n');
}

static void print_option(const FxOption *option)
{
    g_autoptr(GString) term = g_string_new(NULL);
    if (option->letter)
        g_string_printf(term, "-%c, ", option->letter);
    g_string_append_printf(term, "--%s %s", option->name,
                           option->placeholder ? option->placeholder : "");
    g_autofree char *text = option->fallback
                                ? g_strdup_printf("%s [%s]", option->help, option->fallback)
                                : g_strdup(option->help);
    print_entry(term->str, text, 29);
}

void fx_print_help(bool full)
{
    puts("Renders animated effects as seamless loops for slides.\n\nUsage:");
    for (const FxCommand *command = fx_commands; command->name; command++) {
        g_autofree char *term = g_strconcat("fxrender ", command->usage, NULL);
        if (command->summary)
            print_entry(term, command->summary, 53);
    }
    puts("\nSOURCE is a built-in effect or preset, or the path of a preset, a shader or an SVG.\n"
         "OUTPUT's extension picks its format, and - is standard output.");

    for (int scope = 0; scope < FX_SCOPE_COUNT; scope++) {
        if (full || scope == 0)
            printf("\n%s:\n", full ? fx_scope_title(scope) : "Common options");
        for (const FxOption *option = fx_options; option->name; option++)
            if ((int)option->scope == scope && (full || option->common))
                print_option(option);
    }
    if (full) {
        puts("\nFormats:");
        for (const FxFormat *format = fx_formats; format->name; format++)
            print_entry(format->name, format->description, 11);
        puts("\nExit status: 0 done, 1 failed while running, 2 bad usage or input, 3 frames "
             "differ.");
    }
    puts("\nExamples:\n"
         "  fxrender radar --duration 4 out.mp4\n"
         "  fxrender architecture.drawio.svg flow.gif\n"
         "  fxrender alert --size 400x400 --background transparent --matte white out.gif\n"
         "  fxrender dash-rect --image shot.png --box 410,220,300,80 out.gif");
}
