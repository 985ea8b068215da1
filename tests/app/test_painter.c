/* The painter alone, in a framebuffer and a viewport of a game's own. */
#include "app/pixels.h"
#include "app/stage.h"

#include <string.h>

#include "render/driver/host_state.h"
#include "render/painter/host_target.h"
#include "render/painter/painter.h"

enum { SIDE = 32, BLUE = 0x000080ff };

static Painter *painter;
static GLuint framebuffer, buffers[2];

static int start(void **state) {
    if (stage_open(state) != 0) return -1;
    painter = painter_create();
    return painter ? 0 : -1;
}

static int finish(void **state) {
    painter_free(painter);
    return stage_close(state);
}

static void attach(int buffer, GLenum attachment, GLenum format, int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffers[buffer]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, SIDE, SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffers[buffer]);
}

/* The game's picture is blue. Its left half has a wall at z = 0, if it has depth. */
static void open_game(GLenum color, GLenum depth, int samples) {
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(2, buffers);
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(2, buffers);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(0, GL_COLOR_ATTACHMENT0, color, samples);
    if (depth) attach(1, GL_DEPTH_ATTACHMENT, depth, samples);
    glViewport(0, 0, SIDE, SIDE);
    glClearBufferfv(GL_COLOR, 0, (float[]){0, 0, 128 / 255.0F, 1});
    glClearBufferfv(GL_DEPTH, 0, &(float){1});
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, SIDE / 2, SIDE);
    glClearBufferfv(GL_DEPTH, 0, &(float){0.5F});
    glDisable(GL_SCISSOR_TEST);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static Image read_game(void) {
    Image picture = stage_image(SIDE, SIDE);
    target_read(&(RenderTarget){SIDE, SIDE, framebuffer}, &picture);
    return picture;
}

/* The stage's own, in which z = 0 has a depth of a half. */
static PaintView flat_view(void) {
    PaintView view = {.matrices.view = GLM_MAT4_IDENTITY_INIT};
    glm_ortho(0, SIDE, -SIDE, 0, -10, 10, view.matrices.projection);
    return view;
}

static const char *painter_draw(Painter *with, const PaintView *view, const EffectBatches *effects,
                                size_t count) {
    HostState host;
    host_state_borrow(&host);
    const char *cause = painter_begin(with, view, effects, count);
    if (!cause) cause = painter_continue(with, INFINITY);
    host_state_return(&host);
    return cause;
}

static void paint(PaintView view, const mote_batch *batches) {
    assert_null(painter_draw(painter, &view, &(EffectBatches){batches, 1}, 1));
}

static mote_batch *square_at(float z, uint32_t color) {
    mote_batch *batch = STAGE_ONE(MOTE_BLEND_ALPHA, 16, 16, 16, color, 1);
    *(float *)batch->z = z;
    return batch;
}

/* ---- The game's picture ---- */

static void the_games_depth_hides_what_is_behind_it(void **state) {
    const GLenum depths[] = {GL_DEPTH_COMPONENT16, GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT32F};
    for (int i = 0; i < 3; i++) {
        open_game(GL_RGBA8, depths[i], 0);
        paint(flat_view(), square_at(-1, 0xff0000));
        assert_pixel(read_game(), 15, 16, BLUE, 0);
        assert_pixel(read_game(), 16, 16, 0xff0000ff, 0);
        assert_pixel(read_game(), 30, 16, BLUE, 0);
        paint(flat_view(), stage_orient(square_at(1, 0x00ff00), 90, 1));
        assert_pixel(read_game(), 15, 16, 0x00ff00ff, 0);
        /* The green one has left the depth as it was. */
        paint(flat_view(), stage_orient(square_at(-1, 0xffffff), 90, 1));
        assert_pixel(read_game(), 15, 16, 0x00ff00ff, 0);
        assert_pixel(read_game(), 16, 16, 0xffffffff, 0);
    }
}

