/* Wraps the caller's reader in one that converts other tools' effects as they are opened.
 *
 * "fire.pex" opens as .ini text. That text names each texture with no file of its own as
 * "fire.pex#1.png", which opens by converting fire.pex again, so there is no cache to go stale.
 * Every other file passes through untouched, and so does anything that is named as a texture. */
#include "app/import/load.h"

#include "app/import/common/ini.h"
#include "app/import/common/text.h"
#include "app/import/import.h"
#include "assets/reader.h"

#include <limits.h>
#include <stdlib.h>

typedef struct ConvertingReader {
    mote_reader files; /* the caller's */
    bool follows_links;
    const char *main_path;
    Scene findings;     /* holds nothing but the conversions' diagnostics */
    bool is_for_images; /* rather than for effects */
    bool main_converted, out_of_memory;
} ConvertingReader;

/* What an open file's handle points to: a file of the caller's reader, or its conversion. */
typedef struct OpenFile {
    mote_file original;
    bool converted; /* the original is then closed */
    ImportResult result;
} OpenFile;

/* Gives NULL, or the cause of failure. */
typedef const char *Opener(ConvertingReader *reader, const char *path, size_t size_limit,
                           OpenFile *opened, mote_file *file);

typedef struct ImageNamer {
    const char *source_name;
    char path[PATH_MAX];
} ImageNamer;

static const char *place_image(void *user, const ImportImage *image) {
    ImageNamer *namer = user;
    const char *beside = image->found_at ? text_base_name(image->found_at) : "";
    if (ini_can_hold(beside)) return beside;
    snprintf(namer->path, sizeof namer->path, "%s#%zu.png", namer->source_name, image->index + 1);
    return namer->path;
}

/* Splits "SOURCE#NUMBER.png". Gives 0 for any other path. */
static size_t image_number(const char *path, char source_path[PATH_MAX]) {
    const char *mark = strrchr(path, '#');
    if (!mark || mark - path >= PATH_MAX || mark[1] < '1' || mark[1] > '9') return 0;
    char *end;
    const unsigned long number = strtoul(mark + 1, &end, 10);
    snprintf(source_path, PATH_MAX, "%.*s", (int)(mark - path), path);
    return strcmp(end, ".png") == 0 ? number : 0;
}

static const char *lack_memory(ConvertingReader *reader) {
    reader->out_of_memory = true;
    return mote_status_text(MOTE_ERROR_MEMORY);
}

/* Opens a file, and converts it if it is another tool's. Gives NULL, or the cause of failure. */
static const char *open_and_convert(ConvertingReader *reader, const char *path, size_t size_limit,
                                    OpenFile *opened) {
    mote_file *file = &opened->original;
    const char *cause;
    mote_status status = reader_open(&reader->files, path, size_limit, file, &cause);
    if (status == MOTE_OK && import_recognizes(file->bytes, file->size)) {
        ImageNamer namer = {.source_name = text_base_name(path)};
        const ImportOptions options = {.path = path,
                                       .files = reader->files,
                                       .follows_links = reader->follows_links,
                                       .place_image = place_image,
                                       .user = &namer};
        status = import_convert(file->bytes, file->size, &options, &opened->result);
        reader_close(&reader->files, file);
        opened->converted = true;
        if (status != MOTE_OK) cause = "it cannot be converted";
    }
    return status == MOTE_ERROR_MEMORY ? lack_memory(reader) : cause;
}

static const char *open_untouched(ConvertingReader *reader, const char *path, size_t size_limit,
                                  OpenFile *opened, mote_file *file) {
    const char *cause;
    reader_open(&reader->files, path, size_limit, &opened->original, &cause);
    *file = opened->original;
    return cause;
}

