#include "scene/yaml_tree.h"

#include "base/file.h"
#include "base/limits.h"
#include "scene/yaml_source.h"

#include <string.h>
#include <yaml.h>

// No document within the size limit weighs more than this without aliases.
enum { MAX_WEIGHT = 4 * FX_MAX_SOURCE_BYTES };

static const char quoting_advice[] =
    "in YAML, # starts a comment, so put a value that has one in quotes, as in \"#00ff88\"";

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    FxYaml *yaml;
    GHashTable *anchors;
    const char *file, *text;
    size_t size;
    const char *cursor; // in `text`: libyaml's marks count characters, not bytes
    size_t cursor_index;
} Reader;

static int line_at(const Reader *reader, size_t offset)
{
    int line = 1;
    for (size_t i = 0; i < MIN(offset, reader->size); i++)
        line += reader->text[i] == '\n';
    return line;
}

// What pasted text often brings, as the end of a message.
static const char *likely_cause(const Reader *reader)
{
    if (strstr(reader->text, "```"))
        return "; remove the lines of ```";
    if (g_regex_match_simple("^[ \t]*/[/*]", reader->text, G_REGEX_MULTILINE | G_REGEX_RAW, 0))
        return "; a comment starts with #";
    if (strstr(reader->text, "\n\t"))
        return "; indent with spaces, not tabs";
    if (strstr(reader->text, ":\u00a0"))
        return "; a no-break space follows a colon";
    return "";
}

static bool explain_syntax(const Reader *reader, GError **error)
{
    // A bare # inside [...] or {...} comments out the closing bracket, so the parser
    // stumbles on some later line.
    g_autoptr(GRegex) bare_hash = g_regex_new(
        "[:,\\[] +#[[:xdigit:]]{3,8} *[,\\]}]|[\\[{][^\\[\\]{}#\"'\n]* #\\w[^\\[{\n]*[,\\]}]",
        G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int offset;
    if (g_regex_match_full(bare_hash, reader->text, (gssize)reader->size, 0, 0, &match, NULL) &&
        g_match_info_fetch_pos(match, 0, &offset, NULL))
        return fx_refuse(error, "%s:%d: %s", reader->file, line_at(reader, offset), quoting_advice);

    const yaml_parser_t *parser = &reader->parser;
    if (parser->error == YAML_READER_ERROR)
        return fx_refuse(error, "%s:%d: %s; save the file as UTF-8", reader->file,
                         line_at(reader, parser->problem_offset), parser->problem);
    return fx_refuse(error, "%s:%zu: this is not valid YAML: %s%s", reader->file,
                     parser->problem_mark.line + 1, parser->problem, likely_cause(reader));
}

static bool advance(Reader *reader, GError **error)
{
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event) || explain_syntax(reader, error);
}

static void destroy_node(gpointer data)
{
    FxNode *node = data;
    if (node->items)
        g_ptr_array_unref(node->items);
    g_free(node);
}

static FxNode *create_node(Reader *reader)
{
    FxNode *node = g_new0(FxNode, 1);
    node->file = reader->file;
    node->line = (int)reader->event.start_mark.line + 1;
    node->weight = 1;
    g_ptr_array_add(reader->yaml->nodes, node);
    return node;
}

// Adds the pairs of `from` whose keys `map` lacks.
static bool merge(FxNode *map, GHashTable *keys, const FxNode *from, GError **error)
{
    if (from->kind == FX_NODE_SCALAR)
        return fx_node_refuse(from, error, "<< takes a map, or a list of maps");
    for (guint i = 0; i < from->items->len; i++) {
        if (from->kind == FX_NODE_LIST) {
            if (!merge(map, keys, fx_node_item(from, i), error))
                return false;
        } else if (i % 2 == 0 &&
                   g_hash_table_add(keys, g_ascii_strdown(fx_node_item(from, i)->text, -1))) {
            g_ptr_array_add(map->items, from->items->pdata[i]);
            g_ptr_array_add(map->items, from->items->pdata[i + 1]);
        }
    }
    return true;
}

