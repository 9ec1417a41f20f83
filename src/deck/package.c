#include "deck/package.h"

#include "base/file.h"
#include "base/limits.h"

#include <libxml/parser.h>
#include <string.h>

static const char types_name[] = "[Content_Types].xml";

struct FxPackage {
    FxArchive *archive;
    xmlDoc *types;
    bool types_are_changed;
    GHashTable *parts;    // those that have been read or added, by key
    GHashTable *unlinked; // the keys of parts that may have nothing left that leads to them
};

static void destroy_part(gpointer data)
{
    FxDeckPart *part = data;
    if (part->root)
        xmlFreeDoc(part->root->doc);
    if (part->links)
        xmlFreeDoc(part->links->doc);
    g_free(part->name);
    g_free(part);
}

static FxPackage *create(FxArchive *archive)
{
    FxPackage *package = g_new(FxPackage, 1);
    *package =
        (FxPackage){.archive = archive,
                    .parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, destroy_part),
                    .unlinked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return package;
}

void fx_package_destroy(FxPackage *package)
{
    if (!package)
        return;
    fx_archive_destroy(package->archive);
    xmlFreeDoc(package->types);
    g_hash_table_unref(package->parts);
    g_hash_table_unref(package->unlinked);
    g_free(package);
}

FxArchive *fx_package_archive(const FxPackage *package)
{
    return package->archive;
}

// The conventions forbid a DTD, and without one there are no entities.
static void stop_at_dtd(void *parser, G_GNUC_UNUSED const xmlChar *name,
                        G_GNUC_UNUSED const xmlChar *public_id,
                        G_GNUC_UNUSED const xmlChar *system_id)
{
    xmlStopParser(parser);
    ((xmlParserCtxt *)parser)->wellFormed = 0;
}

static void ignore_fault(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const xmlError *fault)
{
}

static xmlNode *parse(FxPackage *package, const char *name, GError **error)
{
    g_autoptr(GBytes) bytes =
        fx_archive_read(package->archive, name, FX_MAX_DECK_PART_BYTES + 1, error);
    if (!bytes)
        return NULL;
    if (g_bytes_get_size(bytes) > FX_MAX_DECK_PART_BYTES) {
        fx_refuse(error, "the deck's %s is past the limit of %d MiB", name,
                  FX_MAX_DECK_PART_BYTES >> 20);
        return NULL;
    }
    xmlParserCtxt *parser = xmlNewParserCtxt();
    parser->sax->internalSubset = stop_at_dtd;
    xmlSetStructuredErrorFunc(NULL, (xmlStructuredErrorFunc)ignore_fault);
    xmlDoc *document = xmlCtxtReadMemory(parser, g_bytes_get_data(bytes, NULL),
                                         (int)g_bytes_get_size(bytes), NULL, NULL, XML_PARSE_NONET);
    xmlSetStructuredErrorFunc(NULL, NULL);
    xmlFreeParserCtxt(parser);
    if (document && xmlDocGetRootElement(document))
        return xmlDocGetRootElement(document);
    xmlFreeDoc(document);
    fx_archive_refuse_damaged(package->archive, error, "%s is not plain, well-formed XML", name);
    return NULL;
}

FxPackage *fx_package_open(const char *path, GError **error)
{
    FxArchive *archive = fx_archive_open(path, error);
    if (!archive)
        return NULL;
    g_autoptr(FxPackage) package = create(archive);
    if (!fx_archive_has(archive, types_name)) {
        fx_archive_refuse_foreign(archive, error);
        return NULL;
    }
    const xmlNode *types = parse(package, types_name, error);
    package->types = types ? types->doc : NULL;
    return types ? g_steal_pointer(&package) : NULL;
}

static void put_xml(FxPackage *package, const char *name, xmlDoc *document)
{
    g_autoptr(GBytes) bytes = fx_xml_write(document);
    fx_archive_put_bytes(package->archive, name, bytes);
}

FxPackage *fx_package_create(const char *name)
{
    FxPackage *package = create(fx_archive_create(name));
    package->types = fx_markup_create("content-types", NULL);
    put_xml(package, types_name, package->types); // readers that stream look for it first
    return package;
}

static char *links_name(const char *name)
{
    const char *slash = strrchr(name, '/');
    int folder = slash ? (int)(slash + 1 - name) : 0;
    return g_strdup_printf("%.*s_rels/%s.rels", folder, name, name + folder);
}

