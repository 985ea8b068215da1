#include "assets/scene.h"

#include "base/limits.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* The largest image allowed, stored raw with 16 bits a channel, and room for its headers. */
static const size_t largest_image_file = (size_t)LIMIT_IMAGE_PIXELS * 8 + (1 << 20);

/* A formatted text that the scene owns, or NULL. */
__attribute__((format(printf, 2, 3))) static const char *keep_text(Scene *loaded,
                                                                   const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? NULL : malloc((size_t)length + 1);
    if (!text) return NULL;
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    loaded->texts[loaded->text_count++] = text;
    return text;
}

/* Takes over the report's lists, with room for what the images may add. */
static bool copy_report(Scene *loaded) {
    const mote_report *report = loaded->report;
    size_t diagnostics = 0;
    size_t files = 0;
    size_t textures = 0;
    while (mote_report_diagnostic(report, diagnostics)) diagnostics++;
    while (mote_report_file(report, files)) files++;
    while (mote_report_texture(report, textures)) textures++;
    loaded->diagnostics = calloc(diagnostics + textures + 1, sizeof(mote_diagnostic));
    loaded->files = (const char **)calloc(files + textures + 1, sizeof(char *));
    loaded->texts = (char **)calloc(2 * textures + 1, sizeof(char *));
    loaded->images = calloc(textures + 1, sizeof(Image));
    loaded->fingerprints = calloc(textures + 1, sizeof(uint64_t));
    if (!loaded->diagnostics || !loaded->files || !loaded->texts || !loaded->images ||
        !loaded->fingerprints)
        return false;

    loaded->image_count = textures;
    loaded->diagnostic_count = diagnostics;
    for (size_t i = 0; i < diagnostics; i++) {
        loaded->diagnostics[i] = *mote_report_diagnostic(report, i);
        loaded->error_count += loaded->diagnostics[i].severity == MOTE_SEVERITY_ERROR;
    }
    for (size_t i = 0; i < files; i++) {
        const char *path = mote_report_file(report, i);
        if (strncmp(path, "builtin:", strlen("builtin:")) != 0)
            loaded->files[loaded->file_count++] = path;
    }
    return true;
}

static size_t file_rank(const mote_report *report, const char *file) {
    size_t rank = 0;
    for (const char *path; (path = mote_report_file(report, rank)) && strcmp(path, file) != 0;)
        rank++;
    return rank;
}

static bool comes_before(const mote_report *report, const mote_place *a, const mote_place *b) {
    if (strcmp(a->file, b->file) != 0)
        return file_rank(report, a->file) < file_rank(report, b->file);
    return a->line != b->line ? a->line < b->line : a->column < b->column;
}

/* The list must have room. */
static void insert(Scene *loaded, size_t at, mote_diagnostic diagnostic) {
    mote_diagnostic *list = loaded->diagnostics;
    memmove(list + at + 1, list + at, (loaded->diagnostic_count++ - at) * sizeof *list);
    list[at] = diagnostic;
    loaded->error_count += diagnostic.severity == MOTE_SEVERITY_ERROR;
}

static bool add_error(Scene *loaded, size_t at, mote_place place, const char *message,
                      const char *hint) {
    if (!message || !hint) return false;
    insert(loaded, at, (mote_diagnostic){MOTE_SEVERITY_ERROR, place, message, hint});
    return true;
}

static bool report_texture(Scene *loaded, const mote_texture *texture, const char *cause) {
    size_t at = 0;
    while (at < loaded->diagnostic_count &&
           !comes_before(loaded->report, &texture->place, &loaded->diagnostics[at].place))
        at++;
    return add_error(loaded, at, texture->place,
                     keep_text(loaded, "cannot load texture '%s': %s", texture->written, cause),
                     keep_text(loaded, "tried %s", texture->path));
}

static bool take_image(Scene *loaded, size_t index, mote_file file, const Scene *earlier,
                       char cause[IMAGE_CAUSE_BYTES]) {
    Image *picture = &loaded->images[index];
    loaded->fingerprints[index] =
        (uint64_t)crc32_z(0, file.bytes, file.size) << 32 | adler32_z(1, file.bytes, file.size);
    for (size_t i = 0; i < earlier->image_count; i++) {
        const Image *known = &earlier->images[i];
        if (earlier->fingerprints[i] != loaded->fingerprints[index]) continue;
        if (!image_create(picture, known->width, known->height)) break;
        memcpy(picture->pixels, known->pixels, image_bytes(known));
        return true;
    }
    return image_decode(picture, file.bytes, file.size, cause);
}

