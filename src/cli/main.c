#include "cli/commands.h"
#include "cli/report.h"
#include "cli/signals.h"

#include <errno.h>
#include <libavutil/log.h>
#include <stdio.h>

// clang-format off
const FxCommand fx_commands[] = {
    {"", "SOURCE [OPTION...] OUTPUT...", "Render once, and write each OUTPUT",
     FX_FOR_RENDER, 2, INT_MAX, fx_command_render},
    {"list", "list [--json]", "List the built-in effects and presets",
     FX_FOR_LIST, 0, 0, fx_command_list},
    {"info", "info SOURCE [--json|--yaml|--source]", "Show a source's parameters and places",
     FX_FOR_INFO, 1, 1, fx_command_info},
    {"batch", "batch FILE... [OPTION...]", "Run the jobs in batch files",
     FX_FOR_BATCH, 1, INT_MAX, fx_command_batch},
    {"slides", "slides DECK.pptx OUTPUT.pptx [OPTION...]", "Put loops in a deck's marked shapes",
     FX_FOR_SLIDES, 1, 2, fx_command_slides},
    {"verify", "verify MANIFEST... [--exact] [--update]", "Check frames against manifests",
     FX_FOR_VERIFY, 1, INT_MAX, fx_command_verify},
    {"gallery", "gallery [OPTION...] OUTPUT", "Show every effect, as .html or a sheet",
     FX_FOR_GALLERY, 1, 1, fx_command_gallery},
    {"devices", "devices", "List the renderers",
     FX_FOR_DEVICES, 0, 0, fx_command_devices},
    {"complete", "complete -- WORD...", NULL, // for the shells' completion scripts
     FX_FOR_DEVICES, 1, INT_MAX, fx_command_complete},
    {0},
};
// clang-format on

static int run(char **argv, GError **error)
{
    g_auto(FxArguments) arguments = {0};
    if (!fx_arguments_parse(&arguments, argv, error))
        return FX_ERROR_INPUT;
    if (arguments.options.help || arguments.short_help) {
        fx_print_help(arguments.options.help);
        return 0;
    }
    if (arguments.options.version) {
        printf("fxrender %s\n", FX_VERSION);
        return 0;
    }
    fx_report_configure(arguments.options.quiet, arguments.options.verbose);
    av_log_set_level(AV_LOG_QUIET);
    if (fx_option_is_for(fx_option_find("device"), arguments.command->bit) ||
        arguments.command->run == fx_command_devices)
        fx_context_prepare_process();
    fx_text_prepare_process();
    if (arguments.options.watch)
        return fx_watch(&arguments, error);
    fx_signals_handle();
    return arguments.command->run(&arguments, error);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fx_print_help(false);
        return FX_ERROR_INPUT;
    }
    g_autoptr(GError) error = NULL;
    int status = run(argv, &error);
    if (!error && (fflush(stdout) != 0 || ferror(stdout)))
        fx_fail(&error, "cannot write to standard output: %s", g_strerror(errno));
    return error ? fx_report_error(error) : status;
}
