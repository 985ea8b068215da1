/* A sprite sheet: one PNG with the frames in a grid, and a JSON file beside it. */
#include "app/export/sheet_json.h"
#include "app/export/sink.h"
#include "app/system/interrupt.h"
#include "app/system/png.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Of 255. Anything fainter at a cell's edge shows no cut. */
enum { FAINTEST_CUT = 3 };

typedef struct SheetSink {
    Sink base;
    const ExportPlan *plan;
    ExportFindings *findings;
    uint8_t backdrop[IMAGE_CHANNELS];
    Image sheet, tile;
    AtomicFile picture_file, json_file;
    char json_path[NAME_PATH_BYTES];
} SheetSink;

static void fill(Image *picture, const uint8_t pixel[IMAGE_CHANNELS]) {
    size_t size = image_bytes(picture);
    for (size_t i = 0; i < size; i += IMAGE_CHANNELS)
        memcpy(picture->pixels + i, pixel, IMAGE_CHANNELS);
}

static void paste(Image *to, const Image *from, int left, int top) {
    for (int y = 0; y < from->height; y++)
        memcpy(image_pixel(to, left, top + y), image_pixel(from, 0, y),
               (size_t)from->width * IMAGE_CHANNELS);
}

static bool stands_out(const uint8_t *pixel, const uint8_t *backdrop) {
    int first_channel = backdrop[3] ? 0 : 3;
    for (int i = first_channel; i < IMAGE_CHANNELS; i++)
        if (abs(pixel[i] - backdrop[i]) >= FAINTEST_CUT) return true;
    return false;
}

static bool touches_edge(const Image *frame, const uint8_t *backdrop) {
    for (int y = 0; y < frame->height; y++) {
        bool whole_row = y == 0 || y == frame->height - 1 || frame->width == 1;
        for (int x = 0; x < frame->width; x += whole_row ? 1 : frame->width - 1)
            if (stands_out(image_pixel(frame, x, y), backdrop)) return true;
    }
    return false;
}

static bool take(Sink *self, Image *frame, int64_t index, Failure *why) {
    SheetSink *sheet = (SheetSink *)self;
    const ExportPlan *plan = sheet->plan;
    if (touches_edge(frame, sheet->backdrop) && sheet->findings->cells_cut++ == 0)
        sheet->findings->first_cut = index;
    fill(&sheet->tile, sheet->backdrop);
    paste(&sheet->tile, frame, plan->padding, plan->padding);
    if (!sink_bleed(plan, &sheet->tile, why)) return false;
    AtlasTile place = atlas_tile_of(plan, index);
    paste(&sheet->sheet, &sheet->tile, place.left, place.top);
    return true;
}

/* Both files are written before either is put in place. */
static bool finish(Sink *self, Failure *why) {
    SheetSink *sheet = (SheetSink *)self;
    const char *path = sheet->plan->name.text;
    char *json = atlas_describe(sheet->plan, sheet->findings->covers);
    int json_error = json ? atomic_file_write(&sheet->json_file, json, strlen(json)) : ENOMEM;
    free(json);
    return failure_check_write(why, sheet->json_path, json_error) &&
           failure_check_write(why, path, png_write(&sheet->picture_file, &sheet->sheet)) &&
           !interrupt_pending() &&
           failure_check_write(why, path, atomic_file_commit(&sheet->picture_file)) &&
           failure_check_write(why, sheet->json_path, atomic_file_commit(&sheet->json_file));
}

static void close_sink(Sink *self) {
    SheetSink *sheet = (SheetSink *)self;
    atomic_file_abandon(&sheet->picture_file);
    atomic_file_abandon(&sheet->json_file);
    image_free(&sheet->sheet);
    image_free(&sheet->tile);
    free(sheet);
}

static bool begin(SheetSink *sheet, Failure *why) {
    const ExportPlan *plan = sheet->plan;
    AtlasTile tile = atlas_tile_of(plan, 0);
    if (!image_create(&sheet->tile, tile.width, tile.height) ||
        !image_create(&sheet->sheet, tile.width * plan->columns, tile.height * plan->rows))
        return failure_of_memory(why);
    plan_backdrop(plan, sheet->backdrop);
    fill(&sheet->sheet, sheet->backdrop);

    const char *path = plan->name.text;
    int stem_length = 0;
    int folder_length = (int)(name_stem(path, &stem_length) - path);
    snprintf(sheet->json_path, sizeof sheet->json_path, "%.*s.json", folder_length + stem_length,
             path);
    return failure_check_write(why, path, atomic_file_begin(&sheet->picture_file, path)) &&
           failure_check_write(why, sheet->json_path,
                               atomic_file_begin(&sheet->json_file, sheet->json_path));
}

Sink *sink_open_sheet(const ExportPlan *plan, ExportFindings *findings, Failure *why) {
    SheetSink *sheet = sink_allocate(sizeof *sheet, why);
    if (!sheet) return NULL;
    *sheet = (SheetSink){
        .base = {take, finish, close_sink, .any_order = false}, .plan = plan, .findings = findings};
    if (begin(sheet, why)) return &sheet->base;
    close_sink(&sheet->base);
    return NULL;
}