// Refuses a repeated key, and replaces << by what it brings.
static bool finish_map(FxNode *map, GError **error)
{
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) written = map->items;
    map->items = g_ptr_array_new();
    const FxNode *merged = NULL;
    for (guint i = 0; i < written->len; i += 2) {
        const FxNode *key = written->pdata[i];
        if (!key->text)
            return fx_node_refuse(key, error, "a key must be a name");
        if (!g_hash_table_add(keys, g_strdelimit(g_ascii_strdown(key->text, -1), "_", '-')))
            return fx_node_refuse(key, error, "the key '%s' is repeated", key->text);
        if (g_str_equal(key->text, "<<"))
            merged = written->pdata[i + 1];
    }
    // Merged pairs come first, so that the map's own presets and sets apply after them.
    if (merged && !merge(map, keys, merged, error))
        return false;
    for (guint i = 0; i < written->len; i += 2) {
        if (!g_str_equal(((FxNode *)written->pdata[i])->text, "<<")) {
            g_ptr_array_add(map->items, written->pdata[i]);
            g_ptr_array_add(map->items, written->pdata[i + 1]);
        }
    }
    return true;
}

// The comment that follows the scalar on its line, from its #, or NULL.
static char *comment_after_scalar(Reader *reader)
{
    for (; reader->cursor_index < reader->event.end_mark.index && *reader->cursor;
         reader->cursor_index++)
        reader->cursor = g_utf8_next_char(reader->cursor);
    const char *next = reader->cursor + strspn(reader->cursor, " \t");
    return *next == '#' ? g_strchomp(g_strndup(next, strcspn(next, "\r\n"))) : NULL;
}

// "Item #1" and "take #2.png" look like one value each, where "Item # a note" does not.
static bool may_continue_value(const char *key, const char *value, const char *comment)
{
    if (g_ascii_isspace(comment[1]) || comment[1] == '#')
        return false;
    g_autofree char *setting =
        fx_word_in(key, "set") ? g_strndup(value, strcspn(value, "=")) : g_strdup(key);
    const char *name = strrchr(setting, '.') ? strrchr(setting, '.') + 1 : setting;
    if (fx_word_in(name, "text font description"))
        return true;
    return fx_word_in(name,
                      "image shader source preset output channel0 channel1 channel2 channel3") &&
           g_regex_match_simple("\\.[[:alpha:]]\\w*$", comment, G_REGEX_RAW, 0);
}

static bool read_scalar(Reader *reader, FxNode *node, const char *key, GError **error)
{
    char *value = (char *)reader->event.data.scalar.value;
    const char *tag = (const char *)reader->event.data.scalar.tag;
    yaml_scalar_style_t style = reader->event.data.scalar.style;
    node->weight += reader->event.data.scalar.length;
    if (strlen(value) < reader->event.data.scalar.length)
        return fx_node_refuse(node, error, "a value cannot hold the character U+0000");
    if (tag && !g_str_has_prefix(tag, "tag:yaml.org,2002:"))
        return fx_node_refuse(
            node, error, "in YAML, %s is a tag; put a value that starts with ! in quotes", tag);

    if (style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE)
        value = g_strchomp(value + strspn(value, "\n"));
    if (style == YAML_PLAIN_SCALAR_STYLE) {
        if (!*value)
            return true;
        g_autofree char *comment = comment_after_scalar(reader);
        if (comment && may_continue_value(key, value, comment))
            return fx_node_refuse(node, error,
                                  "in YAML, # starts a comment; write \"%s %s\" in quotes, or put "
                                  "a space after the # if it is one",
                                  value, comment);
        node->is_null =
            !tag && g_strv_contains((const char *[]){"null", "Null", "NULL", "~", NULL}, value);
    }
    if (!node->is_null)
        node->text = g_string_chunk_insert(reader->yaml->strings, value);
    return true;
}

// `key` is the one that the node stands under, or "".
static FxNode *read_node(Reader *reader, const char *key, int depth, GError **error);

static bool read_items(Reader *reader, FxNode *node, const char *key, int depth, GError **error)
{
    node->items = g_ptr_array_new();
    while (depth + node->height < FX_MAX_DEPTH) {
        if (!advance(reader, error))
            return false;
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            return finish_map(node, error);
        if (node->kind == FX_NODE_MAP) {
            guint count = node->items->len;
            key = count % 2 == 1 ? fx_node_item(node, count - 1)->text : NULL;
        }
        FxNode *item = read_node(reader, key ? key : "", depth + 1, error);
        if (!item)
            return false;
        g_ptr_array_add(node->items, item);
        node->height = MAX(node->height, item->items ? item->height + 1 : 0);
        node->weight += item->weight;
        if (node->weight > MAX_WEIGHT)
            return fx_node_refuse(node, error, "aliases expand past the limit of 4 MiB");
    }
    return fx_node_refuse(node, error, "nested deeper than the limit of %d levels", FX_MAX_DEPTH);
}

