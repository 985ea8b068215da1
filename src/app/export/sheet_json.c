/* Writes and recognises the JSON file beside a sprite sheet. docs/export.md lists its fields. */
#include "app/export/sheet_json.h"

#include "app/system/files/path.h"
#include "assets/reader.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_JSON_BYTES = 1 << 30 };

/* Writes the sheet's name, with any `suffix` in place of its extension. */
static void write_name(FILE *json, const ExportSettings *settings, const char *suffix) {
    const char *name = path_file_name(settings->name.text), *extension = strrchr(name, '.');
    fputc('"', json);
    for (; name < extension; name++) {
        const unsigned char letter = (unsigned char)*name;
        fprintf(json, letter < ' ' || letter == '"' || letter == '\\' ? "\\u%04x" : "%c", letter);
    }
    fprintf(json, "%s\"", suffix ? suffix : extension);
}

static void write_frame_name(FILE *json, const ExportSettings *settings, int64_t index) {
    char suffix[32];
    snprintf(suffix, sizeof suffix, "_%04" PRId64, settings->frames.first + index);
    write_name(json, settings, suffix);
}

/* Where the effect's origin lies in a cell, from 0, 0 at its top left to 1, 1. */
static void describe_pivot(const ExportSettings *settings, char *text, size_t size) {
    const PixelArea area = settings_picture_area(settings);
    mat4 matrix;
    camera_matrix(&settings->camera, (float)area.width / (float)area.height, matrix);
    const float *origin = matrix[3];
    double x = (area.left + area.width * (0.5 + origin[0] / origin[3] / 2)) / settings->width;
    double y = (area.top + area.height * (0.5 - origin[1] / origin[3] / 2)) / settings->height;
    bool in_front = origin[3] > 0 && isfinite(x) && isfinite(y);
    snprintf(text, size, "{\"x\": %.5g, \"y\": %.5g}", in_front ? x : 0.5, in_front ? y : 0.5);
}

/* The blend to draw the sheet with, in the words of the effect language. */
static const char *blend_of(const ExportSettings *settings, bool covers) {
    uint8_t backdrop[IMAGE_CHANNELS];
    settings_backdrop(settings, backdrop);
    if (settings_are_transparent(settings) && settings->look.premultiplied) return "premultiplied";
    if (settings_are_transparent(settings) && pixel_art_needs_coverage(&settings->look.art))
        return "alpha";
    return covers || backdrop[0] || backdrop[1] || backdrop[2] ? "alpha" : "additive";
}

static void write_frames(FILE *json, const ExportSettings *settings, const char *pivot) {
    const int width = settings->width, height = settings->height;
    fputs("  \"frames\": {", json);
    for (int64_t i = 0; i < settings->frames.count; i++) {
        SheetTile tile = settings_sheet_tile(settings, i);
        fputs(i > 0 ? ",\n    " : "\n    ", json);
        write_frame_name(json, settings, i);
        /* Phaser reads "pivot", and PixiJS "anchor". */
        fprintf(json,
                ": {\n      \"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d},\n"
                "      \"rotated\": false,\n      \"trimmed\": false,\n"
                "      \"spriteSourceSize\": {\"x\": 0, \"y\": 0, \"w\": %d, \"h\": %d},\n"
                "      \"sourceSize\": {\"w\": %d, \"h\": %d},\n"
                "      \"pivot\": %s,\n      \"anchor\": %s\n    }",
                tile.left + settings->padding, tile.top + settings->padding, width, height, width,
                height, width, height, pivot, pivot);
    }
    fputs("\n  },\n", json);
}

static void write_animation(FILE *json, const ExportSettings *settings) {
    fputs("  \"animations\": {\n    ", json);
    write_name(json, settings, "");
    fputs(": [", json);
    for (int64_t i = 0; i < settings->frames.count; i++) {
        fputs(i > 0 ? ",\n      " : "\n      ", json);
        write_frame_name(json, settings, i);
    }
    fputs("\n    ]\n  },\n", json);
}

static void write_meta(FILE *json, const ExportSettings *settings, const char *pivot, bool covers) {
    SheetTile tile = settings_sheet_tile(settings, 0);
    fputs("  \"meta\": {\n    \"app\": \"mote\",\n    \"version\": \"" MOTE_VERSION
          "\",\n    \"image\": ",
          json);
    write_name(json, settings, NULL);
    const mote_gl_pixel_art *art = &settings->look.art;
    if (pixel_art_has_grid(art)) {
        fprintf(json, ",\n    \"pixels\": {\"w\": %d, \"h\": %d, \"factor\": %d}", art->width,
                art->height, settings_picture_area(settings).factor);
    }
    fprintf(json,
            ",\n    \"format\": \"RGBA8888\",\n    \"size\": {\"w\": %d, \"h\": %d},\n"
            "    \"scale\": \"1\",\n    \"columns\": %d,\n    \"rows\": %d,\n"
            "    \"frameRate\": %.9g,\n    \"loop\": %s,\n    \"pivot\": %s,\n"
            "    \"blend\": \"%s\"\n  }\n",
            tile.width * settings->columns, tile.height * settings->rows, settings->columns,
            settings->rows, settings->frames.rate, settings->loops ? "true" : "false", pivot,
            blend_of(settings, covers));
}

char *sheet_json_create(const ExportSettings *settings, bool covers) {
    char *text = NULL;
    size_t size = 0;
    FILE *json = open_memstream(&text, &size);
    if (!json) return NULL;
    char pivot[64];
    describe_pivot(settings, pivot, sizeof pivot);
    fputs("{\n", json);
    write_frames(json, settings, pivot);
    write_animation(json, settings);
    write_meta(json, settings, pivot, covers);
    fputs("}\n", json);
    bool failed = ferror(json);
    if (fclose(json) == 0 && !failed) return text;
    free(text);
    return NULL;
}

void sheet_json_path(const FileName *name, char path[FILE_PATH_BYTES]) {
    const int length = (int)(strlen(name->text) - strlen(".png"));
    snprintf(path, FILE_PATH_BYTES, "%.*s.json", length, name->text);
}

static const char *skip_spaces(const char *json) {
    return json + strspn(json, " \t\r\n");
}

/* The closing quote of the string that opens here, or else the text's last character. */
static const char *string_end(const char *json) {
    while (json[1] && *++json != '"') json += *json == '\\' && json[1];
    return json;
}

/* The value of a member of the object that starts at `json`, or "". `name` has its quotes. */
static const char *find_member(const char *json, const char *name) {
    if (*json++ != '{') return "";
    for (int depth = 0; *json && depth >= 0; json++) {
        depth += (*json == '{' || *json == '[') - (*json == '}' || *json == ']');
        if (*json != '"') continue;
        const bool matches = depth == 0 && strncmp(json, name, strlen(name)) == 0;
        json = string_end(json);
        const char *next = skip_spaces(json + 1);
        if (matches && *next == ':') return skip_spaces(next + 1);
    }
    return "";
}

bool sheet_json_is_at(const char *path) {
    const mote_reader reader = mote_file_reader(NULL);
    mote_file file;
    if (reader.open(reader.user, path, LARGEST_JSON_BYTES, &file)) return false;
    const char *json = skip_spaces(file.bytes); /* this reader ends the bytes with a 0 */
    const char *app = find_member(find_member(json, "\"meta\""), "\"app\"");
    const bool is_sheet =
        *find_member(json, "\"frames\"") && strncmp(app, "\"mote\"", strlen("\"mote\"")) == 0;
    reader_close(&reader, &file);
    return is_sheet;
}
