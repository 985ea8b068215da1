#include "app/foreign.h"

#include "app/system/files/png.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SETTINGS = 80, MOST_KEYS = 16 };

static const char plain_settings[] =
    "maxParticles=400 duration=-1 particleLifespan=1 startParticleSize=10 finishParticleSize=10 "
    "startColorRed=1 startColorGreen=1 startColorBlue=1 startColorAlpha=1 finishColorRed=1 "
    "finishColorGreen=1 finishColorBlue=1 finishColorAlpha=1 blendFuncSource=770 "
    "blendFuncDestination=1";

typedef struct Setting {
    char *key, *value;
} Setting;

static size_t read_settings(const char *changes, Setting *settings) {
    size_t count = 0;
    char *rest, *all = scratch_text("%s %s", plain_settings, changes);
    for (char *word = strtok_r(all, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        char *value = word + strcspn(word, "=");
        *value++ = '\0';
        size_t at = 0;
        while (at < count && strcmp(settings[at].key, word) != 0) at++;
        settings[at] = (Setting){word, value};
        count += at == count;
    }
    return count;
}

char *foreign_plist(const char *changes) {
    Setting settings[MOST_SETTINGS];
    const size_t count = read_settings(changes, settings);
    const char *body = "";
    for (size_t i = 0; i < count; i++) {
        const char *type = strchr("-0123456789", *settings[i].value) ? "real" : "string";
        body = scratch_text("%s\t<key>%s</key>\n\t<%s>%s</%s>\n", body, settings[i].key, type,
                            settings[i].value, type);
    }
    return scratch_text("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n"
                        "<dict>\n%s</dict>\n</plist>\n",
                        body);
}

/* Cuts a component's name off a .plist key, and gives the .pex attribute that stands for it. */
static const char *split_attribute(char *key) {
    static const char *const endings[][2] = {
        {"Red", "red"}, {"Green", "green"}, {"Blue", "blue"},     {"Alpha", "alpha"},
        {"x", "x"},     {"y", "y"},         {"FileName", "name"}, {"ImageData", "data"}};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        const size_t length = strlen(key), ending = strlen(endings[i][0]);
        if (length <= ending || strcmp(key + length - ending, endings[i][0]) != 0) continue;
        key[length - ending] = '\0';
        return endings[i][1];
    }
    return "value";
}

char *foreign_pex(const char *changes) {
    Setting settings[MOST_SETTINGS];
    const char *attributes[MOST_SETTINGS], *body = "";
    const size_t count = read_settings(changes, settings);
    for (size_t i = 0; i < count; i++) attributes[i] = split_attribute(settings[i].key);
    for (size_t i = 0; i < count; i++) {
        if (!attributes[i]) continue;
        body = scratch_text("%s  <%s", body, settings[i].key);
        for (size_t j = i; j < count; j++) {
            if (strcmp(settings[j].key, settings[i].key) != 0) continue;
            body = scratch_text("%s %s=\"%s\"", body, attributes[j], settings[j].value);
            attributes[j] = NULL;
        }
        body = scratch_text("%s/>\n", body);
    }
    return scratch_text("<particleEmitterConfig>\n%s</particleEmitterConfig>\n", body);
}

static const char *change_for(const char *const *changes, const char *title, const char *fallback) {
    for (const size_t length = strlen(title); *changes; changes++) {
        if (!strncmp(*changes, title, length) && (*changes)[length] == ':') {
            fallback = *changes + length + 1;
        }
    }
    return fallback;
}

static double next_number(const char **text) {
    char *end;
    const double number = strtod(*text, &end);
    *text = end + strspn(end, ", ");
    return number;
}

static void write_curve(FILE *out, const char *keys, const char *label, int channels) {
    double numbers[MOST_KEYS][4];
    int count = 0;
    for (; *keys; count++) {
        for (int i = 0; i <= channels; i++) numbers[count][i] = next_number(&keys);
    }
    fprintf(out, "%sCount: %d\n", label, count * channels);
    for (int i = 0; i < count * channels; i++) {
        fprintf(out, "%s%d: %g\n", label, i, numbers[i / channels][1 + i % channels]);
    }
    fprintf(out, "timelineCount: %d\n", count);
    for (int i = 0; i < count; i++) fprintf(out, "timeline%d: %g\n", i, numbers[i][0]);
}

static const char *truth(const char *text, const char *word) {
    return text && strstr(text, word) ? "true" : "false";
}

/* A block with no fallback is optional. */
static void write_block(FILE *out, const char *const *changes, const char *title,
                        const char *fallback) {
    static const char *const labels[] = {"lowMin", "lowMax", "highMin", "highMax"};
    const char *text = change_for(changes, title, fallback);
    const bool scaled = strcmp(title, "Delay") != 0 && strcmp(title, "Duration") != 0;
    fprintf(out, "- %s - \n", title);
    if (!fallback) fprintf(out, "active: %s\n", text ? "true" : "false");
    for (int i = 0; text && i < (scaled ? 4 : 2); i++) {
        fprintf(out, "%s: %g\n", labels[i], next_number(&text));
    }
    if (text && scaled) {
        const char *slash = strchr(text, '/');
        fprintf(out, "relative: %s\n", truth(text, "relative"));
        write_curve(out, slash ? slash + 1 : "0 1", "scaling", 1);
    }
    if (!strncmp(title, "Life", 4)) fprintf(out, "independent: %s\n", truth(text, "independent"));
}

