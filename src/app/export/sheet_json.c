#include "app/export/sheet_json.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

AtlasTile atlas_tile_of(const ExportPlan *plan, int64_t index) {
    int width = plan->width + 2 * plan->padding;
    int height = plan->height + 2 * plan->padding;
    return (AtlasTile){(int)(index % plan->columns) * width, (int)(index / plan->columns) * height,
                       width, height};
}

static void write_escaped(FILE *json, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        unsigned char letter = (unsigned char)text[i];
        if (letter < ' ' || letter == '"' || letter == '\\')
            fprintf(json, "\\u%04x", letter);
        else
            fputc(letter, json);
    }
}

/* Writes the sheet's name without its extension, then `suffix`, as one string. */
static void write_name(FILE *json, const ExportPlan *plan, const char *suffix) {
    int length = 0;
    const char *stem = name_stem(plan->name.text, &length);
    fputc('"', json);
    write_escaped(json, stem, (size_t)length);
    fprintf(json, "%s\"", suffix ? suffix : stem + length);
}

static void write_frame_name(FILE *json, const ExportPlan *plan, int64_t index) {
    char suffix[32];
    snprintf(suffix, sizeof suffix, "_%04" PRId64, plan->frames.first + index);
    write_name(json, plan, suffix);
}

/* Where the effect's origin lies in a cell, from 0, 0 at its top left to 1, 1. */
static void describe_pivot(const ExportPlan *plan, char *text, size_t size) {
    mat4 matrix;
    camera_matrix(&plan->eye, (float)plan->width / (float)plan->height, matrix);
    const float *origin = matrix[3];
    double x = 0.5 + origin[0] / origin[3] / 2;
    double y = 0.5 - origin[1] / origin[3] / 2;
    bool in_front = origin[3] > 0 && isfinite(x) && isfinite(y);
    snprintf(text, size, "{\"x\": %.5g, \"y\": %.5g}", in_front ? x : 0.5, in_front ? y : 0.5);
}

/* The blend to draw the sheet with, in the words of the effect language. */
static const char *blend_of(const ExportPlan *plan, bool covers) {
    uint8_t backdrop[IMAGE_CHANNELS];
    plan_backdrop(plan, backdrop);
    if (plan_is_transparent(plan) && plan->look.premultiplied) return "premultiplied";
    return covers || backdrop[0] || backdrop[1] || backdrop[2] ? "alpha" : "additive";
}

static void write_frames(FILE *json, const ExportPlan *plan, const char *pivot) {
    fputs("  \"frames\": {", json);
    for (int64_t i = 0; i < plan->frames.count; i++) {
        AtlasTile tile = atlas_tile_of(plan, i);
        fputs(i > 0 ? ",\n    " : "\n    ", json);
        write_frame_name(json, plan, i);
        /* Phaser reads "pivot", and PixiJS "anchor". */
        fprintf(json,
                ": {\n      \"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d},\n"
                "      \"rotated\": false,\n      \"trimmed\": false,\n"
                "      \"spriteSourceSize\": {\"x\": 0, \"y\": 0, \"w\": %d, \"h\": %d},\n"
                "      \"sourceSize\": {\"w\": %d, \"h\": %d},\n"
                "      \"pivot\": %s,\n      \"anchor\": %s\n    }",
                tile.left + plan->padding, tile.top + plan->padding, plan->width, plan->height,
                plan->width, plan->height, plan->width, plan->height, pivot, pivot);
    }
    fputs("\n  },\n", json);
}

static void write_animation(FILE *json, const ExportPlan *plan) {
    fputs("  \"animations\": {\n    ", json);
    write_name(json, plan, "");
    fputs(": [", json);
    for (int64_t i = 0; i < plan->frames.count; i++) {
        fputs(i > 0 ? ",\n      " : "\n      ", json);
        write_frame_name(json, plan, i);
    }
    fputs("\n    ]\n  },\n", json);
}

static void write_meta(FILE *json, const ExportPlan *plan, const char *pivot, bool covers) {
    AtlasTile tile = atlas_tile_of(plan, 0);
    fputs("  \"meta\": {\n    \"app\": \"mote\",\n    \"version\": \"" MOTE_VERSION
          "\",\n    \"image\": ",
          json);
    write_name(json, plan, NULL);
    fprintf(json,
            ",\n    \"format\": \"RGBA8888\",\n    \"size\": {\"w\": %d, \"h\": %d},\n"
            "    \"scale\": \"1\",\n    \"columns\": %d,\n    \"rows\": %d,\n"
            "    \"frameRate\": %.9g,\n    \"loop\": %s,\n    \"pivot\": %s,\n"
            "    \"blend\": \"%s\"\n  }\n",
            tile.width * plan->columns, tile.height * plan->rows, plan->columns, plan->rows,
            plan->frames.rate, plan->loops ? "true" : "false", pivot, blend_of(plan, covers));
}

char *atlas_describe(const ExportPlan *plan, bool covers) {
    char *text = NULL;
    size_t size = 0;
    FILE *json = open_memstream(&text, &size);
    if (!json) return NULL;
    char pivot[64];
    describe_pivot(plan, pivot, sizeof pivot);
    fputs("{\n", json);
    write_frames(json, plan, pivot);
    write_animation(json, plan);
    write_meta(json, plan, pivot, covers);
    fputs("}\n", json);
    bool failed = ferror(json);
    if (fclose(json) == 0 && !failed) return text;
    free(text);
    return NULL;
}