static const char *open_as_text(ConvertingReader *reader, const char *path, size_t size_limit,
                                OpenFile *opened, mote_file *file) {
    const char *cause = open_and_convert(reader, path, size_limit, opened);
    *file = opened->original;
    if (!opened->converted) return cause;

    const ImportResult *result = &opened->result;
    *file = (mote_file){.bytes = result->text, .size = result->text_size};
    reader->main_converted |= strcmp(path, reader->main_path) == 0;
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const size_t end = reader->findings.diagnostic_count;
        if (!scene_insert_diagnostic(&reader->findings, end, &result->diagnostics[i]))
            return lack_memory(reader);
    }
    return cause;
}

static const char *open_image_or_whole(ConvertingReader *reader, const char *path,
                                       size_t size_limit, OpenFile *opened, mote_file *file) {
    Opener *const open_whole = reader->is_for_images ? open_untouched : open_as_text;
    char source_path[PATH_MAX];
    const size_t number = image_number(path, source_path);
    if (number == 0) return open_whole(reader, path, size_limit, opened, file);

    const char *cause = open_and_convert(reader, source_path, LIMIT_TEXT_BYTES, opened);
    if (cause && (opened->converted || reader->out_of_memory)) return cause;
    if (!opened->converted) { /* the path may be a real file's after all */
        if (!cause) reader_close(&reader->files, &opened->original);
        return open_whole(reader, path, size_limit, opened, file);
    }
    if (number > opened->result.image_count) return "the effect has no such texture";
    const ImportImage *image = &opened->result.images[number - 1];
    *file = (mote_file){.bytes = image->bytes, .size = image->size};
    return NULL;
}

static const char *open_file(void *user, const char *path, size_t size_limit, mote_file *file) {
    OpenFile *opened = calloc(1, sizeof *opened);
    if (!opened) return lack_memory(user);
    const char *cause = open_image_or_whole(user, path, size_limit, opened, file);
    file->handle = cause ? NULL : opened;
    if (!cause) return NULL;
    import_result_free(&opened->result);
    free(opened);
    return cause;
}

static void close_file(void *user, mote_file *file) {
    const ConvertingReader *reader = user;
    OpenFile *opened = file->handle;
    if (!opened->converted) reader_close(&reader->files, &opened->original);
    import_result_free(&opened->result);
    free(opened);
}

/* The loader's error that a conversion failed adds nothing to the conversion's own, and its
 * warnings are about lines that nobody can see. */
static void drop_redundant_diagnostics(Scene *scene, const ConvertingReader *reader) {
    size_t count = 0;
    for (size_t i = 0; i < scene->diagnostic_count; i++) {
        const mote_diagnostic *diagnostic = &scene->diagnostics[i];
        const bool is_error = diagnostic->severity == MOTE_SEVERITY_ERROR;
        if (strcmp(diagnostic->place.file, reader->main_path) == 0 &&
            (!is_error || reader->findings.error_count > 0)) {
            scene->error_count -= is_error;
        } else {
            scene->diagnostics[count++] = *diagnostic;
        }
    }
    scene->diagnostic_count = count;
}

mote_status import_load_scene(Scene *scene, const char *path, const mote_load_options *options,
                              const Scene *earlier) {
    mote_load_options converting = options ? *options : mote_load_defaults();
    ConvertingReader reader = {.files = converting.reader, .main_path = path};
    if (!reader.files.open) converting.follows_links = true;
    if (!reader.files.open) reader.files = mote_file_reader(NULL);
    reader.follows_links = converting.follows_links;
    converting.reader = (mote_reader){open_file, close_file, &reader};
    ConvertingReader for_images = reader;
    for_images.is_for_images = true;
    const mote_reader image_reader = {open_file, close_file, &for_images};
    const mote_status status = scene_load_with(scene, path, &converting, &image_reader, earlier);
    scene->converted = reader.main_converted;
    if (scene->converted) drop_redundant_diagnostics(scene, &reader);
    for (size_t i = 0; i < reader.findings.diagnostic_count && !reader.out_of_memory; i++)
        reader.out_of_memory = !scene_insert_diagnostic(scene, i, &reader.findings.diagnostics[i]);
    scene_free(&reader.findings);
    return reader.out_of_memory ? MOTE_ERROR_MEMORY : status;
}
