// The project's own parsers, each entered as the program enters it. Any input must give a result or
// an error, and never both.
#include "target.h"

#include "diagram/restyle.h"
#include "drawing/drawing.h"
#include "export/export.h"
#include "foreign/translate/shader_file.h"
#include "manifest/heading.h"
#include "plot/globe.h"
#include "plot/ground.h"
#include "plot/map.h"
#include "plot/radar.h"
#include "scene/batch.h"
#include "scene/diagram_layer.h"
#include "scene/options.h"
#include "scene/resolve.h"

#include <libavutil/log.h>
#include <stdlib.h>
#include <unistd.h>

static char *folder; // holds the input under several names, and nothing else

static void remove_folder(void)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        unlink(path);
    }
    rmdir(folder);
}

static char *save(const char *name, GBytes *bytes)
{
    if (!folder) {
        folder = g_dir_make_tmp("fxrender-fuzz-XXXXXX", NULL);
        g_assert_cmpint(atexit(remove_folder), ==, 0);
    }
    char *path = g_build_filename(folder, name, NULL);
    g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
                             G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    return path;
}

static void check(bool succeeded, GError **error)
{
    g_assert_true(succeeded == (*error == NULL));
    g_clear_error(error);
}

static void resolve(const FxRequest *request)
{
    static FxAssets *built_ins; // loading them again for every input would take most of the time
    g_autoptr(FxAssets) own =
        fx_shader_file_recognise(request->source.value) ? fx_assets_create() : NULL;
    if (!built_ins)
        built_ins = fx_assets_create();
    GError *error = NULL;
    g_autoptr(FxJob) job = fx_job_resolve(request, own ? own : built_ins, &error);
    check(job != NULL, &error);
    if (!job)
        return;
    g_autoptr(GArray) outputs = g_array_new(FALSE, FALSE, sizeof(FxListedOutput));
    g_free(fx_heading_create(job, "out.fxhash", outputs, "none"));
    if (fx_export_check(job, "glsl", NULL)) {
        g_free(fx_export_shadertoy((const FxJob *[]){job}, 1, "", NULL));
        g_free(fx_export_page((const FxJob *[]){job}, 1, &(FxPageFormat){0}, "", NULL));
    }
}

static void resolve_file(const char *name, GBytes *bytes)
{
    g_autofree char *path = save(name, bytes);
    g_autoptr(FxRequest) request = fx_request_create();
    request->source.value = path;
    resolve(request);
}

static void fuzz_values(GBytes *bytes)
{
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    GError *error = NULL;
    FxOptions options = {0};
    for (const FxOption *option = fx_options; option->name; option++)
        if (option->parse)
            check(fx_option_apply(option, text, &options, &error), &error);
    for (int type = 0; type <= FX_PARAM_TEXT; type++) {
        FxParam param = {"name",          type,
                         .min = -5,       .max = 5,
                         .components = 3, .choices = (const char *[]){"one", "two", NULL}};
        FxValue value;
        check(fx_param_parse(&param, text, &value, &error), &error);
    }
}

static void fuzz_preset(GBytes *bytes)
{
    resolve_file("input.yaml", bytes);
}

// The first line holds what --edges, --path, --alert and --view are given, and the rest is the
// file.
static void fuzz_diagram(GBytes *bytes)
{
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    size_t first_line = strcspn(text, "\n");
    g_autoptr(GBytes) svg =
        g_bytes_new_from_bytes(bytes, first_line, g_bytes_get_size(bytes) - first_line);
    g_autofree char *path = save("input.svg", svg);
    text[first_line] = '\0';
    g_auto(GStrv) values = g_strsplit(text, "|", 4);
    static const char *const keys[] = {"edges", "path", "alert", "view"};
    g_autoptr(FxRequest) request = fx_request_create();
    request->source.value = path;
    for (size_t i = 0; i < G_N_ELEMENTS(keys) && values[i]; i++)
        if (*values[i])
            fx_settings_add(request->settings, request->strings,
                            (FxSetting){keys[i], values[i], .origin = "--flag"}, NULL);
    GError *error = NULL;
    g_autoptr(FxAssets) assets = fx_assets_create();
    g_autoptr(FxJob) job = fx_job_resolve(request, assets, &error);
    check(job != NULL, &error);
    const FxDiagramPart *part = job ? job->layers->part : NULL;
    if (part)
        fx_drawing_unref(
            fx_diagram_key_edges(part->diagram, (FxColor){.a = 255}, part->traffic->reaches, NULL));
}

static void fuzz_batch(GBytes *bytes)
{
    enum { JOBS_TRIED = 4 };
    GError *error = NULL;
    g_autoptr(FxBatch) batch = fx_batch_create("out");
    g_autoptr(GArray) flags = g_array_new(FALSE, FALSE, sizeof(FxSetting));
    check(fx_batch_add(batch, "/no-such-folder/deck.yaml", bytes, &error), &error);
    for (int i = 0; i < MIN(fx_batch_count(batch), JOBS_TRIED); i++) {
        g_autoptr(FxRequest) request = fx_batch_request(batch, i, flags, &error);
        check(request != NULL, &error);
        for (guint k = 0; request && k < request->outputs->len; k++) {
            g_autofree char *path = g_canonicalize_filename(request->outputs->pdata[k], "/");
            g_assert_true(g_str_has_prefix(path, "/out/"));
        }
        if (request)
            resolve(request);
    }
}

