// The command line, split into a command, its words, its run options and its settings.
#pragma once

#include "scene/options.h"
#include "scene/request.h"

typedef struct FxArguments FxArguments;

typedef struct {
    const char *name; // "" for rendering
    const char *usage, *summary;
    unsigned bit; // FX_FOR_...
    int fewest_words, most_words;
    // Returns the exit status, or sets `error`.
    int (*run)(const FxArguments *arguments, GError **error);
} FxCommand;

extern const FxCommand fx_commands[]; // ends with a NULL name

struct FxArguments {
    const FxCommand *command;
    GPtrArray *words;  // what is neither an option nor the command; borrowed from argv
    FxOptions options; // only those of FX_SCOPE_RUN are set
    FxRequest *flags;  // all other options and parameters, as settings
    bool short_help;
};

bool fx_arguments_parse(FxArguments *arguments, char **argv, GError **error);

// The same for the command in a deck's shape: a source, and options that are not those of a run.
bool fx_arguments_parse_mark(FxArguments *arguments, char **argv, GError **error);

void fx_arguments_clear(FxArguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxArguments, fx_arguments_clear)

// A request for `source` with the command line's flags, which it borrows.
FxRequest *fx_arguments_request(const FxArguments *arguments, const char *source);
