/* Loading and reloading an effect with its files, and what misuse gives. */
#include "game/game.h"

#include <time.h>

#define PANE "[emitter]\n" ONE_STILL "size = 16\nblend = alpha\n"

static const char *folder;

/* A TGA file of one pixel. */
static void write_image(uint32_t rgb) {
    const uint8_t bytes[21] = {
        [2] = 2, [12] = 1, [14] = 1, [16] = 24, [18] = rgb & 255, rgb >> 8 & 255, rgb >> 16};
    scratch_write_bytes(folder, "paint.tga", bytes, sizeof bytes);
}

static mote_gl_effect *load_red_pane(void) {
    folder = scratch_folder();
    write_image(0xff0000);
    mote_gl_effect *effect;
    assert_int_equal(mote_gl_load(gl, scratch_write(folder, "a.ini", PANE "texture = paint.tga\n"),
                                  NULL, &effect),
                     MOTE_OK);
    assert_string_equal(mote_gl_message(gl), "");
    return effect;
}

static uint32_t color_of(mote_instance *instance) {
    game_screen((GameScreen){32, 32});
    const mote_gl_frame frame = game_flat_frame();
    game_draw(&frame, &instance, 1);
    return game_pixel(game_read(), 16, 16);
}

/* A change is told by the second poll that sees it. */
static bool changes_within(mote_gl_effect *effect, int frames) {
    for (; frames > 0 && !mote_gl_changed(effect); frames--)
        nanosleep(&(struct timespec){0, 20000000}, NULL);
    return frames > 0;
}

static void a_saved_image_is_reloaded_for_the_instances_given(void **state) {
    mote_gl_effect *effect = load_red_pane();
    mote_instance *swapped = game_play(effect, 16, 16, 0, 1),
                  *left = game_play(effect, 16, 16, 0, 1),
                  *other = game_play(game_load(PANE "texture = none\n"), 16, 16, 0, 1);
    assert_int_equal(color_of(swapped), 0xff0000ff);
    assert_false(changes_within(effect, 4));
    write_image(0x00ff00);
    assert_true(changes_within(effect, 100));
    assert_int_equal(mote_gl_reload(effect, (mote_instance *[]){NULL, other, swapped}, 3), MOTE_OK);
    assert_false(changes_within(effect, 4));
    assert_true(mote_time(swapped) == 1 &&
                mote_instance_effect(swapped) == mote_gl_current(effect));
    assert_int_equal(color_of(swapped), 0x00ff00ff);
    assert_int_equal(color_of(left), 0xff0000ff);
    assert_int_equal(color_of(other), 0xffffffff);

    assert_int_equal(mote_gl_reload(effect, &left, 1), MOTE_OK);
    mote_gl_unload(effect);
    assert_int_equal(color_of(left), 0x00ff00ff);
}

static void a_broken_save_leaves_the_old_version_until_it_is_mended(void **state) {
    mote_gl_effect *effect = load_red_pane();
    mote_instance *instance = game_play(effect, 16, 16, 0, 1);
    scratch_write(folder, "a.ini", PANE "texture = none\nshader = tint.glsl\n");
    assert_true(changes_within(effect, 100));
    assert_int_equal(mote_gl_reload(effect, &instance, 1), MOTE_ERROR_INPUT);
    assert_contains(mote_gl_message(gl), "a.ini:8:10: error:");
    assert_false(changes_within(effect, 4));

    scratch_write(folder, "tint.glsl", "vec4 shade(Surface s) {\n    return blue;\n}\n");
    assert_true(changes_within(effect, 100));
    assert_int_equal(mote_gl_reload(effect, &instance, 1), MOTE_ERROR_INPUT);
    assert_contains(mote_gl_diagnostic(gl, 0)->place.file, "tint.glsl");
    assert_int_equal(mote_gl_diagnostic(gl, 0)->place.line, 2);
    assert_null(mote_gl_diagnostic(gl, 1));
    assert_int_equal(color_of(instance), 0xff0000ff);

    scratch_write(folder, "tint.glsl",
                  "vec4 shade(Surface s) {\n    return vec4(0, 0, 1, 1);\n}\n");
    assert_true(changes_within(effect, 100));
    assert_int_equal(mote_gl_reload(effect, &instance, 1), MOTE_OK);
    assert_int_equal(color_of(instance), 0x0000ffff);
}

static int count_textures(void) {
    int count = 0;
    for (GLuint name = 1; name < 2000; name++) count += glIsTexture(name);
    return count;
}

static void old_versions_go_once_nothing_plays_them(void **state) {
    mote_gl_effect *effect = load_red_pane();
    mote_instance *instance = game_play(effect, 16, 16, 0, 1);
    color_of(instance);
    const int before = count_textures();
    for (uint32_t green = 1; green < 20; green++) {
        write_image(0xff0000 | green << 8);
        assert_int_equal(mote_gl_reload(effect, &instance, 1), MOTE_OK);
        assert_int_equal(color_of(instance), 0xff0000ff | green << 16);
    }
    assert_int_equal(count_textures(), before);
}

static const char *open_from_archive(void *user, const char *path, size_t limit, mote_file *file) {
    const char *text = *(const char **)user;
    *file = (mote_file){text, strlen(text)};
    return strcmp(path, "packed.ini") == 0 ? NULL : "no such file";
}