static void fuzz_effect(GBytes *bytes)
{
    static const char heading[] = "//! effect \"Fuzzed\"\n";
    GByteArray *text =
        g_byte_array_append(g_byte_array_new(), (guint8 *)heading, sizeof heading - 1);
    g_byte_array_append(text, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autoptr(GBytes) effect = g_byte_array_free_to_bytes(text);
    g_free(save("part.glsl", bytes));
    resolve_file("input.glsl", effect);
}

static void fuzz_dialect(GBytes *bytes)
{
    const char *text = g_bytes_get_data(bytes, NULL);
    bool is_json = g_bytes_get_size(bytes) > 0 && text[0] == '{';
    resolve_file(is_json ? "input.json" : "input.glsl", bytes);
}

// Setting the labels would take most of the time.
static void fuzz_table(GBytes *bytes)
{
    g_autofree char *path = save("input.csv", bytes);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    bool is_odd = g_bytes_get_size(bytes) % 2;
    FxPlotParams params = {.data = path,
                           .hub = is_odd ? "Oslo" : "",
                           .size_by = is_odd ? "" : "staff",
                           .color_by = "",
                           .box = {0, 0, 640, 360},
                           .frame = {640, 360},
                           .notes = notes};
    g_autoptr(GArray) region = g_array_new(FALSE, FALSE, sizeof(FxLonLat));
    GError *error = NULL;
    g_autoptr(FxPlot) map = fx_map_create(&params, (FxMapParams){.region = region}, &error);
    check(map != NULL, &error);
    for (guint i = 0; map && i < map->marks->len; i++)
        g_assert_false(fx_plot_mark(map, i)->is_hidden);
    g_autoptr(FxPlot) radar =
        fx_radar_create(&params, (FxScopeParams){.rim = 1, .shows_rings = true}, &error);
    check(radar != NULL, &error);
    for (guint i = 0; radar && i < radar->marks->len; i++)
        g_assert_cmpfloat(hypot(fx_plot_mark(radar, i)->at.x, fx_plot_mark(radar, i)->at.y), <, 1);

    static const char each[] =
        "layers: [{effect: blink, each: input.csv, at: 'radar@{bearing},0.5', "
        "color: '{color}', period: '{range}'}]";
    g_autoptr(GBytes) preset = g_bytes_new_static(each, sizeof each - 1);
    resolve_file("each.yaml", preset);
}

static void fuzz_geojson(GBytes *bytes)
{
    g_autofree char *path = save("input.geojson", bytes);
    GError *error = NULL;
    g_autoptr(FxLand) land = fx_land_read_geojson(path, &error);
    check(land != NULL, &error);
    if (!land)
        return;
    g_free(fx_globe_land_glsl(land));
    FxRect window = {0, 0, 64, 36};
    FxPlotParams params = {.data = "",
                           .hub = "",
                           .box = {0, 0, window.width, window.height},
                           .frame = {window.width, window.height}};
    g_autoptr(GArray) region = g_array_new(FALSE, FALSE, sizeof(FxLonLat));
    g_autoptr(FxPlot) map = fx_map_create(
        &params, (FxMapParams){.own_land = land, .region = region, .style = FX_LAND_SOLID}, NULL);
    FxCamera camera = fx_camera_create(map, params.box, 0);
    fx_frame_destroy(fx_ground_draw(map, &camera, window, 1, 1));
}

static void fuzz_manifest(GBytes *bytes)
{
    g_autofree char *path = save("input.fxhash", bytes);
    GError *error = NULL;
    g_autoptr(FxRequest) request = fx_heading_request(path, &error);
    check(request != NULL, &error);
    g_autoptr(FxManifest) manifest = request ? fx_manifest_open(path, NULL) : NULL;
    g_array_unref(fx_heading_outputs(path));
    FxFingerprint print;
    for (int i = 0; manifest && i < manifest->frames; i++)
        g_assert_true(fx_manifest_next_frame(manifest, &print, NULL));
}

static FxFrame *decode_nothing(G_GNUC_UNUSED GBytes *bytes, const char *name, GError **error)
{
    fx_refuse(error, "'%s' is for decoders that are not the project's own", name);
    return NULL;
}

// Whatever is accepted must also be XML that can be read back.
static void fuzz_drawing(GBytes *bytes)
{
    g_autofree char *path = save("input.svg", bytes);
    FxDrawingSource source = {
        .bytes = bytes, .name = path, .is_file = true, .decode = decode_nothing};
    GError *error = NULL;
    g_autoptr(FxDrawing) drawing = fx_drawing_load(&source, &error);
    check(drawing != NULL, &error);
    g_autoptr(xmlDoc) mended = drawing ? fx_drawing_copy_document(drawing) : NULL;
    g_assert_true(!drawing || mended);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct {
        const char *name;
        void (*run)(GBytes *bytes);
    } targets[] = {
        {"values", fuzz_values},   {"preset", fuzz_preset},   {"batch", fuzz_batch},
        {"effect", fuzz_effect},   {"dialect", fuzz_dialect}, {"manifest", fuzz_manifest},
        {"diagram", fuzz_diagram}, {"drawing", fuzz_drawing}, {"table", fuzz_table},
        {"geojson", fuzz_geojson}, {"deck", fuzz_deck}};
    av_log_set_level(AV_LOG_QUIET);
    g_autoptr(GBytes) bytes = g_bytes_new_static(size ? data : (const uint8_t *)"", size);
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        if (g_strcmp0(g_getenv("FX_FUZZ_TARGET"), targets[i].name) == 0) {
            targets[i].run(bytes);
            return 0;
        }
    }
    g_error("FX_FUZZ_TARGET names no target");
}
