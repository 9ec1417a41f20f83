#include "cli/arguments.h"

#include "base/file.h"
#include "base/suggest.h"
#include "pipeline/format.h"
#include "scene/kinds.h"
#include "scene/preset.h"

#include <string.h>

typedef struct {
    FxArguments *arguments;
    char **next;
    GPtrArray *given; // FxOption
    const char *first_parameter;
    bool is_mark; // of a deck, which may be a stranger's
} Parser;

static const FxCommand *find_command(const char *word)
{
    for (const FxCommand *command = fx_commands + 1; command->name; command++)
        if (g_str_equal(word, command->name))
            return command;
    return NULL;
}

// Whether a parameter takes a value is known only once its source is loaded, and the source may
// come later. So the next word is its value, unless that word is plainly something else.
static bool next_is_value(const Parser *parser, const char *name)
{
    const char *word = *parser->next;
    if (!word || (word[0] == '-' && !g_ascii_isdigit(word[1]) && word[1] != '.'))
        return false;
    if (g_regex_match_simple("^i?channel\\d$|^(u_?)?tex(ture)?\\d*$", name,
                             G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return true; // a texture, though a.png looks like an output
    guint words = parser->arguments->words->len;
    if (words == 0 && (find_command(word) || fx_effect_is_built_in(word) ||
                       fx_effect_kind_find(word) || fx_preset_built_in(word) ||
                       (fx_name_is_path(word) && g_file_test(word, G_FILE_TEST_EXISTS))))
        return false;
    if (parser->is_mark) // which has no output
        return true;
    if (fx_format_choose(NULL, word, NULL))
        return false;
    bool is_last_chance_of_an_output = words == 1 && !parser->next[1] && strchr(word, '/');
    return !is_last_chance_of_an_output;
}

static bool take_option(Parser *parser, const FxOption *option, const char *flag, const char *value,
                        GError **error)
{
    FxArguments *arguments = parser->arguments;
    if (!value && option->placeholder && !option->yields) {
        if (!*parser->next)
            return fx_refuse(error, "%s needs a value: %s", flag, option->placeholder);
        value = *parser->next++;
    }
    if (parser->is_mark && option->scope == FX_SCOPE_RUN && !option->yields)
        return fx_refuse(error, "--%s cannot be given in a deck, only on the command line",
                         option->name);
    g_ptr_array_add(parser->given, (gpointer)option);
    // With a value, a switch of the run that yields can only be meant for a parameter.
    if (option->scope == FX_SCOPE_RUN && option->yields && g_strcmp0(value, "true") == 0)
        value = NULL;
    if (option->scope == FX_SCOPE_RUN && option->yields && g_strcmp0(value, "false") == 0)
        fx_option_apply(option, value, &arguments->options, NULL);
    if (option->scope == FX_SCOPE_RUN && !(option->yields && (value || parser->is_mark))) {
        if (!fx_option_apply(option, value ? value : "true", &arguments->options, error))
            return fx_blame(error, flag);
        return true;
    }
    FxSetting setting = {option->name, value, .origin = flag};
    return fx_settings_add(arguments->flags->settings, arguments->flags->strings, setting, error);
}

// Whether the next word may be a source, a batch file or an output, and not a colour, a list, a
// range or a choice.
static bool could_be_operand(const Parser *parser)
{
    const FxArguments *arguments = parser->arguments;
    if (g_regex_match_simple("^#|,|^[-.\\d]+\\.\\.", *parser->next, G_REGEX_RAW, 0))
        return arguments->command->bit == FX_FOR_BATCH;
    if (parser->is_mark)
        return arguments->words->len == 0;
    if (arguments->words->len == 0 || fx_name_is_path(*parser->next))
        return true;
    for (char **word = parser->next + 1; *word; word++)
        if (g_str_equal(*word, "-") || fx_format_choose(NULL, *word, NULL))
            return false;
    return arguments->words->len == 1;
}

// An option that yields to a parameter is read as one would be.
static bool takes_next(const Parser *parser, const FxOption *option)
{
    double number;
    bool on;
    if (!next_is_value(parser, option->name))
        return false;
    if (option->placeholder || fx_parse_switch(*parser->next, &on, NULL) ||
        fx_parse_number(*parser->next, -G_MAXDOUBLE, G_MAXDOUBLE, &number, NULL))
        return true;
    return !could_be_operand(parser);
}

static bool take_long(Parser *parser, const char *word, GError **error)
{
    const char *equals = strchr(word, '=');
    g_autofree char *flag = g_strndup(word, equals ? (size_t)(equals - word) : strlen(word));
    const char *name = flag + 2, *value = equals ? equals + 1 : NULL;
    bool negated = g_str_has_prefix(name, "no-") && !value;
    if (negated) {
        name += strlen("no-");
        value = "false";
    }
    const FxOption *option = fx_option_find(name);
    if (option && option->yields && !value && takes_next(parser, option))
        value = *parser->next++;
    if (option && !(negated && option->placeholder))
        return take_option(parser, option, flag, value, error);

    if (!value && next_is_value(parser, name))
        value = *parser->next++;
    if (!parser->first_parameter)
        parser->first_parameter = word;
    FxSetting setting = {name, value, flag, .parameter = option != NULL};
    FxRequest *flags = parser->arguments->flags;
    return fx_settings_add(flags->settings, flags->strings, setting, error);
}

static bool take_short(Parser *parser, const char *word, GError **error)
{
    if (g_str_equal(word, "-h")) {
        parser->arguments->short_help = true;
        return true;
    }
    for (const FxOption *option = fx_options; option->name; option++)
        if (option->letter == word[1] && (!word[2] || option->placeholder))
            return take_option(parser, option, word, word[2] ? word + 2 : NULL, error);
    if (fx_option_find(word + 1))
        return fx_refuse(error, "unknown option '%s'; did you mean '-%s'?", word, word);
    return fx_refuse(error,
                     "unknown option '%s'; outputs need no flag, and a name that starts with "
                     "a dash goes after --",
                     word);
}

static bool check_command(const Parser *parser, GError **error)
{
    const FxArguments *arguments = parser->arguments;
    const FxCommand *command = arguments->command;
    const char *title = *command->name ? command->name : "a render";
    for (guint i = 0; i < parser->given->len; i++) {
        const FxOption *option = parser->given->pdata[i];
        if (!fx_option_is_for(option, command->bit))
            return fx_refuse(error, "--%s is not an option of %s", option->name, title);
    }
    if (parser->first_parameter && !fx_option_is_for(fx_option_find("set"), command->bit)) {
        g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(1, g_free, TRUE);
        for (const FxOption *option = fx_options; option->name; option++)
            if (fx_option_is_for(option, command->bit))
                g_ptr_array_add(known, g_strconcat("--", option->name, NULL));
        return fx_refuse_unknown(error, "option", parser->first_parameter,
                                 (const char *const *)known->pdata, NULL);
    }
    int count = (int)arguments->words->len;
    if (count >= command->fewest_words && count <= command->most_words)
        return true;
    for (const FxCommand *other = fx_commands + 1; !*command->name && count && other->name; other++)
        if (fx_suggest(arguments->words->pdata[0], (const char *[]){other->name, NULL}))
            return fx_refuse(error, "unknown command '%s'; did you mean '%s'?",
                             (char *)arguments->words->pdata[0], other->name);
    if (!*command->name && count == 1)
        return fx_refuse(error, "name a source and an output, as in: fxrender radar out.mp4");
    return fx_refuse(error, "usage: fxrender %s; see 'fxrender --help'", command->usage);
}

static bool read_words(Parser *parser, GError **error)
{
    FxArguments *arguments = parser->arguments;
    *arguments = (FxArguments){fx_commands, g_ptr_array_new(), fx_options_default(),
                               .flags = fx_request_create()};
    bool only_words = false;
    while (*parser->next) {
        char *word = *parser->next++;
        bool first = arguments->words->len == 0 && arguments->command == fx_commands;
        if (only_words || word[0] != '-' || !word[1]) {
            if (first && find_command(word))
                arguments->command = find_command(word);
            else
                g_ptr_array_add(arguments->words, word);
        } else if (g_str_equal(word, "--")) {
            only_words = true;
        } else if (!(word[1] == '-' ? take_long : take_short)(parser, word, error)) {
            return false;
        }
    }
    return true;
}

bool fx_arguments_parse(FxArguments *arguments, char **argv, GError **error)
{
    g_autoptr(GPtrArray) given = g_ptr_array_new();
    Parser parser = {.arguments = arguments, .next = argv + 1, .given = given};
    if (!read_words(&parser, error))
        return false;
    return arguments->short_help || arguments->options.help || arguments->options.version ||
           check_command(&parser, error);
}

bool fx_arguments_parse_mark(FxArguments *arguments, char **argv, GError **error)
{
    g_autoptr(GPtrArray) given = g_ptr_array_new();
    Parser parser = {.arguments = arguments, .next = argv + 1, .given = given, .is_mark = true};
    if (!read_words(&parser, error))
        return false;
    if (arguments->command != fx_commands || arguments->words->len == 0)
        return fx_refuse(error, "name a source, as in: fxrender radar");
    if (arguments->words->len > 1)
        return fx_refuse(error,
                         "a mark has a source and options, and no output; remove '%s', or "
                         "quote it with the words before it",
                         (char *)arguments->words->pdata[1]);
    return true;
}

void fx_arguments_clear(FxArguments *arguments)
{
    if (!arguments->words)
        return;
    g_ptr_array_unref(arguments->words);
    fx_request_destroy(arguments->flags);
}

FxRequest *fx_arguments_request(const FxArguments *arguments, const char *source)
{
    FxRequest *request = fx_request_create();
    request->source.value = source;
    g_array_append_vals(request->settings, arguments->flags->settings->data,
                        arguments->flags->settings->len);
    return request;
}