static bool read_image(Scene *loaded, const mote_texture *texture, const mote_reader *reader,
                       const Scene *earlier, char cause[IMAGE_CAUSE_BYTES]) {
    mote_file file = {0};
    if (texture->builtin) {
        file = (mote_file){.bytes = texture->builtin->bytes, .size = texture->builtin->size};
        return take_image(loaded, texture->index, file, earlier, cause);
    }
    const char *refusal = reader->open(reader->user, texture->path, largest_image_file, &file);
    if (refusal) {
        snprintf(cause, IMAGE_CAUSE_BYTES, "%s", refusal);
        return false;
    }
    bool decoded = take_image(loaded, texture->index, file, earlier, cause);
    if (reader->close) reader->close(reader->user, &file);
    return decoded;
}

/* False only if memory runs out. */
static bool read_images(Scene *loaded, const mote_reader *reader, const Scene *earlier) {
    size_t unreported = 0;
    mote_place whole_file = {.text = ""};
    for (size_t i = 0; i < loaded->image_count; i++) {
        const mote_texture *texture = mote_report_texture(loaded->report, i);
        if (!texture->builtin) loaded->files[loaded->file_count++] = texture->path;
        char cause[IMAGE_CAUSE_BYTES];
        if (read_image(loaded, texture, reader, earlier, cause)) continue;
        whole_file.file = texture->place.file;
        if (loaded->diagnostic_count >= LIMIT_DIAGNOSTICS)
            unreported++;
        else if (!report_texture(loaded, texture, cause))
            return false;
    }
    return unreported == 0 ||
           add_error(loaded, loaded->diagnostic_count, whole_file,
                     keep_text(loaded, "%zu more textures cannot be loaded", unreported), "");
}

bool scene_insert_diagnostic(Scene *loaded, size_t at, const mote_diagnostic *diagnostic) {
    mote_diagnostic copy = *diagnostic;
    const char **strings[] = {&copy.place.file, &copy.place.text, &copy.message, &copy.hint};
    const size_t string_count = sizeof strings / sizeof *strings;
    mote_diagnostic *list =
        realloc(loaded->diagnostics, (loaded->diagnostic_count + 1) * sizeof *list);
    if (list) loaded->diagnostics = list;
    char **texts = (char **)realloc((void *)loaded->texts,
                                    (loaded->text_count + string_count) * sizeof(char *));
    if (texts) loaded->texts = texts;
    if (!list || !texts) return false;
    for (size_t i = 0; i < string_count; i++) {
        *strings[i] = keep_text(loaded, "%s", *strings[i]);
        if (!*strings[i]) return false;
    }
    insert(loaded, at, copy);
    return true;
}

static void release_playable(Scene *loaded) {
    for (size_t i = 0; i < loaded->image_count; i++) image_free(&loaded->images[i]);
    free(loaded->images);
    free(loaded->fingerprints);
    mote_effect_free(loaded->effect);
    loaded->images = NULL;
    loaded->fingerprints = NULL;
    loaded->image_count = 0;
    loaded->effect = NULL;
}

mote_status scene_load(Scene *loaded, const char *path, const mote_load_options *options) {
    return scene_reload(loaded, path, options, &(Scene){0});
}

mote_status scene_reload(Scene *loaded, const char *path, const mote_load_options *options,
                         const Scene *earlier) {
    *loaded = (Scene){0};
    mote_status status = mote_effect_load(path, options, &loaded->effect, &loaded->report);
    if (status != MOTE_OK && status != MOTE_ERROR_INPUT) return status;
    mote_reader reader = options && options->reader.open ? options->reader : mote_file_reader(NULL);
    if (!copy_report(loaded) || !read_images(loaded, &reader, earlier))
        status = MOTE_ERROR_MEMORY;
    else if (loaded->error_count > 0)
        status = MOTE_ERROR_INPUT;
    if (status != MOTE_OK) release_playable(loaded);
    return status;
}

void scene_free(Scene *loaded) {
    release_playable(loaded);
    for (size_t i = 0; i < loaded->text_count; i++) free(loaded->texts[i]);
    free((void *)loaded->texts);
    free((void *)loaded->files);
    free(loaded->diagnostics);
    mote_report_free(loaded->report);
    *loaded = (Scene){0};
}

void scene_print_diagnostics(const Scene *loaded, FILE *stream) {
    for (size_t i = 0; i < loaded->diagnostic_count; i++) {
        char brief[1024];
        size_t size = mote_diagnostic_format(&loaded->diagnostics[i], brief, sizeof brief) + 1;
        char *whole = size > sizeof brief ? malloc(size) : NULL;
        if (whole) mote_diagnostic_format(&loaded->diagnostics[i], whole, size);
        fputs(whole ? whole : brief, stream);
        free(whole);
    }
}