/* With planes at 1 and 3, a depth of a half lies at 1.5, which is z = 0 here. */
static void it_does_so_in_perspective(void **state) {
    PaintView view = {0};
    glm_translate_make(view.matrices.view, (vec3){-16, 16, -1.5F});
    glm_perspective(glm_rad(90), 1, 1, 3, view.matrices.projection);
    open_game(GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
    paint(view, square_at(-0.01F, 0xff0000));
    assert_pixel(read_game(), 15, 16, BLUE, 0);
    assert_pixel(read_game(), 16, 16, 0xff0000ff, 0);
    paint(view, square_at(0.01F, 0x00ff00));
    assert_pixel(read_game(), 15, 16, 0x00ff00ff, 0);
}

static void depth_can_be_ignored(void **state) {
    open_game(GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
    PaintView view = flat_view();
    view.ignores_depth = true;
    paint(view, square_at(-1, 0xff0000));
    assert_pixel(read_game(), 15, 16, 0xff0000ff, 0);
}

static void nothing_leaves_the_viewport(void **state) {
    mote_batch *dot = STAGE_ONE(MOTE_BLEND_ADDITIVE, 2, 2, 40, 0xff0000, 1);
    dot->texture = stage_dot();
    open_game(GL_RGBA8, GL_NONE, 0);
    glViewport(12, 4, 16, 16);
    paint(flat_view(), dot);
    const Image picture = read_game();
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            /* At half the size, it is centred on 13, 13 with a radius of 10. */
            const double away = (pow(x + 0.5 - 13, 2) + pow(y + 0.5 - 13, 2)) / 100;
            const bool shows = x >= 12 && x < 28 && y >= 12 && y < 28 && away < 1;
            const uint32_t red = shows ? (uint32_t)lround(255 * pow(1 - away, 2)) : 0;
            assert_pixel(picture, x, y, red << 24 | BLUE, 1);
        }
    }
}

static void y_can_run_down(void **state) {
    Image image = stage_image(1, 2);
    stage_paint(&image, 0, 0, 1, 1, 0xff0000ff);
    stage_paint(&image, 0, 1, 1, 1, 0x00ff00ff);
    const Scene scene = {.effect = stage_effect(), .images = &image, .image_count = 1};
    StoredScene *stored;
    assert_null(textures_add_scene(painter_textures(painter), &scene, &stored));
    mote_batch *sprite = STAGE_ONE(MOTE_BLEND_ALPHA, 8, 8, 8, 0xffffff, 1);
    sprite->texture = mote_effect_texture(scene.effect, 0);
    sprite->nearest = true;
    PaintView view = flat_view();
    glm_ortho(0, SIDE, 0, -SIDE, -10, 10, view.matrices.projection);
    open_game(GL_RGBA8, GL_NONE, 0);
    paint(view, sprite);
    assert_pixel(read_game(), 8, 22, 0x00ff00ff, 0);
    assert_pixel(read_game(), 8, 26, 0xff0000ff, 0);
    textures_remove_scene(painter_textures(painter), stored);
    mote_effect_free(scene.effect);
}

/* Half of white's light is 188 in sRGB. */
static void an_srgb_framebuffer_takes_linear_light(void **state) {
    open_game(GL_SRGB8_ALPHA8, GL_NONE, 0);
    PaintView view = flat_view();
    view.linear = true;
    paint(view, STAGE_ONE(MOTE_BLEND_ADDITIVE, 16, 16, 16, 0xff0000, 0.5F));
    const Image picture = read_game();
    assert_in_range(image_pixel(&picture, 16, 16)[0], 187, 189);
}

static void a_framebuffer_is_described_as_it_was_made(void **state) {
    const GLenum formats[][2] = {
        {GL_RGBA8, GL_DEPTH24_STENCIL8},          {GL_RGB10_A2, GL_DEPTH_COMPONENT16},
        {GL_RGBA16F, GL_DEPTH_COMPONENT24},       {GL_R11F_G11F_B10F, GL_DEPTH32F_STENCIL8},
        {GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT32F}, {GL_RGB8, GL_NONE}};
    for (int i = 0; i < 6; i++) {
        open_game(formats[i][0], formats[i][1], i % 2 * 4);
        DrawPass pass = {.linear = true};
        assert_null(host_target_describe(&pass));
        assert_int_equal(pass.framebuffer, framebuffer);
        assert_int_equal(pass.color_format, formats[i][0]);
        assert_int_equal(pass.depth_format, formats[i][1]);
        assert_int_equal(pass.has_depth, formats[i][1] != GL_NONE);
        assert_int_equal(pass.samples, i % 2 * 4);
        assert_int_equal(glGetError(), GL_NO_ERROR);
    }
}

