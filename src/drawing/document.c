#include "drawing/document.h"

#include "base/limits.h"
#include "drawing/css/declarations.h"

#include <gio/gio.h>
#include <libxml/HTMLparser.h>
#include <libxml/SAX2.h>
#include <libxml/parserInternals.h>
#include <string.h>

// Long values are allowed, which turns libxml2's other limits off. Those here stand in for them.
enum { OPTIONS = XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOERROR | XML_PARSE_NOWARNING };
enum { HEAD_BYTES = 1 << 16 };

typedef struct {
    const char *name;
    GPtrArray *notes;
    size_t bytes;
    int elements;
    GError *refusal;
    char *damage; // the first fault in the XML
} Reading;

bool fx_document_refuse_damaged(const char *name, const char *reason, GError **error)
{
    return fx_refuse(error, "cannot decode '%s': it is damaged (%.*s)", name,
                     (int)strcspn(reason, "\n"), reason);
}

bool fx_document_refuse_bytes(const char *name, GError **error)
{
    return fx_refuse(error, "'%s' is past the limit of %d MiB for an SVG and all that it holds",
                     name, FX_MAX_DRAWING_BYTES >> 20);
}

bool fx_document_refuse_elements(const char *name, GError **error)
{
    return fx_refuse(error, "'%s' is past the limit of %d elements, counting each use of one", name,
                     FX_MAX_DRAWING_ELEMENTS);
}

// Returns all that is sound, or stops soon after `limit` bytes.
static GBytes *gunzip(const uint8_t *data, size_t size, size_t limit)
{
    g_autoptr(GZlibDecompressor) gzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    GByteArray *plain = g_byte_array_new();
    GConverterResult result = G_CONVERTER_CONVERTED;
    while (result == G_CONVERTER_CONVERTED && plain->len <= limit) {
        uint8_t part[HEAD_BYTES];
        size_t taken = 0, made = 0;
        result = g_converter_convert(G_CONVERTER(gzip), data, size, part, sizeof part,
                                     G_CONVERTER_INPUT_AT_END, &taken, &made, NULL);
        g_byte_array_append(plain, part, made);
        data += taken;
        size -= taken;
    }
    return g_byte_array_free_to_bytes(plain);
}

static bool starts_with(const uint8_t *data, size_t size, const char *magic)
{
    return size >= strlen(magic) && memcmp(data, magic, strlen(magic)) == 0;
}

static GBytes *unpack(const uint8_t *data, size_t size, size_t limit)
{
    return starts_with(data, size, "\x1f\x8b") ? gunzip(data, size, limit)
                                               : g_bytes_new_static(data, size);
}

bool fx_document_recognise(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) head = unpack(data, size, HEAD_BYTES);
    data = g_bytes_get_data(head, &size);
    size = MIN(size, HEAD_BYTES);
    return size > 0 && (memmem(data, size, "<svg", 4) || memmem(data, size, "<!DOCTYPE svg", 13) ||
                        memmem(data, size, "<\0s\0v\0g", 7));
}

// Returns UTF-8 if the text is UTF-16, and drops what some writers put before the first tag.
static GString *decode(GBytes *bytes)
{
    size_t size;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    g_autofree char *converted = NULL;
    if (starts_with(data, size, "\xff\xfe") || starts_with(data, size, "\xfe\xff"))
        converted =
            g_convert((const char *)data, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, NULL);
    GString *text =
        converted ? g_string_new(converted) : g_string_new_len((const char *)data, (gssize)size);
    return g_string_erase(text, 0, (gssize)strspn(text->str, "\xef\xbb\xbf" FX_CSS_SPACES));
}

static Reading *reading_of(void *context)
{
    return ((xmlParserCtxt *)context)->_private;
}

// Returns where to put the reason, which is nowhere if there is one already.
static GError **stop(void *context)
{
    xmlStopParser(context);
    Reading *reading = reading_of(context);
    return reading->refusal ? NULL : &reading->refusal;
}

static void on_element(void *context, const xmlChar *name, const xmlChar *prefix,
                       const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                       int attribute_count, int defaulted_count, const xmlChar **attributes)
{
    Reading *reading = reading_of(context);
    if (++reading->elements > FX_MAX_DRAWING_ELEMENTS)
        fx_document_refuse_elements(reading->name, stop(context));
    else if (((xmlParserCtxt *)context)->nodeNr >= FX_MAX_DRAWING_DEPTH)
        fx_refuse(stop(context), "'%s' is past the limit of %d elements one inside another",
                  reading->name, FX_MAX_DRAWING_DEPTH);
    else
        xmlSAX2StartElementNs(context, name, prefix, uri, namespace_count, namespaces,
                              attribute_count, defaulted_count, attributes);
}

static void on_entity_declared(void *context, const xmlChar *name, int type,
                               G_GNUC_UNUSED const xmlChar *public_id,
                               G_GNUC_UNUSED const xmlChar *system_id, xmlChar *content)
{
    Reading *reading = reading_of(context);
    bool is_inside = type == XML_INTERNAL_GENERAL_ENTITY && content;
    if (is_inside &&
        g_regex_match_simple("<|&(?!#|(amp|lt|gt|quot|apos);)", (char *)content, 0, 0)) {
        fx_refuse(stop(context), "'%s' has an entity made of other entities or of elements",
                  reading->name);
        return;
    }
    if (type == XML_EXTERNAL_GENERAL_PARSED_ENTITY)
        fx_notes_add(reading->notes, "'%s' has the entity '%s' from outside it, which is left out",
                     reading->name, (const char *)name);
    bool is_parameter =
        type == XML_INTERNAL_PARAMETER_ENTITY || type == XML_EXTERNAL_PARAMETER_ENTITY;
    xmlSAX2EntityDecl(context, name,
                      is_parameter ? XML_INTERNAL_PARAMETER_ENTITY : XML_INTERNAL_GENERAL_ENTITY,
                      NULL, NULL, is_inside ? content : BAD_CAST "");
}

