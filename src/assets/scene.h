/* An effect together with its images, models and fonts, loaded as one transaction.
 *
 *     Scene next;
 *     mote_status status = scene_load(&next, path, &options, NULL);
 *     scene_print_diagnostics(&next, stderr);
 *     if (status == MOTE_OK) { ... next.effect ... }
 *     scene_free(&next);
 */
#ifndef MOTE_ASSETS_SCENE_H
#define MOTE_ASSETS_SCENE_H

#include "assets/palette.h"
#include "base/memory.h"

#include <stdio.h>

/* Plain data that owns all it points to, and may be moved by assignment. A zeroed one is empty. */
typedef struct Scene {
    mote_effect *effect; /* null if the load failed */
    Image *images;       /* by mote_texture.index; none if the load failed */
    size_t image_count;
    uint64_t *fingerprints;       /* a checksum of each image's file */
    struct ImportedModel *models; /* kept so that the next load need not import them again */
    Palette palette;              /* the colours of the effect's `palette_image`, if it has one */

    /* The rest is filled on MOTE_ERROR_INPUT too. */
    mote_diagnostic *diagnostics; /* the loader's and the images', in file order */
    size_t diagnostic_count, error_count;
    const char **files; /* what it was made from: the loader's files, then images and the files that
                           models name; no built-ins */
    size_t file_count;

    bool converted; /* the main file is another tool's, and no .ini text to edit */

    mote_report *report; /* owns the loader's strings */
    Arena arena;         /* owns the other strings, and the arrays but for `diagnostics` */
} Scene;

/* Loads the effect and every file that it names, or nothing. All are read through the reader of
 * `options`, which may be null. Gives MOTE_OK, MOTE_ERROR_INPUT or MOTE_ERROR_MEMORY; the scene
 * must be freed after any of them. An image or a model whose files have not changed is taken from
 * `earlier`, which may be null too. */
mote_status scene_load(Scene *scene, const char *path, const mote_load_options *options,
                       const Scene *earlier);

/* The same, with a reader of their own for the images, models and fonts. */
mote_status scene_load_with(Scene *scene, const char *path, const mote_load_options *options,
                            const mote_reader *asset_reader, const Scene *earlier);

/* scene_load, or something that stands in for it. */
typedef mote_status SceneLoader(Scene *scene, const char *path, const mote_load_options *options,
                                const Scene *earlier);

/* Puts a copy of a diagnostic at `index` in the list. False if memory runs out. */
bool scene_insert_diagnostic(Scene *scene, size_t index, const mote_diagnostic *diagnostic);

/* Makes it a scene that has failed to load, for an error that was found later. */
void scene_withdraw(Scene *scene);

/* Leaves the scene empty. Instances of its effect live on. */
void scene_free(Scene *scene);

/* Writes every diagnostic as mote_diagnostic_format does. */
void scene_print_diagnostics(const Scene *scene, FILE *stream);

#endif
