#include "render/texture_store.h"

#include <stdlib.h>
#include <string.h>

struct StoredImage {
    Image picture;
    Texture *textures;
};

/* Most saves change no image, and converting one again would take longer than all the rest. */
static void inherit_textures(struct StoredImage *heir, TextureStore *old) {
    const Image *picture = &heir->picture;
    for (size_t i = 0; i < old->count && !heir->textures; i++) {
        struct StoredImage *known = &old->images[i];
        if (!known->textures || known->picture.width != picture->width ||
            known->picture.height != picture->height ||
            memcmp(known->picture.pixels, picture->pixels, image_bytes(picture)) != 0)
            continue;
        heir->textures = known->textures;
        known->textures = NULL;
    }
}

const char *textures_load(TextureStore *store, const Scene *loaded) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    for (size_t i = 0; i < loaded->image_count; i++) {
        if (loaded->images[i].width > largest || loaded->images[i].height > largest)
            return "a texture is larger than the graphics driver allows";
    }
    TextureStore fresh = {.images = calloc(loaded->image_count + 1, sizeof *fresh.images)};
    for (; fresh.images && fresh.count < loaded->image_count; fresh.count++) {
        const Image *source = &loaded->images[fresh.count];
        Image *copy = &fresh.images[fresh.count].picture;
        if (!image_create(copy, source->width, source->height)) break;
        memcpy(copy->pixels, source->pixels, image_bytes(source));
    }
    if (!fresh.images || fresh.count < loaded->image_count) {
        textures_free(&fresh);
        return "there is not enough memory for the textures";
    }
    for (size_t i = 0; i < fresh.count; i++) inherit_textures(&fresh.images[i], store);
    textures_free(store);
    *store = fresh;
    return NULL;
}

void textures_free(TextureStore *store) {
    for (size_t i = 0; i < store->count; i++) {
        image_free(&store->images[i].picture);
        for (Texture *made = store->images[i].textures, *next; made; made = next) {
            next = made->next;
            texture_free(made);
        }
    }
    free(store->images);
    *store = (TextureStore){0};
}

const Texture *textures_find(TextureStore *store, const mote_batch *batch, TextureTone tone) {
    if (batch->texture->index >= store->count) return NULL;
    struct StoredImage *stored = &store->images[batch->texture->index];
    /* Every built-in has straight alpha, whatever the blend says. */
    bool premultiplied = batch->blend == MOTE_BLEND_PREMULTIPLIED && !batch->texture->builtin;
    for (const Texture *made = stored->textures; made; made = made->next) {
        if (made->columns == batch->columns && made->rows == batch->rows && made->tone == tone &&
            made->premultiplied_source == premultiplied)
            return made;
    }
    Texture *made = malloc(sizeof *made);
    if (!made) return NULL;
    *made = (Texture){.columns = batch->columns,
                      .rows = batch->rows,
                      .tone = tone,
                      .premultiplied_source = premultiplied,
                      .next = stored->textures};
    if (!texture_upload(made, &stored->picture)) {
        texture_free(made);
        return NULL;
    }
    stored->textures = made;
    return made;
}
