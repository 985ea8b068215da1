#include "render/sprites/state.h"

#include "base/random.h"
#include "render/color.h"
#include "render/driver/blend.h"

#include <string.h>

DrawState state_of(const mote_batch *batch, const EffectBatches *effect, const DrawPass *pass) {
    DrawState state = {.batch = batch, .effect = effect, .kind = entries_kind(batch, pass)};
    if (state.kind != RECORD_SQUARE) return state;
    const Screen *screen = &pass->screen;
    state.square_scale[0] = screen_direction(screen, batch->view_right).x * screen->half_width;
    state.square_scale[1] = screen_direction(screen, batch->view_up).y * screen->half_height;
    return state;
}

uint64_t state_hash(const DrawState *state) {
    const mote_batch *batch = state->batch;
    return hash_combine((uintptr_t)batch->texture + state->kind,
                        (uintptr_t)batch->material + batch->blend);
}

static bool is_same_light(const mote_light *one, const mote_light *other) {
    return one->direction.x == other->direction.x && one->direction.y == other->direction.y &&
           one->direction.z == other->direction.z && color_equals(one->color, other->color) &&
           color_equals(one->ambient, other->ambient);
}

/* Instances of one effect share their materials. Their times and scales keep them apart only if
 * the material reads those. */
static bool is_same_surface(const DrawState *one_state, const DrawState *other_state) {
    const mote_batch *one = one_state->batch, *other = other_state->batch;
    const mote_material *material = one->material;
    if (material != other->material) return false;
    if (!material) return true;
    const bool reads_scale = material->soft > 0 || one->blend == MOTE_BLEND_DISTORT;
    return one->mesh == other->mesh && (!reads_scale || one->scale == other->scale) &&
           (!material->shader || one->time == other->time) &&
           (!material->lit ||
            is_same_light(&one_state->effect->light, &other_state->effect->light));
}

bool state_equals(const DrawState *one, const DrawState *other) {
    const mote_batch *a = one->batch, *b = other->batch;
    return one->kind == other->kind && a->blend == b->blend && a->texture == b->texture &&
           a->nearest == b->nearest && a->columns == b->columns && a->rows == b->rows &&
           one->square_scale[0] == other->square_scale[0] &&
           one->square_scale[1] == other->square_scale[1] &&
           one->effect->exposure == other->effect->exposure && is_same_surface(one, other);
}

/* The alpha of a sprite that only adds light hides nothing: it is the shape of a glow, and was
 * painted by eye. Taken as linear, it would turn a soft spot into a disc with a stepped rim. */
TextureEncoding state_encoding(const DrawState *state, const DrawPass *pass) {
    if (!pass->linear) return TEXTURE_SRGB;
    return blend_only_adds_light(state->batch->blend) ? TEXTURE_EMISSIVE : TEXTURE_LINEAR;
}

bool batch_reads_as_dot(const mote_batch *batch, const mote_texture *image) {
    return image->builtin && strcmp(image->builtin->name, "dot") == 0 && !batch->nearest &&
           batch->columns * batch->rows == 1;
}

TextureRequest batch_texture_request(const mote_batch *batch, const mote_texture *image) {
    /* Every built-in has straight alpha, whatever the blend says. */
    return (TextureRequest){.image = image,
                            .columns = batch->columns,
                            .rows = batch->rows,
                            .is_premultiplied =
                                batch->blend == MOTE_BLEND_PREMULTIPLIED && !image->builtin};
}

const char *state_find_texture(DrawState *state, TextureStore *textures, const DrawPass *pass) {
    const mote_batch *batch = state->batch;
    if (batch->material || !batch->texture) return NULL;
    state->is_dot = batch_reads_as_dot(batch, batch->texture);
    if (state->is_dot) return NULL;
    TextureRequest request = batch_texture_request(batch, batch->texture);
    request.encoding = state_encoding(state, pass);
    state->texture = textures_find(textures, &request);
    return state->texture ? NULL : textures->failure;
}

/* A soft sprite has to span more pixels than a hard one to give the same light anywhere. */
float state_thinnest(const DrawState *state, const DrawPass *pass) {
    const bool is_soft = state->is_dot || (state->texture && !state->batch->nearest);
    if (!is_soft || pass->hard_edges) return 1;
    return state_encoding(state, pass) == TEXTURE_EMISSIVE ? 3 : 2;
}

bool state_needs_mipmaps(const DrawState *state, const float shortest[2]) {
    const Texture *texture = state->texture;
    if (!texture || texture->whole_sheet || state->batch->nearest) return false;
    const float most_texels_a_pixel = exp2f(-MIPMAP_BIAS) * texture->smoothness;
    return !(shortest[0] * most_texels_a_pixel >= texture->texels[0] &&
             shortest[1] * most_texels_a_pixel >= texture->texels[1]);
}