static FxDeckPart *keep(FxPackage *package, const char *name, xmlNode *root, xmlNode *links)
{
    FxDeckPart *part = g_new(FxDeckPart, 1);
    *part = (FxDeckPart){.package = package, .name = g_strdup(name), .root = root, .links = links};
    if (!links)
        part->links = xmlDocGetRootElement(fx_markup_create("relationships", NULL));
    g_hash_table_insert(package->parts, fx_archive_key(name), part);
    return part;
}

FxDeckPart *fx_package_read(FxPackage *package, const char *name, GError **error)
{
    g_autofree char *key = fx_archive_key(name);
    if (g_hash_table_contains(package->parts, key))
        return g_hash_table_lookup(package->parts, key);
    xmlNode *root = *name ? parse(package, name, error) : NULL;
    if (*name && !root)
        return NULL;
    g_autofree char *links_at = links_name(name);
    bool has_links = fx_archive_has(package->archive, links_at);
    xmlNode *links = has_links ? parse(package, links_at, error) : NULL;
    if (!has_links || links)
        return keep(package, name, root, links);
    if (root)
        xmlFreeDoc(root->doc);
    return NULL;
}

void fx_part_forget(FxDeckPart *part)
{
    g_autofree char *key = fx_archive_key(part->name);
    g_hash_table_remove(part->package->parts, key);
}

static xmlNode *add_type(FxPackage *package, const char *element, const char *attribute,
                         const char *value, const char *content_type)
{
    xmlNode *type = fx_xml_add(xmlDocGetRootElement(package->types), element);
    fx_xml_set(type, attribute, value);
    fx_xml_set(type, "ContentType", content_type);
    package->types_are_changed = true;
    return type;
}

static xmlNode *find_type(const FxPackage *package, const char *attribute, const char *value)
{
    g_autofree char *key = fx_archive_key(value);
    FX_EACH_CHILD (type, xmlDocGetRootElement(package->types)) {
        const char *found = fx_xml_get(type, attribute);
        g_autofree char *found_key = found ? fx_archive_key(found) : NULL;
        if (g_strcmp0(found_key, key) == 0)
            return type;
    }
    return NULL;
}

FxDeckPart *fx_package_add(FxPackage *package, const char *name, const char *content_type,
                           const char *template, const char *const *values)
{
    g_autofree char *absolute = g_strconcat("/", name, NULL);
    add_type(package, "Override", "PartName", absolute, content_type);
    FxDeckPart *part =
        keep(package, name, xmlDocGetRootElement(fx_markup_create(template, values)), NULL);
    part->is_changed = true;
    return part;
}

// Some programs give an extension another type than the usual one, which other parts may need.
static void declare_type(FxPackage *package, const char *name, const char *content_type)
{
    g_autofree char *absolute = g_strconcat("/", name, NULL);
    const char *extension = fx_path_extension(name);
    const xmlNode *usual = find_type(package, "Extension", extension);
    if (!usual) {
        xmlNode *type = add_type(package, "Default", "Extension", extension, content_type);
        if (type->parent->children != type)
            xmlAddPrevSibling(type->parent->children, type);
    } else if (!fx_markup_has(usual, "ContentType", content_type) &&
               !find_type(package, "PartName", absolute)) {
        add_type(package, "Override", "PartName", absolute, content_type);
    }
}

void fx_package_add_file(FxPackage *package, const char *name, const char *content_type,
                         const char *path)
{
    declare_type(package, name, content_type);
    fx_archive_put_file(package->archive, name, path);
}

