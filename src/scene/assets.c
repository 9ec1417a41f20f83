#include "scene/assets.h"

#include "base/embedded.h"
#include "foreign/translate/shader_file.h"

#include <pthread.h>
#include <string.h>

// Past these the shelves are cleared, so that a long batch does not grow. An image holds no pixels,
// but a drawing holds its whole document.
enum {
    MAX_IMAGES = 4 * FX_MAX_LAYERS,
    MAX_DRAWINGS = 16,
    MAX_EFFECTS = 2 * FX_MAX_LAYERS,
    MAX_DIAGRAMS = 16
};

struct FxAssets {
    pthread_mutex_t lock;
    GHashTable *effects, *images;
    int drawing_count;    // among the images
    GHashTable *diagrams; // by their drawings, which they keep alive
    char *land_path;      // only the latest are kept, since they may be large
    FxLand *land;
};

FxAssets *fx_assets_create(void)
{
    FxAssets *assets = g_new0(FxAssets, 1);
    pthread_mutex_init(&assets->lock, NULL);
    assets->effects =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)fx_effect_unref);
    assets->images =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)fx_image_unref);
    assets->diagrams = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)fx_diagram_unref);
    return assets;
}

void fx_assets_destroy(FxAssets *assets)
{
    if (!assets)
        return;
    g_hash_table_unref(assets->effects);
    g_hash_table_unref(assets->images);
    g_hash_table_unref(assets->diagrams);
    g_free(assets->land_path);
    fx_land_unref(assets->land);
    pthread_mutex_destroy(&assets->lock);
    g_free(assets);
}

static char *shelf_key(const char *name, bool built_in)
{
    return g_strconcat(built_in ? "built-in " : "file ", name, NULL);
}

FxEffect *fx_assets_effect(FxAssets *assets, const char *name, bool built_in, GError **error)
{
    g_autofree char *key = shelf_key(name, built_in);
    pthread_mutex_lock(&assets->lock);
    FxEffect *effect = g_hash_table_lookup(assets->effects, key);
    if (!effect) {
        if (g_hash_table_size(assets->effects) == MAX_EFFECTS)
            g_hash_table_remove_all(assets->effects);
        effect = built_in ? fx_effect_load_built_in(name, error) : fx_shader_file_load(name, error);
        if (effect)
            g_hash_table_insert(assets->effects, g_steal_pointer(&key), effect);
    }
    effect = effect ? fx_effect_ref(effect) : NULL;
    pthread_mutex_unlock(&assets->lock);
    return effect;
}

static const char *built_in_image(const char *name)
{
    return fx_embedded_find("presets/images", name, ".svg");
}

bool fx_image_is_built_in(const char *name)
{
    return built_in_image(name) != NULL;
}

static FxImage *load_image(const char *name, bool built_in, GError **error)
{
    if (!built_in)
        return fx_image_load(name, error);
    const char *svg = built_in_image(name);
    g_autoptr(GBytes) bytes = g_bytes_new_static(svg, strlen(svg));
    return fx_image_from_bytes(bytes, name, error);
}

FxImage *fx_assets_image(FxAssets *assets, const char *name, bool built_in, GError **error)
{
    g_autofree char *key = shelf_key(name, built_in);
    pthread_mutex_lock(&assets->lock);
    FxImage *image = g_hash_table_lookup(assets->images, key);
    if (!image) {
        if (g_hash_table_size(assets->images) == MAX_IMAGES ||
            assets->drawing_count == MAX_DRAWINGS) {
            g_hash_table_remove_all(assets->images);
            assets->drawing_count = 0;
        }
        image = load_image(name, built_in, error);
        assets->drawing_count += image && fx_image_drawing(image);
        if (image)
            g_hash_table_insert(assets->images, g_steal_pointer(&key), image);
    }
    image = image ? fx_image_ref(image) : NULL;
    pthread_mutex_unlock(&assets->lock);
    return image;
}

FxDiagram *fx_assets_diagram(FxAssets *assets, const FxImage *image, GError **error)
{
    const FxDrawing *drawing = fx_image_drawing(image);
    pthread_mutex_lock(&assets->lock);
    FxDiagram *diagram = g_hash_table_lookup(assets->diagrams, drawing);
    if (!diagram) {
        if (g_hash_table_size(assets->diagrams) == MAX_DIAGRAMS)
            g_hash_table_remove_all(assets->diagrams);
        diagram = fx_diagram_read(drawing, error);
        if (diagram)
            g_hash_table_insert(assets->diagrams, (FxDrawing *)drawing, diagram);
    }
    diagram = diagram ? fx_diagram_ref(diagram) : NULL;
    pthread_mutex_unlock(&assets->lock);
    return diagram;
}

FxLand *fx_assets_land(FxAssets *assets, const char *path, GError **error)
{
    pthread_mutex_lock(&assets->lock);
    if (!assets->land || !g_str_equal(path, assets->land_path)) {
        fx_land_unref(assets->land);
        g_free(assets->land_path);
        assets->land = fx_land_read_geojson(path, error);
        assets->land_path = g_strdup(path);
    }
    FxLand *land = assets->land ? fx_land_ref(assets->land) : NULL;
    pthread_mutex_unlock(&assets->lock);
    return land;
}