static void a_framebuffer_without_colour_is_refused(void **state) {
    const PaintView view = flat_view();
    const EffectBatches effect = {square_at(0, 0xffffff), 1};
    open_game(GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 0);
    assert_non_null(strstr(painter_draw(painter, &view, &effect, 1), "the framebuffer"));
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
    assert_string_equal(painter_draw(painter, &view, &effect, 1),
                        "the framebuffer is not complete");
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

/* ---- Many effects ---- */

typedef struct Painted {
    mote_effect *effect;
    StoredScene *stored;
    mote_batch *sprite;
} Painted;

/* An effect whose one image is of one colour, and a sprite of it at x, 16. */
static Painted add_effect(uint32_t rgba, float x) {
    Image image = stage_image(4, 4);
    stage_paint(&image, 0, 0, 4, 4, rgba);
    Painted added = {.effect = stage_effect(),
                     .sprite = STAGE_ONE(MOTE_BLEND_ALPHA, x, 16, 12, 0xffffff, 1)};
    const Scene scene = {.effect = added.effect, .images = &image, .image_count = 1};
    assert_null(textures_add_scene(painter_textures(painter), &scene, &added.stored));
    added.sprite->texture = mote_effect_texture(added.effect, 0);
    return added;
}

static void remove_effect(Painted added) {
    textures_remove_scene(painter_textures(painter), added.stored);
    mote_effect_free(added.effect);
}

static void each_effect_has_its_own_images_and_exposure(void **state) {
    const Painted red = add_effect(0xff0000ff, 8), green = add_effect(0x00ff00ff, 16),
                  twin = add_effect(0x00ff00ff, 24);
    const EffectBatches effects[] = {
        {red.sprite, 1}, {NULL, 1}, {green.sprite, 1}, {twin.sprite, 0.4F}};
    const PaintView view = flat_view();
    open_game(GL_RGBA8, GL_NONE, 0);
    assert_null(painter_draw(painter, &view, NULL, 0));
    assert_null(painter_draw(painter, &view, effects, 4));
    const Image picture = read_game();
    assert_pixel(picture, 8, 16, 0xff0000ff, 0);
    assert_pixel(picture, 12, 16, 0x00ff00ff, 0);
    assert_pixel(picture, 20, 16, 0x006600ff, 0);
    remove_effect(red), remove_effect(green), remove_effect(twin);
}

enum { TEXTURES_OF_AN_IMAGE = 2 }; /* its texels and its outlines */

static int count_textures(void) {
    GLuint newest;
    glGenTextures(1, &newest);
    int count = 0;
    for (GLuint name = 1; name < newest + 1000; name++) count += glIsTexture(name);
    glDeleteTextures(1, &newest);
    return count;
}

static void an_image_lasts_as_long_as_any_effect_has_it(void **state) {
    open_game(GL_RGBA8, GL_NONE, 0);
    const int before = count_textures();
    const Painted first = add_effect(0xff0000ff, 8), second = add_effect(0xff0000ff, 24);
    paint(flat_view(), first.sprite);
    textures_remove_scene(painter_textures(painter), first.stored);
    assert_int_equal(count_textures(), before + TEXTURES_OF_AN_IMAGE);
    const PaintView view = flat_view();
    assert_non_null(painter_draw(painter, &view, &(EffectBatches){first.sprite, 1}, 1));
    mote_effect_free(first.effect);
    paint(view, second.sprite);
    assert_pixel(read_game(), 24, 16, 0xff0000ff, 0);
    assert_int_equal(count_textures(), before + TEXTURES_OF_AN_IMAGE);
    remove_effect(second);
    assert_int_equal(count_textures(), before);
}

/* ---- Surfaces ---- */

typedef struct Playing {
    Scene scene;
    StoredScene *stored;
    mote_instance *instance;
    EffectBatches batches;
} Playing;

/* The effect at half a second, as flat_view sees it. */
static Playing play(const char *text) {
    Playing playing;
    const mote_status status =
        scene_load(&playing.scene, scratch_write(scratch_folder(), "a.ini", text), NULL, NULL);
    scene_print_diagnostics(&playing.scene, stderr);
    assert_int_equal(status, MOTE_OK);
    assert_null(textures_add_scene(painter_textures(painter), &playing.scene, &playing.stored));
    assert_int_equal(mote_instance_create(playing.scene.effect, NULL, &playing.instance), MOTE_OK);
    assert_int_equal(mote_seek(playing.instance, 0.5), MOTE_OK);
    const mote_settings *settings = mote_instance_settings(playing.instance);
    const mote_view view = {{0, 0, 10}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, true};
    playing.batches = (EffectBatches){.exposure = settings->exposure, .light = settings->light};
    assert_int_equal(mote_draw(playing.instance, &view, &playing.batches.first), MOTE_OK);
    return playing;
}

static void stop(Playing playing) {
    textures_remove_scene(painter_textures(painter), playing.stored);
    mote_instance_free(playing.instance);
    scene_free(&playing.scene);
}

#define ONE_STILL "burst = 1\nlife = forever\nspeed = 0\n"

static void paint_both(const char *first_text, const char *second_text) {
    const Playing first = play(first_text), second = play(second_text);
    const PaintView view = flat_view();
    assert_null(painter_draw(painter, &view, (EffectBatches[]){first.batches, second.batches}, 2));
    stop(first);
    stop(second);
}

/* The green cube's front is at z = -2. The wall hides its left half. */
static void a_later_effects_mesh_lies_behind_an_earlier_ones_sprite(void **state) {
    open_game(GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
    paint_both("[emitter near]\n" ONE_STILL "position = 16, -12, -1\nsize = 8\ntexture = none\n"
               "color = #f00\n"
               "[emitter far]\nextends = near\nposition = 16, -20, -3\n",
               "[emitter]\n" ONE_STILL "position = 16, -16, -7\nsize = 10\nmesh = cube\n"
               "blend = opaque\ncolor = #0f0\n");
    const Image picture = read_game();
    assert_pixel(picture, 18, 13, 0xffff00ff, 0);
    assert_pixel(picture, 18, 18, 0x00ff00ff, 0);
    assert_pixel(picture, 18, 22, 0xff0080ff, 0);
    assert_pixel(picture, 14, 18, BLUE, 0);
}

#define LIT_CUBE(color, x)                                                                         \
    "[light]\ndirection = 0, 0, -1\nambient = #000\ncolor = " color "\n[emitter]\n" ONE_STILL      \
    "position = " x ", -16, 4\nsize = 6\nmesh = cube\nblend = opaque\nlit = yes\n"

static void each_effect_has_its_own_light(void **state) {
    open_game(GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
    paint_both(LIT_CUBE("#f00", "8"), LIT_CUBE("#0f0", "24"));
    assert_pixel(read_game(), 8, 16, 0xff0000ff, 0);
    assert_pixel(read_game(), 24, 16, 0x00ff00ff, 0);
}

static Image read_samples(GLenum format) {
    RenderTarget flat = {0};
    assert_true(target_resize(&flat, SIDE, SIDE, format));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    Image picture = stage_image(SIDE, SIDE);
    target_read(&flat, &picture);
    target_free(&flat);
    return picture;
}

static void a_soft_sprite_fades_before_the_games_wall(void **state) {
    const GLenum depths[] = {GL_DEPTH_COMPONENT16, GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT32F,
                             GL_DEPTH32F_STENCIL8};
    const Playing playing = play("[emitter]\n" ONE_STILL "position = 16, -16, 0.5\nsize = 32\n"
                                 "texture = none\ncolor = #f00\nsoft = 1\n");
    const PaintView view = flat_view();
    for (int i = 0; i < 8; i++) {
        open_game(GL_RGBA8, depths[i / 2], i % 2 * 4);
        glViewport(12, 4, 16, 16);
        assert_null(painter_draw(painter, &view, &playing.batches, 1));
        const Image picture = read_samples(GL_RGBA8);
        assert_pixel(picture, 15, 20, 0x800080ff, 1);
        assert_pixel(picture, 16, 20, 0xff0080ff, 0);
    }
    stop(playing);
}

/* The value changes by 1 across the sprite, so all behind it moves sideways by 3. */
static void distortion_moves_the_games_picture_in_any_format(void **state) {
    const GLenum colors[] = {GL_RGBA8, GL_RGB8, GL_RGB10_A2, GL_RGB565};
    const Playing playing = play("[texture slope]\ntype = ramp\n[emitter]\n" ONE_STILL
                                 "position = 16, -16, 1\nsize = 24\ntexture = slope\n"
                                 "blend = distort\ndistortion = 3\n");
    const PaintView view = flat_view();
    for (int i = 0; i < 8; i++) {
        open_game(colors[i / 2], GL_DEPTH_COMPONENT24, i % 2 * 4);
        paint(view, STAGE_ONE(MOTE_BLEND_ALPHA, 16, 16, 2, 0xffffff, 1));
        assert_null(painter_draw(painter, &view, &playing.batches, 1));
        const Image picture = read_samples(colors[i / 2]);
        assert_int_equal(image_pixel(&picture, 16, 16)[0], 0);
        assert_int_equal(image_pixel(&picture, 13, 16)[0] + image_pixel(&picture, 19, 16)[0], 255);
    }
    stop(playing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_games_depth_hides_what_is_behind_it),
        cmocka_unit_test(it_does_so_in_perspective),
        cmocka_unit_test(depth_can_be_ignored),
        cmocka_unit_test(nothing_leaves_the_viewport),
        cmocka_unit_test(y_can_run_down),
        cmocka_unit_test(an_srgb_framebuffer_takes_linear_light),
        cmocka_unit_test(a_framebuffer_is_described_as_it_was_made),
        cmocka_unit_test(a_framebuffer_without_colour_is_refused),
        cmocka_unit_test(each_effect_has_its_own_images_and_exposure),
        cmocka_unit_test(an_image_lasts_as_long_as_any_effect_has_it),
        cmocka_unit_test(a_later_effects_mesh_lies_behind_an_earlier_ones_sprite),
        cmocka_unit_test(each_effect_has_its_own_light),
        cmocka_unit_test(a_soft_sprite_fades_before_the_games_wall),
        cmocka_unit_test(distortion_moves_the_games_picture_in_any_format),
    };
    return cmocka_run_group_tests(tests, start, finish);
}
