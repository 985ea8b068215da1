/* The sink that writes a sprite sheet: one PNG with the frames in a grid, and a JSON file. */
#include "app/export/sheet_json.h"
#include "app/export/sink.h"
#include "app/system/files/png.h"
#include "app/system/interrupt.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A difference from the backdrop, of 255. Anything fainter at a cell's edge shows no cut. */
enum { FAINTEST_CUT = 3 };

typedef struct SheetSink {
    Sink base;
    uint8_t backdrop[IMAGE_CHANNELS];
    Image image, tile;
    AtomicFile png_file, json_file;
    char json_path[FILE_PATH_BYTES];
} SheetSink;

static void fill(Image *image, const uint8_t pixel[IMAGE_CHANNELS]) {
    size_t size = image_bytes(image);
    for (size_t i = 0; i < size; i += IMAGE_CHANNELS)
        memcpy(image->pixels + i, pixel, IMAGE_CHANNELS);
}

static bool stands_out(const uint8_t *pixel, const uint8_t *backdrop) {
    int first_channel = backdrop[3] ? 0 : 3;
    for (int i = first_channel; i < IMAGE_CHANNELS; i++)
        if (abs(pixel[i] - backdrop[i]) >= FAINTEST_CUT) return true;
    return false;
}

static bool touches_edge(const Image *frame, PixelArea area, const uint8_t *backdrop) {
    for (int y = 0; y < area.height; y++) {
        bool whole_row = y == 0 || y == area.height - 1 || area.width == 1;
        for (int x = 0; x < area.width; x += whole_row ? 1 : area.width - 1)
            if (stands_out(image_pixel(frame, area.left + x, area.top + y), backdrop)) return true;
    }
    return false;
}

static bool open_sink(Sink *sink, Failure *failure) {
    SheetSink *sheet = (SheetSink *)sink;
    const ExportSettings *settings = sink->settings;
    const SheetTile tile = settings_sheet_tile(settings, 0);
    if (!image_create(&sheet->tile, tile.width, tile.height) ||
        !image_create(&sheet->image, tile.width * settings->columns, tile.height * settings->rows))
        return failure_of_memory(failure);
    settings_backdrop(settings, sheet->backdrop);
    fill(&sheet->image, sheet->backdrop);

    const char *path = settings->name.text;
    char *json_path = sheet->json_path;
    sheet_json_path(&settings->name, json_path);
    return failure_check_write(failure, path, atomic_file_begin(&sheet->png_file, path)) &&
           failure_check_write(failure, json_path, atomic_file_begin(&sheet->json_file, json_path));
}

static bool take(Sink *sink, Image *frame, int64_t index, Failure *failure) {
    SheetSink *sheet = (SheetSink *)sink;
    const ExportSettings *settings = sink->settings;
    if (touches_edge(frame, settings_picture_area(settings), sheet->backdrop) &&
        sink->findings->cells_cut++ == 0)
        sink->findings->first_cut = index;
    fill(&sheet->tile, sheet->backdrop);
    image_paste(&sheet->tile, frame, settings->padding, settings->padding);
    if (!sink_bleed(sink, &sheet->tile, failure)) return false;
    const SheetTile tile = settings_sheet_tile(settings, index);
    image_paste(&sheet->image, &sheet->tile, tile.left, tile.top);
    return true;
}

/* Both files are written before either is put in place. */
static bool finish(Sink *sink, Failure *failure) {
    SheetSink *sheet = (SheetSink *)sink;
    const char *path = sink->settings->name.text;
    char *json = sheet_json_create(sink->settings, sink->findings->covers);
    int json_error = json ? atomic_file_write(&sheet->json_file, json, strlen(json)) : ENOMEM;
    free(json);
    return failure_check_write(failure, sheet->json_path, json_error) &&
           failure_check_write(failure, path, png_write(&sheet->png_file, &sheet->image)) &&
           !interrupt_pending() &&
           failure_check_write(failure, path, atomic_file_commit(&sheet->png_file)) &&
           failure_check_write(failure, sheet->json_path, atomic_file_commit(&sheet->json_file));
}

static void close_sink(Sink *sink) {
    SheetSink *sheet = (SheetSink *)sink;
    atomic_file_abandon(&sheet->png_file);
    atomic_file_abandon(&sheet->json_file);
    image_free(&sheet->image);
    image_free(&sheet->tile);
}

const SinkKind sheet_sink = {sizeof(SheetSink), open_sink, take, finish, .close = close_sink};