static void options_are_kept_for_reloads(void **state) {
    const char *text = PANE "texture = none\n";
    char setting[] = "emitter.color=#00f", path[] = "packed.ini";
    mote_load_options options = mote_load_defaults();
    options.reader = (mote_reader){.open = open_from_archive, .user = (void *)&text};
    options.overrides = (const char *[]){setting};
    options.override_count = 1;
    mote_gl_effect *effect;
    assert_int_equal(mote_gl_load(gl, path, &options, &effect), MOTE_OK);
    mote_instance *instance = game_play(effect, 16, 16, 0, 1);
    setting[0] = path[0] = '?';
    text = PANE "texture = none\nalpha = 0.2\n";
    assert_false(changes_within(effect, 4));
    assert_int_equal(mote_gl_reload(effect, &instance, 1), MOTE_OK);
    assert_int_equal(color_of(instance), 0x000033ff);
    mote_gl_unload(effect);
}

static void a_model_is_loaded_with_its_effect(void **state) {
    folder = scratch_folder();
    scratch_write(folder, "sail.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n");
    mote_gl_effect *effect;
    const mote_status status = mote_gl_load(
        gl, scratch_write(folder, "a.ini", PANE "mesh = sail.obj\ncolor = #0f0\n"), NULL, &effect);
    if (strstr(mote_gl_message(gl), "Assimp")) skip();
    assert_int_equal(status, MOTE_OK);
    assert_int_equal(color_of(game_play(effect, 16, 16, 0, 1)), 0x00ff00ff);
}

/* ---- Misuse ---- */

static void *find_nothing(const char *name) {
    return NULL;
}

static void null_handles_give_a_status(void **state) {
    mote_gl *none = gl;
    mote_gl_effect *effect;
    mote_gl_frame frame = game_flat_frame();
    const mote_gl_look look = mote_gl_look_defaults(NULL);
    const mote_status statuses[] = {
        mote_gl_create(game_loader, NULL),
        mote_gl_create(NULL, &none),
        mote_gl_load(NULL, "a.ini", NULL, &effect),
        mote_gl_load(gl, NULL, NULL, &effect),
        mote_gl_load(gl, "a.ini", NULL, NULL),
        mote_gl_load(gl, "a.ini", &(mote_load_options){.override_count = 1}, &effect),
        mote_gl_reload(NULL, NULL, 0),
        mote_gl_reload(load_red_pane(), NULL, 1),
        mote_gl_look_at(&frame, NULL, 1),
        mote_gl_look_at(&frame, mote_gl_current(load_red_pane()), NAN),
        mote_gl_draw(NULL, &frame, NULL, 0),
        mote_gl_draw(gl, NULL, NULL, 0),
        mote_gl_draw(gl, &frame, NULL, 1),
        mote_gl_view(&frame, NULL),
        mote_gl_begin(NULL, &frame, &look, NULL),
        mote_gl_begin(gl, NULL, &look, NULL),
        mote_gl_begin(gl, &frame, NULL, NULL),
        mote_gl_continue(NULL, 1),
        mote_gl_continue(gl, 1),
        mote_gl_resolve(gl)};
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        assert_int_equal(statuses[i], MOTE_ERROR_ARGUMENT);
    assert_true(!none && !mote_gl_current(NULL) && !mote_gl_changed(NULL) && !mote_gl_drawn(NULL) &&
                !mote_gl_diagnostic(NULL, 0) && !*mote_gl_message(NULL));
    mote_gl_unload(NULL);
    mote_gl_free(NULL);
    assert_int_equal(mote_gl_load(gl, "absent.ini", NULL, &effect), MOTE_ERROR_INPUT);
    assert_contains(mote_gl_message(gl), "absent.ini");
    assert_null(effect);
}

static void a_loader_that_fails_harms_no_other_renderer(void **state) {
    mote_gl *none;
    assert_int_equal(mote_gl_create(find_nothing, &none), MOTE_ERROR_GRAPHICS);
    assert_int_equal(color_of(game_play(load_red_pane(), 16, 16, 0, 1)), 0xff0000ff);
}

static void assert_refused(mote_gl_frame frame, mote_instance *instance, mote_status status,
                           const char *words) {
    assert_int_equal(mote_gl_draw(gl, &frame, &instance, 1), status);
    assert_contains(mote_gl_message(gl), words);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void what_cannot_be_drawn_is_refused_with_its_cause(void **state) {
    mote_instance *instance = game_play(load_red_pane(), 16, 16, 0, 1), *foreign;
    game_screen((GameScreen){32, 32});
    mote_gl_frame frame = game_flat_frame();
    frame.view[12] = NAN;
    assert_refused(frame, instance, MOTE_ERROR_ARGUMENT, "view or projection");
    assert_refused(mote_gl_frame_defaults(), instance, MOTE_ERROR_ARGUMENT, "view or projection");

    mote_effect *plain;
    assert_int_equal(mote_effect_load(scratch_text("%s/a.ini", folder), NULL, &plain, NULL),
                     MOTE_OK);
    assert_int_equal(mote_instance_create(plain, NULL, &foreign), MOTE_OK);
    assert_int_equal(mote_advance(foreign, 1), MOTE_OK);
    assert_refused(game_flat_frame(), foreign, MOTE_ERROR_ARGUMENT, "not loaded by this renderer");
    mote_instance_free(foreign);
    mote_effect_free(plain);

    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 0);
    assert_refused(game_flat_frame(), instance, MOTE_ERROR_GRAPHICS, "the framebuffer");
    assert_int_equal(color_of(instance), 0xff0000ff);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_image_is_reloaded_for_the_instances_given),
        cmocka_unit_test(a_broken_save_leaves_the_old_version_until_it_is_mended),
        cmocka_unit_test(old_versions_go_once_nothing_plays_them),
        cmocka_unit_test(options_are_kept_for_reloads),
        cmocka_unit_test(a_model_is_loaded_with_its_effect),
        cmocka_unit_test(null_handles_give_a_status),
        cmocka_unit_test(a_loader_that_fails_harms_no_other_renderer),
        cmocka_unit_test(what_cannot_be_drawn_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, game_open, game_close);
}