static void write_births(FILE *out, const char *const *changes) {
    const char *count = change_for(changes, "Count", "0 2000");
    write_block(out, changes, "Delay", NULL);
    write_block(out, changes, "Duration", "1000 1000");
    fprintf(out, "- Count - \nmin: %g\n", next_number(&count));
    fprintf(out, "max: %g\n", next_number(&count));
    write_block(out, changes, "Emission", "0 0 400 400");
    write_block(out, changes, "Life", "0 0 1000 1000");
    write_block(out, changes, "Life Offset", NULL);
    write_block(out, changes, "X Offset", NULL);
    write_block(out, changes, "Y Offset", NULL);
    char shape[16], edges[16], side[16];
    const int words =
        sscanf(change_for(changes, "Spawn Shape", "point"), "%15s %15s %15s", shape, edges, side);
    fprintf(out, "- Spawn Shape - \nshape: %s\n", shape);
    if (words == 3) fprintf(out, "edges: %s\nside: %s\n", edges, side);
    write_block(out, changes, "Spawn Width", "0 0 0 0");
    write_block(out, changes, "Spawn Height", "0 0 0 0");
}

static void write_options(FILE *out, const char *const *changes) {
    static const char *const options[] = {"attached", "continuous", "aligned",
                                          "additive", "behind",     "premultipliedAlpha"};
    const char *chosen = change_for(changes, "Options", "continuous additive");
    fputs("- Options - \n", out);
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        fprintf(out, "%s: %s\n", options[i], truth(chosen, options[i]));
    }
    fprintf(out, "spriteMode: %s\n- Image Paths -\n",
            strstr(chosen, "random")     ? "random"
            : strstr(chosen, "animated") ? "animated"
                                         : "single");
    char *rest, *images = scratch_text("%s", change_for(changes, "Images", "square.png"));
    for (char *name = strtok_r(images, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        fprintf(out, "%s\n", name);
    }
}

char *foreign_gdx(const char *const *changes) {
    static const char *const optional[] = {"Y Scale",  "Velocity", "Angle",
                                           "Rotation", "Wind",     "Gravity"};
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    fprintf(out, "%s\n", change_for(changes, "Name", "Test"));
    write_births(out, changes);
    write_block(out, changes, "X Scale", "0 0 10 10");
    for (size_t i = 0; i < sizeof optional / sizeof *optional; i++) {
        write_block(out, changes, optional[i], NULL);
    }
    fputs("- Tint - \n", out);
    write_curve(out, change_for(changes, "Tint", "0 1 1 1"), "colors", 3);
    write_block(out, changes, "Transparency", "0 0 1 1");
    write_options(out, changes);
    assert_int_equal(fclose(out), 0);
    char *kept = scratch_text("%s\n", text);
    free(text);
    return kept;
}

char *foreign_replaced(const char *text, const char *from, const char *to) {
    assert_true(count_occurrences(text, from) > 0);
    return replaced(text, from, to);
}

static const char *tightened(const char *text) {
    char *tight = scratch_memory(strlen(text) + 1), *end = tight;
    for (; *text; text++) {
        if (*text != ' ' || text[1] != ' ') *end++ = *text;
    }
    return tight;
}

Converted foreign_convert_bytes(const void *bytes, size_t size, const char *path) {
    const ImportOptions options = {.path = path, .files = mote_file_reader(NULL)};
    ImportResult result;
    Converted kept = {.status = import_convert(bytes, size, &options, &result), .said = ""};
    kept.text = scratch_text("%s", result.text ? result.text : "");
    kept.tight = tightened(kept.text);
    for (size_t i = 0; i < result.diagnostic_count; i++) {
        const mote_diagnostic *found = &result.diagnostics[i];
        kept.said = scratch_text("%s%zu: %s (%s)\n", kept.said, found->place.line, found->message,
                                 found->hint);
    }
    kept.image_count = result.image_count;
    kept.images = scratch_memory((result.image_count + 1) * sizeof *kept.images);
    for (size_t i = 0; i < result.image_count; i++) {
        const ImportImage *made = &result.images[i];
        kept.images[i] =
            (ImportImage){.name = scratch_text("%s", made->name),
                          .found_at = made->found_at ? scratch_text("%s", made->found_at) : NULL,
                          .bytes = memcpy(scratch_memory(made->size), made->bytes, made->size),
                          .size = made->size};
    }
    import_result_free(&result);
    return kept;
}

Converted foreign_convert(const char *text) {
    return foreign_convert_bytes(text, strlen(text), FIXTURES "/test.any");
}

Converted foreign_convert_file(const char *path) {
    size_t size;
    const char *bytes = scratch_read(path, &size);
    return foreign_convert_bytes(bytes, size, path);
}

Image foreign_pixels(const Converted *result, size_t index) {
    assert_true(index < result->image_count);
    Image decoded;
    char cause[CAUSE_BYTES];
    assert_int_equal(
        image_decode(&decoded, result->images[index].bytes, result->images[index].size, cause),
        MOTE_OK);
    Image kept = decoded;
    kept.pixels =
        memcpy(scratch_memory(image_bytes(&decoded)), decoded.pixels, image_bytes(&decoded));
    image_free(&decoded);
    return kept;
}

const char *foreign_write_png(const char *folder, const char *name, int width, int height,
                              uint32_t color) {
    Image filled = {width, height, scratch_memory((size_t)width * height * IMAGE_CHANNELS)};
    for (size_t i = 0; i < image_bytes(&filled); i++) {
        filled.pixels[i] = (uint8_t)(color >> (24 - 8 * (i % IMAGE_CHANNELS)));
    }
    const char *path = scratch_text("%s/%s", folder, name);
    assert_int_equal(png_save(path, &filled), 0);
    return path;
}
