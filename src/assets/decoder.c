#include "assets/decoder.h"

#include "assets/font.h"
#include "assets/image.h"
#include "assets/models/import.h"
#include "assets/reader.h"
#include "base/limits.h"

#include <stdatomic.h>

typedef struct SharedGeometry {
    atomic_size_t holders;
    Geometry geometry;
} SharedGeometry;

/* What a function of a mote_decoder returns for a status. */
static const char *outcome(Decoder *decoder, mote_status status) {
    decoder->out_of_memory |= status == MOTE_ERROR_MEMORY;
    if (status == MOTE_OK) return NULL;
    return status == MOTE_ERROR_MEMORY ? mote_status_text(status) : decoder->cause;
}

static SharedGeometry *share_unchanged(const Decoder *decoder, Sources *sources, const char *path) {
    for (const ImportedModel *known = decoder->earlier; known; known = known->next) {
        if (!known->shared || strcmp(known->sources.first->path, path) != 0) continue;
        if (sources_match(sources, &known->sources)) {
            known->shared->holders++;
            return known->shared;
        }
        /* The new version may need other files than the old one did. */
        sources_free(sources);
        sources->reader = decoder->reader;
    }
    return NULL;
}

static mote_status import_anew(Decoder *decoder, ImportedModel *model, const char *path) {
    Geometry geometry;
    mote_status status = model_import(&geometry, &model->sources, path, decoder->cause);
    if (status == MOTE_OK) model->shared = malloc(sizeof *model->shared);
    if (!model->shared) {
        geometry_free(&geometry);
        return status == MOTE_OK ? MOTE_ERROR_MEMORY : status;
    }
    atomic_init(&model->shared->holders, 1);
    model->shared->geometry = geometry;
    return MOTE_OK;
}

static const char *decode_model(void *user, const char *path, mote_geometry *lent) {
    Decoder *decoder = user;
    ImportedModel *model = malloc(sizeof *model);
    if (!model) return outcome(decoder, MOTE_ERROR_MEMORY);
    *model = (ImportedModel){.next = decoder->models, .sources.reader = decoder->reader};
    decoder->models = model;
    model->shared = share_unchanged(decoder, &model->sources, path);
    const mote_status status = model->shared ? MOTE_OK : import_anew(decoder, model, path);
    sources_close(&model->sources);
    if (model->shared) {
        const Geometry *geometry = &model->shared->geometry;
        *lent = (mote_geometry){geometry->vertices, geometry->indices, geometry->vertex_count,
                                geometry->triangle_count};
    }
    return outcome(decoder, status);
}

static const char *decode_text(void *user, const char *path, const char *text, mote_bitmap *lent) {
    Decoder *decoder = user;
    decoder_finish(decoder);
    mote_file file = {0};
    mote_status status =
        reader_open_within(decoder->reader, path, LIMIT_FONT_BYTES, 0, &file, decoder->cause);
    if (status != MOTE_OK) return outcome(decoder, status);
    status = font_draw(&file, text, lent, &decoder->lent_pixels, decoder->cause);
    reader_close(decoder->reader, &file);
    return outcome(decoder, status);
}

static mote_status read_image(Decoder *decoder, const char *path, Image *image) {
    const mote_builtin *builtin = mote_builtin_find(MOTE_BUILTIN_TEXTURE, path);
    if (builtin && strcmp(builtin->path, path) == 0)
        return image_decode(image, builtin->bytes, builtin->size, decoder->cause);
    mote_file file = {0};
    mote_status status =
        reader_open_within(decoder->reader, path, IMAGE_LARGEST_FILE, 0, &file, decoder->cause);
    if (status != MOTE_OK) return status;
    status = image_decode(image, file.bytes, file.size, decoder->cause);
    reader_close(decoder->reader, &file);
    return status;
}

static const char *decode_image(void *user, const char *path, mote_image *lent) {
    Decoder *decoder = user;
    decoder_finish(decoder);
    Image image = {0};
    const mote_status status = read_image(decoder, path, &image);
    decoder->lent_pixels = image.pixels;
    *lent = (mote_image){image.pixels, (unsigned)image.width, (unsigned)image.height};
    return outcome(decoder, status);
}

mote_decoder decoder_functions(Decoder *decoder) {
    return (mote_decoder){
        .model = decode_model, .text = decode_text, .image = decode_image, .user = decoder};
}

void decoder_finish(Decoder *decoder) {
    free(decoder->lent_pixels);
    decoder->lent_pixels = NULL;
}

void imported_models_free(ImportedModel *models) {
    for (ImportedModel *next; models; models = next) {
        next = models->next;
        if (models->shared && --models->shared->holders == 0) {
            geometry_free(&models->shared->geometry);
            free(models->shared);
        }
        sources_free(&models->sources);
        free(models);
    }
}
