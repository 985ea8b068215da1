#include "app/stage.h"

#include "app/system/graphics/gl_context.h"

static GlContext offscreen;
static mote_gl *renderer;
static RenderTarget target;
static mote_effect *only_effect;

mote_gl *stage_renderer(void) {
    return gl_context_make_renderer(&offscreen);
}

int stage_open(void **state) {
    assert_null(gl_context_open_offscreen(&offscreen));
    renderer = stage_renderer();
    only_effect = stage_effect();
    return renderer ? 0 : -1;
}

int stage_close(void **state) {
    target_free(&target);
    mote_gl_free(renderer);
    mote_effect_free(only_effect);
    gl_context_close(&offscreen);
    return 0;
}

mote_batch *stage_batch(mote_blend blend, const StageSprite *sprites, size_t count) {
    enum { X, Y, Z, SIZE, ALPHA, INTENSITY, FRAME, ARRAYS };
    float *arrays[ARRAYS];
    for (int i = 0; i < ARRAYS; i++) arrays[i] = scratch_memory(count * sizeof(float));
    uint32_t *colors = scratch_memory(count * sizeof *colors);
    for (size_t i = 0; i < count; i++) {
        const StageSprite *one = &sprites[i];
        arrays[X][i] = one->x;
        arrays[Y][i] = -one->y;
        arrays[SIZE][i] = one->size;
        arrays[ALPHA][i] = one->alpha;
        arrays[INTENSITY][i] = one->intensity > 0 ? one->intensity : 1;
        arrays[FRAME][i] = one->frame;
        colors[i] =
            one->color >> 16 | (one->color & 0xff00) | (one->color & 0xff) << 16 | 0xff000000;
    }
    mote_batch *batch = scratch_memory(sizeof *batch);
    *batch = (mote_batch){.blend = blend,
                          .columns = 1,
                          .rows = 1,
                          .count = count,
                          .x = arrays[X],
                          .y = arrays[Y],
                          .z = arrays[Z],
                          .size = arrays[SIZE],
                          .view_right = {1, 0, 0},
                          .view_up = {0, 1, 0},
                          .color = colors,
                          .alpha = arrays[ALPHA],
                          .intensity = arrays[INTENSITY],
                          .frame = arrays[FRAME]};
    return batch;
}

mote_batch *stage_orient(mote_batch *batch, float degrees, float aspect) {
    const float right[3] = {cosf(glm_rad(degrees)), sinf(glm_rad(degrees)), 0};
    const float up[3] = {-right[1] * aspect, right[0] * aspect, 0};
    for (int axis = 0; axis < 3; axis++) {
        float *rights = scratch_memory(batch->count * sizeof(float));
        float *ups = scratch_memory(batch->count * sizeof(float));
        for (size_t i = 0; i < batch->count; i++) {
            rights[i] = right[axis] * batch->size[i];
            ups[i] = up[axis] * batch->size[i];
        }
        batch->right[axis] = rights;
        batch->up[axis] = ups;
    }
    batch->size = NULL;
    return batch;
}

static const char *open_any(void *user, const char *path, size_t size_limit, mote_file *file) {
    static const char text[] = "[emitter]\ntexture = only.png\n";
    *file = (mote_file){text, sizeof text - 1};
    return NULL;
}

mote_effect *stage_effect(void) {
    mote_load_options options = mote_load_defaults();
    options.reader = (mote_reader){.open = open_any};
    mote_effect *effect = NULL;
    assert_int_equal(mote_effect_load("stage.ini", &options, &effect, NULL), MOTE_OK);
    return effect;
}

void stage_scene(const Scene *scene) {
    assert_null(shot_set_scene(renderer, scene));
}

const mote_texture *stage_texture(const Image *picture) {
    Image copy = *picture;
    stage_scene(&(Scene){.effect = only_effect, .images = &copy, .image_count = 1});
    return mote_effect_texture(only_effect, 0);
}

const mote_texture *stage_dot(void) {
    static mote_texture dot;
    dot.builtin = mote_builtin_find(MOTE_BUILTIN_TEXTURE, "dot");
    return &dot;
}

Image stage_image(int width, int height) {
    return (Image){width, height, scratch_memory((size_t)width * height * IMAGE_CHANNELS)};
}

void stage_paint(Image *picture, int left, int top, int width, int height, uint32_t rgba) {
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            for (int i = 0; i < IMAGE_CHANNELS; i++)
                image_pixel(picture, x, y)[i] = rgba >> (24 - 8 * i);
}

mote_gl_look stage_look(uint32_t background) {
    return (mote_gl_look){.background = {(background >> 16) / 255.0F,
                                         (background >> 8 & 0xff) / 255.0F,
                                         (background & 0xff) / 255.0F, 1},
                          .exposure = 1};
}

Image stage_draw_from(const Camera *camera, int width, int height, const mote_batch *batches,
                      mote_gl_look look) {
    assert_true(target_resize(&target, width, height, GL_RGBA8));
    assert_true(shot_draw(renderer, &target, camera, batches, &look));
    Image picture = stage_image(width, height);
    target_read(&target, &picture);
    return picture;
}

Image stage_draw(int width, int height, const mote_batch *batches, mote_gl_look look) {
    const Camera camera = {.position = {width / 2.0F, -height / 2.0F, 10},
                           .target = {width / 2.0F, -height / 2.0F, 0},
                           .up = {0, 1, 0},
                           .fov = 45,
                           .height = height};
    return stage_draw_from(&camera, width, height, batches, look);
}
