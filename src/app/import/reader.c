#include "app/import/reader.h"

#include "app/import/common/ini.h"
#include "app/import/common/text.h"
#include "base/limits.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char no_memory[] = "there is not enough memory";

/* What an open file's handle points to: a file of the wrapped reader, or a conversion. */
typedef struct LentFile {
    mote_file plain;
    bool converted;
    ImportResult result;
} LentFile;

typedef struct ImageNamer {
    const char *source_name;
    char path[PATH_MAX];
} ImageNamer;

static const char *place_image(void *user, const ImportImage *picture) {
    ImageNamer *namer = user;
    const char *beside = picture->found_at ? text_base_name(picture->found_at) : "";
    if (ini_can_hold(beside)) return beside;
    snprintf(namer->path, sizeof namer->path, "%s#%zu.png", namer->source_name, picture->index + 1);
    return namer->path;
}

static void close_plain(const ImportSource *source, mote_file *file) {
    if (source->files.close) source->files.close(source->files.user, file);
}

/* Swaps the lent file's plain content for its conversion. */
static const char *convert(const ImportSource *source, const char *path, LentFile *lent) {
    ImageNamer namer = {.source_name = text_base_name(path)};
    const ImportOptions options = {
        .path = path, .files = source->files, .place_image = place_image, .user = &namer};
    const mote_status status =
        import_convert(lent->plain.bytes, lent->plain.size, &options, &lent->result);
    close_plain(source, &lent->plain);
    lent->converted = true;
    if (status == MOTE_ERROR_MEMORY) return no_memory;
    return status == MOTE_OK ? NULL : "it cannot be converted";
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

/* False if the path is not that of a texture inside a foreign file. */
static bool open_inner_image(const ImportSource *source, const char *path, LentFile *lent,
                             mote_file *file, const char **cause) {
    char source_path[PATH_MAX];
    const size_t number = image_number(path, source_path);
    const mote_reader *files = &source->files;
    if (!number) return false;
    errno = 0;
    *cause = files->open(files->user, source_path, LIMIT_TEXT_BYTES, &lent->plain);
    if (*cause) return errno == ENOMEM; /* otherwise the path may be a real file's */
    if (!import_recognizes(lent->plain.bytes, lent->plain.size)) {
        close_plain(source, &lent->plain);
        return false;
    }
    *cause = convert(source, source_path, lent);
    if (!*cause && number > lent->result.image_count) *cause = "the effect has no such texture";
    if (*cause) return true;
    file->bytes = lent->result.images[number - 1].bytes;
    file->size = lent->result.images[number - 1].size;
    return true;
}

static const char *open_whole(const ImportSource *source, const char *path, size_t size_limit,
                              LentFile *lent, mote_file *file) {
    const char *cause = source->files.open(source->files.user, path, size_limit, &lent->plain);
    if (cause) return cause;
    *file = lent->plain;
    if (!import_recognizes(file->bytes, file->size)) return NULL;

    cause = convert(source, path, lent);
    if (source->converted) source->converted(source->user, path, &lent->result);
    file->bytes = lent->result.text;
    file->size = lent->result.text_size;
    return cause;
}

static const char *open_file(void *user, const char *path, size_t size_limit, mote_file *file) {
    const ImportSource *source = user;
    LentFile *lent = calloc(1, sizeof *lent);
    if (!lent) return no_memory;
    const char *cause = NULL;
    if (!open_inner_image(source, path, lent, file, &cause)) {
        cause = open_whole(source, path, size_limit, lent, file);
    }
    file->handle = cause ? NULL : lent;
    if (!cause) return NULL;
    import_result_free(&lent->result);
    free(lent);
    return cause;
}

static void close_file(void *user, mote_file *file) {
    LentFile *lent = file->handle;
    if (!lent->converted) close_plain(user, &lent->plain);
    import_result_free(&lent->result);
    free(lent);
}

mote_reader import_reader(ImportSource *source) {
    return (mote_reader){.open = open_file, .close = close_file, .user = source};
}
