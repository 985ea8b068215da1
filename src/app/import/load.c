#include "app/import/load.h"

#include "app/import/reader.h"

#include <string.h>

typedef struct Findings {
    Scene kept; /* only its diagnostics are used */
    const char *path;
    bool converted, lost;
} Findings;

static void note(void *user, const char *path, const ImportResult *result) {
    Findings *found = user;
    found->converted |= strcmp(path, found->path) == 0;
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const size_t end = found->kept.diagnostic_count;
        found->lost |= !scene_insert_diagnostic(&found->kept, end, &result->diagnostics[i]);
    }
}

/* The loader's word that a conversion failed adds nothing to the conversion's own, and its warnings
 * are about lines that nobody can see. */
static void drop_echoes(Scene *loaded, const Findings *found) {
    size_t count = 0;
    for (size_t i = 0; i < loaded->diagnostic_count; i++) {
        const mote_diagnostic *one = &loaded->diagnostics[i];
        const bool is_error = one->severity == MOTE_SEVERITY_ERROR;
        const bool is_own = found->converted && strcmp(one->place.file, found->path) == 0;
        if (is_own && (!is_error || found->kept.error_count > 0)) {
            loaded->error_count -= is_error;
        } else {
            loaded->diagnostics[count++] = *one;
        }
    }
    loaded->diagnostic_count = count;
}

mote_status import_load_scene(Scene *loaded, const char *path, const mote_load_options *options,
                              const Scene *earlier) {
    mote_load_options converting = options ? *options : mote_load_defaults();
    Findings found = {.path = path};
    ImportSource source = {.files =
                               converting.reader.open ? converting.reader : mote_file_reader(NULL),
                           .converted = note,
                           .user = &found};
    converting.reader = import_reader(&source);
    const mote_status status = scene_reload(loaded, path, &converting, earlier);
    loaded->converted = found.converted;
    drop_echoes(loaded, &found);
    for (size_t i = 0; i < found.kept.diagnostic_count; i++) {
        found.lost |= !scene_insert_diagnostic(loaded, i, &found.kept.diagnostics[i]);
        if (found.lost) break;
    }
    scene_free(&found.kept);
    return found.lost ? MOTE_ERROR_MEMORY : status;
}
