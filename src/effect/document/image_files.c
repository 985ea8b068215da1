/* Has the host's decoder read an image that births depend on, once for each path, and checks and
 * copies what it lends. */
#include "effect/document/document.h"

/* Empty if it has none. */
static Phrase find_fault(const LoadState *load, const mote_image *image) {
    if (!image->pixels || image->width == 0 || image->height == 0)
        return phrase_format("it has no pixels");
    if (image->width > LIMIT_IMAGE_SIDE || image->height > LIMIT_IMAGE_SIDE)
        return phrase_format("it passes the limit of %d pixels a side", LIMIT_IMAGE_SIDE);
    if (load->image_pixels + (size_t)image->width * image->height > LIMIT_IMAGE_PIXELS) {
        return phrase_format("with it, the images of births have more pixels than the limit of %d",
                             LIMIT_IMAGE_PIXELS);
    }
    return (Phrase){{0}};
}

static void decode_image(LoadState *load, const char *path, ImageFile *file) {
    const mote_decoder *decoder = &load->decoder;
    mote_image lent = {0};
    const char *cause = decoder->image ? decoder->image(decoder->user, path, &lent)
                                       : "this program reads no images for births";
    const Phrase fault = cause ? phrase_format("%s", cause) : find_fault(load, &lent);
    if (cause || *fault.text) {
        file->fault = arena_copy_text(load->memory, fault.text, strlen(fault.text));
        return;
    }
    const size_t count = (size_t)lent.width * lent.height;
    unsigned char *pixels = arena_allocate(load->memory, count, 4);
    if (!pixels) return;
    file->image = (mote_image){memcpy(pixels, lent.pixels, 4 * count), lent.width, lent.height};
    load->image_pixels += count;
}

bool image_file_read(LoadState *load, const KeyEntry *entry, Reference *reference) {
    const char *path = reference->file.path;
    load_note_file(load, reference->file);
    ImageFile *file = name_table_find(&load->image_paths, span_of_text(path));
    if (!file) {
        file = arena_allocate(load->memory, 1, sizeof *file);
        if (!file || !name_table_add(&load->image_paths, load->memory, path, file)) return false;
        decode_image(load, path, file);
    }
    reference->decoded = file;
    if (file->fault) {
        log_error(&load->log, reference->text,
                  load->decoder.image ? ""
                                      : "a generated texture or a text needs no decoder; a program "
                                        "gives one in mote_load_options.decoder",
                  "%s: cannot use the image '%s': %s", entry->key->about.name, path, file->fault);
    }
    return file->image.pixels != NULL;
}
