#include "render/textures/store.h"

#include <stdlib.h>
#include <string.h>

typedef struct StoredImage {
    struct StoredImage *next;
    size_t users;
    Image image;
    Texture *textures;
} StoredImage;

typedef struct NamedImage {
    const mote_texture *name; /* only ever compared, so its effect may be gone */
    StoredImage *stored;
} NamedImage;

struct StoredScene {
    StoredScene *next;
    Palette palette;
    size_t count;
    NamedImage images[]; /* by mote_texture.index */
};

const char textures_unknown[] = "an effect was not loaded by this renderer";

static bool are_equal(const Image *one, const Image *other) {
    return one->width == other->width && one->height == other->height &&
           memcmp(one->pixels, other->pixels, image_bytes(one)) == 0;
}

/* Most reloads change no image, and converting one again would take longer than all the rest. */
static StoredImage *hold_image(TextureStore *store, const Image *image) {
    StoredImage *stored = store->images;
    while (stored && !are_equal(&stored->image, image)) stored = stored->next;
    if (!stored) {
        stored = calloc(1, sizeof *stored);
        if (!stored || !image_create(&stored->image, image->width, image->height)) {
            free(stored);
            return NULL;
        }
        memcpy(stored->image.pixels, image->pixels, image_bytes(image));
        stored->next = store->images;
        store->images = stored;
    }
    stored->users++;
    return stored;
}

static void free_unused_images(TextureStore *store) {
    for (StoredImage **link = &store->images; *link;) {
        StoredImage *stored = *link;
        if (stored->users > 0) {
            link = &stored->next;
            continue;
        }
        *link = stored->next;
        for (Texture *texture = stored->textures, *next; texture; texture = next) {
            next = texture->next;
            texture_free(texture);
        }
        image_free(&stored->image);
        free(stored);
    }
}

const char *textures_add_scene(TextureStore *store, const Scene *scene, StoredScene **added) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    for (size_t i = 0; i < scene->image_count; i++) {
        if (scene->images[i].width > largest || scene->images[i].height > largest)
            return "a texture is larger than the graphics driver allows";
    }
    StoredScene *fresh = calloc(1, sizeof *fresh + scene->image_count * sizeof *fresh->images);
    if (!fresh) return gl_no_memory;
    fresh->next = store->scenes;
    fresh->palette = scene->palette;
    store->scenes = fresh;
    for (size_t i = 0; i < scene->image_count; i++) {
        StoredImage *stored = hold_image(store, &scene->images[i]);
        if (!stored) {
            textures_remove_scene(store, fresh);
            return gl_no_memory;
        }
        fresh->images[fresh->count++] = (NamedImage){mote_effect_texture(scene->effect, i), stored};
    }
    *added = fresh;
    return NULL;
}

void textures_remove_scene(TextureStore *store, StoredScene *scene) {
    if (!scene) return;
    StoredScene **link = &store->scenes;
    while (*link != scene) link = &(*link)->next;
    *link = scene->next;
    for (size_t i = 0; i < scene->count; i++) scene->images[i].stored->users--;
    free(scene);
    free_unused_images(store);
}

void textures_free(TextureStore *store) {
    while (store->scenes) textures_remove_scene(store, store->scenes);
}

/* The newest scene comes first, in case its effect has the address of one that has been freed. */
static const StoredScene *find_scene(const TextureStore *store, const mote_texture *name) {
    const StoredScene *scene = store->scenes;
    while (scene && !(name->index < scene->count && scene->images[name->index].name == name))
        scene = scene->next;
    return scene;
}

const Palette *textures_palette(const TextureStore *store, const mote_texture *image) {
    const StoredScene *scene = find_scene(store, image);
    return scene ? &scene->palette : NULL;
}

static bool answers(const Texture *texture, const TextureRequest *request) {
    return texture->columns == request->columns && texture->rows == request->rows &&
           texture->encoding == request->encoding &&
           texture->premultiplied_source == request->is_premultiplied &&
           memcmp(texture->region, request->region, sizeof texture->region) == 0;
}

Texture *textures_find(TextureStore *store, const TextureRequest *request) {
    const StoredScene *scene = find_scene(store, request->image);
    store->failure = scene ? gl_no_memory : textures_unknown;
    if (!scene) return NULL;
    StoredImage *stored = scene->images[request->image->index].stored;
    for (Texture *texture = stored->textures; texture; texture = texture->next)
        if (answers(texture, request)) return texture;
    Texture *texture = texture_create(request, &stored->image);
    if (!texture) return NULL;
    texture->next = stored->textures;
    stored->textures = texture;
    return texture;
}