static xmlEntity *on_entity_used(void *context, const xmlChar *name)
{
    Reading *reading = reading_of(context);
    xmlEntity *entity = xmlGetDocEntity(((xmlParserCtxt *)context)->myDoc, name);
    reading->bytes += entity ? entity->length : 0;
    if (reading->bytes <= FX_MAX_DRAWING_BYTES)
        return entity;
    fx_document_refuse_bytes(reading->name, stop(context));
    return NULL;
}

// `pointer` is to a const xmlError from libxml2 2.12, and to a plain one before.
static void on_fault(void *context, const void *pointer)
{
    const xmlError *fault = pointer;
    Reading *reading = reading_of(context);
    if (!reading->damage &&
        (fault->level == XML_ERR_FATAL || fault->code == XML_WAR_UNDECLARED_ENTITY))
        reading->damage = g_strdup_printf("line %d: %s", fault->line, fault->message);
}

static xmlDoc *parse(const GString *text, Reading *reading)
{
    reading->bytes = text->len;
    reading->elements = 0;
    g_clear_pointer(&reading->damage, g_free);
    xmlParserCtxt *parser = xmlNewParserCtxt();
    parser->_private = reading;
    parser->sax->startElementNs = on_element;
    parser->sax->entityDecl = on_entity_declared;
    parser->sax->getEntity = on_entity_used;
    parser->sax->serror = (xmlStructuredErrorFunc)on_fault;
    parser->sax->externalSubset = NULL;
    parser->sax->attributeDecl = NULL;
    // The thread's handler also hears of faults in the encoding, which libxml2 would print.
    xmlSetStructuredErrorFunc(parser, (xmlStructuredErrorFunc)on_fault);
    // Files are often saved as UTF-8 whatever encoding they name.
    int encoding = g_utf8_validate_len(text->str, text->len, NULL) ? XML_PARSE_IGNORE_ENC : 0;
    xmlDoc *document = xmlCtxtReadMemory(parser, text->str, (int)text->len, NULL, NULL,
                                         OPTIONS | XML_PARSE_NOENT | encoding);
    xmlSetStructuredErrorFunc(NULL, NULL);
    xmlFreeParserCtxt(parser);
    if (reading->refusal || reading->damage)
        g_clear_pointer(&document, xmlFreeDoc);
    return document;
}

static gboolean rewrite_html(const GMatchInfo *match, GString *result, G_GNUC_UNUSED gpointer data)
{
    g_autofree char *whole = g_match_info_fetch(match, 0);
    g_autofree char *name = g_match_info_fetch(match, 1);
    const htmlEntityDesc *entity = htmlEntityLookup(BAD_CAST name);
    if (entity) {
        g_string_append_printf(result, "&#%u;", entity->value);
    } else if (whole[0] == '&') {
        g_string_append(result, whole);
    } else if (whole[1] != '/') {
        g_string_append_len(result, whole, (gssize)strlen(whole) - 1);
        g_string_append(result, g_str_has_suffix(whole, "/>") ? ">" : "/>");
    }
    return FALSE;
}

static GString *html_to_xml(const GString *text)
{
    g_autoptr(GRegex) html =
        g_regex_new("&(\\w++);|</?(?:br|hr|img|wbr|col)(?=[\\s/>])[^<>]*+>", G_REGEX_RAW, 0, NULL);
    g_autofree char *xml =
        g_regex_replace_eval(html, text->str, (gssize)text->len, 0, 0, rewrite_html, NULL, NULL);
    return g_string_new(xml);
}

static void drop_prolog(xmlDoc *document)
{
    for (xmlNode *node = document->children, *next; node; node = next) {
        next = node->next;
        if (node->type == XML_DTD_NODE || node->type == XML_PI_NODE)
            fx_xml_remove(node);
    }
}

xmlDoc *fx_document_read(GBytes *bytes, const char *name, GPtrArray *notes, GError **error)
{
    g_autoptr(GBytes) plain =
        unpack(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), FX_MAX_DRAWING_BYTES);
    if (g_bytes_get_size(plain) > FX_MAX_DRAWING_BYTES) {
        fx_document_refuse_bytes(name, error);
        return NULL;
    }
    g_autoptr(GString) text = decode(plain);
    Reading reading = {.name = name, .notes = notes};
    g_autoptr(xmlDoc) document = parse(text, &reading);
    if (!document && !reading.refusal) {
        g_autoptr(GString) xml = html_to_xml(text);
        document = parse(xml, &reading);
    }
    g_autofree char *damage = reading.damage;
    const xmlNode *root = document ? xmlDocGetRootElement(document) : NULL;
    if (root && fx_xml_is(root, "svg")) {
        drop_prolog(document);
        return g_steal_pointer(&document);
    }
    if (reading.refusal)
        g_propagate_error(error, reading.refusal);
    else if (root)
        fx_refuse(error, "'%s' is not an SVG image: it starts with <%s>", name, (char *)root->name);
    else
        fx_document_refuse_damaged(name, damage ? damage : "it is empty", error);
    return NULL;
}

xmlDoc *fx_document_read_back(GBytes *bytes)
{
    return xmlReadMemory(g_bytes_get_data(bytes, NULL), (int)g_bytes_get_size(bytes), NULL, NULL,
                         OPTIONS);
}