static FxNode *read_node(Reader *reader, const char *key, int depth, GError **error)
{
    const yaml_event_t *event = &reader->event;
    FxNode *node = create_node(reader);
    if (event->type == YAML_ALIAS_EVENT) {
        FxNode *named = g_hash_table_lookup(reader->anchors, event->data.alias.anchor);
        if (!named)
            fx_node_refuse(node, error, "no anchor &%s ends before this", event->data.alias.anchor);
        return named;
    }

    g_autofree char *anchor = NULL;
    if (event->type == YAML_SCALAR_EVENT) {
        anchor = g_strdup((const char *)event->data.scalar.anchor);
        if (!read_scalar(reader, node, key, error))
            return NULL;
    } else {
        bool is_map = event->type == YAML_MAPPING_START_EVENT;
        anchor = g_strdup((const char *)(is_map ? event->data.mapping_start.anchor
                                                : event->data.sequence_start.anchor));
        node->kind = is_map ? FX_NODE_MAP : FX_NODE_LIST;
        if (!read_items(reader, node, key, depth, error))
            return NULL;
    }
    if (anchor)
        g_hash_table_insert(reader->anchors, g_steal_pointer(&anchor), node);
    return node;
}

static bool read_document(Reader *reader, GError **error)
{
    while (reader->event.type != YAML_STREAM_END_EVENT) {
        bool starts = reader->event.type == YAML_DOCUMENT_START_EVENT;
        if (!advance(reader, error))
            return false;
        if (!starts)
            continue;
        const FxNode *root = read_node(reader, "", 0, error);
        if (!root)
            return false;
        if (!root->items && !root->text)
            continue;
        if (reader->yaml->root)
            return fx_node_refuse(root, error, "a file holds one document; this is a second");
        if (root->kind != FX_NODE_MAP)
            return fx_node_refuse(root, error, "expected keys and values, such as 'size: 720p'%s",
                                  likely_cause(reader));
        reader->yaml->root = root;
    }
    return reader->yaml->root || fx_refuse(error, "%s:1: the file is empty", reader->file);
}

FxYaml *fx_yaml_parse(const char *file, const char *text, size_t size, GError **error)
{
    g_autoptr(GString) source = fx_yaml_source_create(text, size);
    g_autoptr(FxYaml) yaml = g_new0(FxYaml, 1);
    yaml->nodes = g_ptr_array_new_with_free_func(destroy_node);
    yaml->strings = g_string_chunk_new(1024);
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = {.yaml = yaml,
                     .anchors = anchors,
                     .file = g_string_chunk_insert(yaml->strings, file),
                     .text = source->str,
                     .size = source->len,
                     .cursor = source->str};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)reader.text, reader.size);
    yaml_parser_set_encoding(&reader.parser, YAML_UTF8_ENCODING);
    bool read = read_document(&reader, error);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return read ? g_steal_pointer(&yaml) : NULL;
}

void fx_yaml_destroy(FxYaml *yaml)
{
    if (!yaml)
        return;
    g_ptr_array_unref(yaml->nodes);
    g_string_chunk_free(yaml->strings);
    g_free(yaml);
}

const FxNode *fx_node_find(const FxNode *map, const char *key)
{
    for (guint i = 0; i < map->items->len; i += 2)
        if (g_ascii_strcasecmp(fx_node_item(map, i)->text, key) == 0)
            return fx_node_item(map, i + 1);
    return NULL;
}

static bool flatten(const FxNode *node, const char *key, GString *text, GError **error)
{
    if (node->kind == FX_NODE_MAP)
        return fx_node_refuse(node, error, "'%s' takes a value, not keys of its own", key);
    if (node->kind == FX_NODE_SCALAR) {
        if (node->is_null)
            return fx_node_refuse(
                node, error,
                "'%s' has no value; leave the key out, or put null or ~ in quotes to mean the word",
                key);
        if (!node->text)
            return fx_node_refuse(node, error, "'%s' has no value; %s", key, quoting_advice);
        g_string_append(text, node->text);
        return true;
    }
    for (guint i = 0; i < node->items->len; i++)
        if (!flatten(fx_node_item(node, i), key, g_string_append(text, i ? "," : ""), error))
            return false;
    return true;
}

char *fx_node_flatten(const FxNode *node, const char *key, GError **error)
{
    GString *text = g_string_new(NULL);
    return g_string_free(text, !flatten(node, key, text, error));
}

char *fx_node_origin(const FxNode *node)
{
    return g_strdup_printf("%s:%d", node->file, node->line);
}

bool fx_node_blame(const FxNode *node, GError **error)
{
    g_autofree char *origin = fx_node_origin(node);
    return fx_blame(error, origin);
}