static char *target_of(const char *from, const xmlNode *link)
{
    const char *target = fx_xml_get(link, "Target");
    if (!target || fx_markup_has(link, "TargetMode", "External"))
        return NULL;
    g_autofree char *absolute = g_strconcat("/", from, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autofree char *path = g_canonicalize_filename(target, folder);
    return path[1] ? g_strdup(path + 1) : NULL;
}

static xmlNode *find_link(const FxDeckPart *part, const char *id)
{
    FX_EACH_CHILD (link, part->links)
        if (id && g_strcmp0(fx_xml_get(link, "Id"), id) == 0)
            return link;
    return NULL;
}

char *fx_part_follow(const FxDeckPart *part, const char *id)
{
    return target_of(part->name, find_link(part, id));
}

char *fx_part_follow_type(const FxDeckPart *part, const char *type)
{
    g_autofree char *ending = g_strconcat("/", type, NULL);
    FX_EACH_CHILD (link, part->links)
        if (fx_xml_get(link, "Type") && g_str_has_suffix(fx_xml_get(link, "Type"), ending))
            return target_of(part->name, link);
    return NULL;
}

static char *relative_name(const char *from, const char *to)
{
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    GString *relative = g_string_new(NULL);
    for (const char *at = from + shared; (at = strchr(at, '/')); at++)
        g_string_append(relative, "../");
    return g_string_free(g_string_append(relative, to + shared), FALSE);
}

const char *fx_part_link(FxDeckPart *part, const char *type, const char *target)
{
    char id[24];
    unsigned long number = xmlChildElementCount(part->links);
    do
        g_snprintf(id, sizeof id, "rId%lu", ++number);
    while (find_link(part, id));

    xmlNode *link = fx_xml_add(part->links, "Relationship");
    fx_xml_set(link, "Id", id);
    if (strchr(type, '/'))
        fx_xml_set(link, "Type", type);
    else
        fx_xml_set_printf(link, "Type", "%s/%s",
                          fx_markup_link_namespace(part->root ? part->root : part->links), type);
    g_autofree char *relative = relative_name(part->name, target);
    fx_xml_set(link, "Target", relative);
    part->links_are_changed = true;
    return fx_xml_get(link, "Id");
}

void fx_part_unlink(FxDeckPart *part, const char *id)
{
    xmlNode *link = find_link(part, id);
    g_autofree char *target = target_of(part->name, link);
    if (target)
        g_hash_table_add(part->package->unlinked, fx_archive_key(target));
    if (link)
        fx_xml_remove(link);
    part->links_are_changed |= link != NULL;
}

// The name of the part whose relationships the entry holds, or NULL if it holds something else.
static char *owner_of_links(const char *entry)
{
    const char *marker = g_strrstr(entry, "_rels/");
    if (!marker || !g_str_has_suffix(entry, ".rels"))
        return NULL;
    const char *file = marker + strlen("_rels/");
    return g_strdup_printf("%.*s%.*s", (int)(marker - entry), entry,
                           (int)(strlen(file) - strlen(".rels")), file);
}

static void spare_targets(FxPackage *package, const char *from, const xmlNode *links)
{
    FX_EACH_CHILD (link, links) {
        g_autofree char *target = target_of(from, link);
        g_autofree char *key = target ? fx_archive_key(target) : NULL;
        if (key)
            g_hash_table_remove(package->unlinked, key);
    }
}

static bool spare_linked_parts(FxPackage *package, GError **error)
{
    g_autoptr(GList) parts = g_hash_table_get_values(package->parts);
    for (const GList *each = parts; each; each = each->next)
        spare_targets(package, ((FxDeckPart *)each->data)->name, ((FxDeckPart *)each->data)->links);
    g_auto(GStrv) entries = fx_archive_list(package->archive);
    for (GStrv entry = entries; *entry && g_hash_table_size(package->unlinked) > 0; entry++) {
        g_autofree char *key = fx_archive_key(*entry);
        g_autofree char *owner = owner_of_links(key);
        if (!owner || g_hash_table_contains(package->parts, owner))
            continue;
        const xmlNode *links = parse(package, *entry, error);
        if (!links)
            return false;
        spare_targets(package, owner, links);
        xmlFreeDoc(links->doc);
    }
    return true;
}

static void remove_part(gpointer name, G_GNUC_UNUSED gpointer value, gpointer data)
{
    FxPackage *package = data;
    fx_archive_remove(package->archive, name);
    g_autofree char *absolute = g_strconcat("/", name, NULL);
    xmlNode *type = find_type(package, "PartName", absolute);
    if (type)
        fx_xml_remove(type);
    package->types_are_changed |= type != NULL;
}

FxSink *fx_package_write(FxPackage *package, const char *path, FxRecipe recipe, GError **error)
{
    if (!spare_linked_parts(package, error))
        return NULL;
    g_hash_table_foreach(package->unlinked, remove_part, package);

    g_autoptr(GList) keys =
        g_list_sort(g_hash_table_get_keys(package->parts), (GCompareFunc)strcmp);
    for (const GList *key = keys; key; key = key->next) {
        const FxDeckPart *part = g_hash_table_lookup(package->parts, key->data);
        g_autofree char *links_at = links_name(part->name);
        if (part->is_changed)
            put_xml(package, part->name, part->root->doc);
        if (part->links_are_changed)
            put_xml(package, links_at, part->links->doc);
    }
    if (package->types_are_changed)
        put_xml(package, types_name, package->types);

    g_autofree char *stamp = fx_stamp_create(recipe);
    g_autoptr(FxSink) sink = fx_sink_open(path, false, error);
    if (!sink || !fx_archive_write(package->archive, sink, stamp, error))
        return NULL;
    return g_steal_pointer(&sink);
}
