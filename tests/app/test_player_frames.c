/* The player's frames, run in this process and on the test's own clock. */
#include "app/desktop.h"

#include <fcntl.h>
#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <unistd.h>

#include "app/player/state.h"

static Player *player;
static Playback *playback;
static Playlist effects;
static PlayerOptions options;
static const char *folder;
static int drop_warnings, lines_said, real_errors;

static void count_line(const char *format, ...) {
    lines_said++;
}

static void count_drop_warning(const mote_effect *effect, const mote_instance *instance) {
    drop_warnings++;
}

static bool has_offscreen_driver(void) {
    for (int i = 0; i < SDL_GetNumVideoDrivers(); i++)
        if (strcmp(SDL_GetVideoDriver(i), "offscreen") == 0) return true;
    return false;
}

/* An old SDL has no such driver, and needs a display. */
static int open_screen(void **state) {
    return has_offscreen_driver() ? setenv("SDL_VIDEODRIVER", "offscreen", 1) : desktop_open(state);
}

static int close_screen(void **state) {
    return has_offscreen_driver() ? 0 : desktop_close(state);
}

static int start(void **state) {
    folder = scratch_folder();
    drop_warnings = lines_said = 0;
    options = (PlayerOptions){.playlist = &effects,
                              .loader = scene_load,
                              .load = mote_load_defaults(),
                              .instance = mote_instance_defaults(),
                              .width = 320,
                              .height = 240,
                              .terminal = {count_line, count_drop_warning}};
    player = scratch_memory(sizeof *player);
    playback = &player->preview.playback;
    /* With threads, llvmpipe keeps a buffer for each frame that they have ever lagged behind. */
    setenv("LP_NUM_THREADS", "0", 1);
    return window_find_display() ? 0 : 1;
}

static int finish(void **state) {
    if (real_errors) dup2(real_errors, STDERR_FILENO);
    player_close(player);
    playlist_free(&effects);
    return 0;
}

/* One frame, and then as many more at the same moment as its work needs. */
static void pass(double seconds) {
    player_frame(player, player->now + seconds);
    while (player_is_working(player)) player_frame(player, player->now);
}

static const char *open_text(const char *text) {
    const char *path = scratch_write(folder, "a.ini", text);
    assert_null(playlist_add(&effects, path));
    assert_null(player_open(player, &options, 1));
    pass(0);
    return path;
}

/* The save is in effect two polls later, well within the 150 ms that are promised. */
static void save_text(const char *text) {
    scratch_write(folder, "a.ini", text);
    pass(WATCH_POLL_SECONDS * 1.01);
    pass(WATCH_POLL_SECONDS * 1.01);
}

static void press(SDL_Keycode key) {
    input_run_action(player, binding_find_action((SDL_Keysym){.sym = key}, false));
}

static SliderTarget slider_of(size_t parameter, size_t component) {
    return (SliderTarget){mote_effect_parameter(playback->effect, parameter), component};
}

#define assert_time(wanted) assert_true(fabs(mote_time(playback->instance) - (wanted)) < 1e-6)

static void motion_keeps_real_time_at_any_frame_rate_and_speed(void **state) {
    open_text("[emitter a]\nrate = 5\n");
    for (int frame = 0; frame < 144; frame++) pass(1.0 / 144);
    pass(2);
    assert_time(3);
    press(SDLK_MINUS);
    press(SDLK_MINUS);
    pass(1);
    assert_time(3.5);
    press(SDLK_SPACE);
    pass(1);
    assert_time(3.5);
}

static void a_finite_effect_restarts_and_a_loop_region_wraps(void **state) {
    open_text("[emitter a]\nburst = 5\nlife = 2\n");
    pass(1.9);
    assert_time(1.9);
    pass(0.2);
    pass(0.5);
    assert_true(mote_time(playback->instance) <= 0.5);
    assert_int_equal(mote_count(playback->instance, 0).live, 5);

    playhead_set_loop(&playback->playhead, 1.5, 1);
    pass(0.01);
    assert_time(1);
    pass(0.7);
    assert_time(1.2);
}

static void paused_or_hidden_it_draws_nothing(void **state) {
    options.paused = true;
    open_text("[emitter a]\nrate = 5\n");
    const double drawn_at = player->drawn_at;
    for (int frame = 0; frame < 100; frame++) pass(0.02);
    assert_true(player->drawn_at == drawn_at);

    press(SDLK_SPACE);
    SDL_HideWindow(player->window.window);
    for (int frame = 0; frame < 100; frame++) pass(0.02);
    assert_true(player->drawn_at == drawn_at);
    SDL_ShowWindow(player->window.window);
    pass(0.02);
    assert_true(player->drawn_at == player->now);
}

/* Mesa shows the first frame of a window that starts in fullscreen at the size it was made with. */
static void paused_it_draws_twice_at_a_new_size(void **state) {
    options.paused = true;
    open_text("[emitter a]\nrate = 5\n");
    SDL_SetWindowSize(player->window.window, 400, 300);
    int drawn = 0;
    for (int frame = 0; frame < 10; frame++) {
        pass(0.02);
        drawn += player->drawn_at == player->now;
    }
    assert_int_equal(drawn, 2);
}

typedef struct Comparison {
    const char *row; /* of `mote dump` */
    size_t count;
} Comparison;

static void compare_particle(void *user, const mote_particle *particle) {
    Comparison *dump = user;
    dump->row = strchr(dump->row, '\n') + 1;
    char *field = strchr(dump->row, ',');
    assert_non_null(field);
    assert_int_equal(strtoull(field + 1, &field, 10), particle->id);
    const mote_vector at = particle->position, way = particle->velocity;
    const float values[] = {particle->age, particle->life, at.x, at.y, at.z, way.x, way.y, way.z};
    for (size_t i = 0; i < 8; i++) assert_true(strtof(field + 1, &field) == values[i]);
    dump->count++;
}

static void assert_same_as_a_new_process(const char *path, const char *time) {
    const Outcome result = run_mote("dump", path, "--time", time);
    assert_status(result, 0);
    Comparison dump = {result.out, 0};
    mote_each_particle(playback->instance, compare_particle, &dump);
    assert_true(dump.count > 0);
    assert_int_equal(dump.count + 1, count_occurrences(result.out, "\n"));
}

static void a_save_that_changes_speed_then_a_restart_equals_a_new_process(void **state) {
    const char *keys = "[emitter a]\nburst = 50\nrespawn = a\nlife = 0.2 .. 0.9\nspread = 40\n";
    const char *path = open_text(scratch_text("%sspeed = 1 .. 2\n", keys));
    for (int frame = 0; frame < 20; frame++) pass(1.0 / 16);
    press(SDLK_SPACE);
    save_text(scratch_text("%sspeed = 3 .. 7\n", keys));
    assert_same_as_a_new_process(path, "1.25");
    press(SDLK_r);
    press(SDLK_SPACE);
    pass(0);
    for (int frame = 0; frame < 12; frame++) pass(1.0 / 16);
    assert_same_as_a_new_process(path, "0.75");
}

/* Frames at the same moment, until the seek's job has come back. */
static void pass_slice(void) {
    do player_frame(player, player->now);
    while (playback->seek.is_wanted || playback->seek.task);
}

static void a_long_seek_goes_in_slices_and_can_be_interrupted(void **state) {
    options.paused = true;
    options.time = 50000; /* 3e9 particle-steps, replayed from the start */
    assert_null(playlist_add(
        &effects, scratch_write(folder, "a.ini", "[emitter a]\nburst = 1000\nrespawn = a\n")));
    assert_null(player_open(player, &options, 1));
    player_frame(player, player->now);
    press(SDLK_r);
    pass(0);
    assert_time(0);

    playback_seek(playback, options.time);
    pass_slice();
    const double progress = playback->seek.progress;
    pass_slice();
    assert_true(playback->seek.progress > progress && playback->seek.progress < 1);
    assert_time(0); /* the old picture stays up */
    playback_seek(playback, 2);
    pass(0);
    assert_time(2);

    playback_seek(playback, 1e9);
    pass(0);
    assert_contains(player->preview.notice.text, "Cannot reach");
    assert_time(2);
    assert_true(playback->playhead.time == 2);
}

static void a_dropped_file_opens_and_joins_the_list(void **state) {
    open_text("[emitter first]\nrate = 5\n");
    const char *path = scratch_write(folder, "b.ini", "[emitter second]\nrate = 5\n");
    SDL_Event drop = {.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}};
    assert_int_equal(SDL_PushEvent(&drop), 1);
    pass(0.01);
    assert_string_equal(mote_effect_emitter(playback->effect, 0), "second");
    press(SDLK_RIGHTBRACKET);
    pass(0.01);
    assert_string_equal(mote_effect_emitter(playback->effect, 0), "first");
}

static void dropped_births_are_warned_of_once(void **state) {
    options.instance.max_particles = 100;
    open_text("[emitter a]\nrate = 100\nlife = 10\n");
    pass(0.5);
    assert_int_equal(drop_warnings, 0);
    for (int frame = 0; frame < 20; frame++) pass(0.1);
    press(SDLK_COMMA);
    pass(0.1);
    assert_int_equal(drop_warnings, 1);
}

static void live_changes_outlast_a_reload_by_name(void **state) {
    open_text("[params]\nn = 10\n[emitter a]\nburst = $n\nlife = 9\n[emitter b]\nrate = 1\n");
    const SliderTarget count = slider_of(0, 0);
    assert_int_equal(tuning_slide(&playback->tuning, playback->instance, count, 17.01), MOTE_OK);
    press(SDLK_1);
    save_text(
        "[params]\nm = 1\nn = 10\n[emitter b]\nrate = $m\n[emitter a]\nburst = $n\nlife = 8\n");
    assert_int_equal(mote_count(playback->instance, 1).live, 17);
    const mote_batch *batch;
    assert_int_equal(mote_draw(playback->instance, NULL, &batch), MOTE_OK);
    assert_true(batch && batch->emitter == 1 && !batch->next);

    save_text("[params]\nn = 12\n[emitter c]\nburst = $n\nlife = 8\n");
    assert_int_equal(mote_count(playback->instance, 0).live, 12);
    assert_false(playback->tuning.visibility.has_solo);
    save_text("[params]\nn = 10\n[emitter c]\nburst = $n\nlife = 8\n");
    assert_int_equal(mote_count(playback->instance, 0).live, 10);
}

static const char *ranged_text(const char *count, const char *aim) {
    return scratch_text("[params]\nn = %s in 1 .. 10 step 2 ; odd\naim = %s\n"
                        "[emitter a]\nburst = $n\nlife = 9\nspeed = 0\nposition = $aim\n",
                        count, aim);
}

static void ranged_and_vector_sliders_play_and_save(void **state) {
    const char *path = open_text(ranged_text("3", "(3, 1, 0)"));
    playback_slide(playback, slider_of(0, 0), 50);
    playback_slide(playback, slider_of(1, 2), -2.51);
    playback_slide(playback, slider_of(1, 0), 4);
    pass(0.1);
    mote_vector low, high;
    assert_int_equal(mote_count(playback->instance, 0).live, 9);
    assert_true(mote_bounds(playback->instance, &low, &high));
    assert_true(fabsf(low.x + high.x - 8) < 1e-4F && fabsf(low.z + high.z + 5) < 1e-4F);
    input_run_action(player, (Action){ACTION_SAVE, 0});
    assert_string_equal(scratch_read(path, NULL), ranged_text("9", "(4, 1, -2.5)"));
}

static void a_mute_follows_its_emitter_and_goes_with_it(void **state) {
    open_text("[emitter a]\nrate = 1\n[emitter b]\nrate = 1\n");
    input_run_action(player, (Action){ACTION_MUTE, 0});
    input_run_action(player, (Action){ACTION_MUTE, 2}); /* there is no such emitter yet */
    save_text("[emitter b]\nrate = 1\n[emitter a]\nrate = 1\n[emitter c]\nrate = 1\n");
    for (size_t i = 0; i < 3; i++) assert_int_equal(tuning_shows(&playback->tuning, i), i != 1);
    save_text("[emitter b]\nrate = 1\n[emitter c]\nrate = 1\n");
    save_text("[emitter a]\nrate = 1\n[emitter b]\nrate = 1\n");
    for (size_t i = 0; i < 2; i++) assert_true(tuning_shows(&playback->tuning, i));
}

/* ---- Effects that are too heavy for a frame ---- */

#define PLACED "[camera]\nposition = 0, 0, 5\n"

/* Each sprite fills the window, which makes 5e11 pixels: seconds of work even for a GPU. */
static void open_heavy(void) {
    options.width = 1280;
    options.height = 960;
    open_text(PLACED "[emitter a]\nburst = 400000\nlife = 99\nsize = 99\n");
}

static void a_typo_is_thinned_while_it_plays_and_its_correction_is_whole(void **state) {
    open_heavy();
    const Viewport *viewport = &player->ui.viewport;
    for (int frame = 0; frame < 3; frame++) pass(0.02);
    assert_true(viewport->shows_draft && viewport->draft.scale < 1);
    assert_int_equal(viewport->draft.progress.entries, 400000);
    assert_true(viewport->draft.progress.kept < 400000);

    press(SDLK_SPACE);
    while (viewport->stage != PICTURE_REFINING) player_frame(player, player->now);
    const double share = viewport->full_share;
    player_frame(player, player->now);
    assert_true(viewport->shows_draft && viewport->full_share > share);

    scratch_write(folder, "a.ini", PLACED "[emitter a]\nburst = 4\nlife = 99\n");
    player_frame(player, player->now + WATCH_POLL_SECONDS * 1.01);
    pass(WATCH_POLL_SECONDS * 1.01);
    assert_false(viewport->shows_draft);
    assert_int_equal(viewport->full.width, options.width);
    assert_int_equal(mote_gl_drawn(player->preview.renderer)->kept, 4);
}

static Image read_screenshot(const char *name) {
    size_t size = 0;
    const char *bytes = scratch_read(scratch_text("%s/%s", folder, name), &size);
    Image shot;
    char cause[CAUSE_BYTES];
    assert_int_equal(image_decode(&shot, bytes, size, cause), MOTE_OK);
    return shot;
}

/* Screenshots go into the current folder. */
static void take_screenshot(void) {
    const int before = open(".", O_RDONLY);
    assert_int_equal(chdir(folder), 0);
    press(SDLK_F12);
    pass(0);
    assert_int_equal(fchdir(before), 0);
    close(before);
}

static void a_screenshot_of_a_draft_is_the_full_picture(void **state) {
    options.paused = true;
    open_text(PLACED "[emitter a]\nburst = 50\nlife = 9\nshape = sphere\n");
    take_screenshot();
    Viewport *viewport = &player->ui.viewport;
    viewport->quality = (Quality){.step = 4, .most_in_batch = 5};
    press(SDLK_SPACE);
    pass(0);
    assert_true(viewport->shows_draft && viewport->draft.target.width == options.width / 2);
    take_screenshot();
    assert_true(playback_is_running(playback));

    Image paused = read_screenshot("a-001.png"), playing = read_screenshot("a-002.png");
    assert_memory_equal(paused.pixels, playing.pixels,
                        (size_t)options.width * options.height * IMAGE_CHANNELS);
    image_free(&paused);
    image_free(&playing);
}

static void a_slow_screenshot_holds_the_time_until_play_goes_on(void **state) {
    open_heavy();
    press(SDLK_F12);
    for (int frame = 0; frame < 2; frame++) player_frame(player, player->now + 1);
    assert_true(playback->awaits_screenshot && playback->playhead.time == 0);
    press(SDLK_SPACE);
    assert_true(playback->awaits_screenshot);
    press(SDLK_SPACE);
    assert_true(playback_is_running(playback));
    assert_contains(player->preview.notice.text, "No screenshot");
}

/* An allocator that stops other threads at a gate, which makes any call as slow as a test likes. */
static pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
static pthread_t main_thread;

static void *allocate_at_gate(void *user, size_t size) {
    if (!pthread_equal(pthread_self(), main_thread)) {
        pthread_mutex_lock(&gate);
        pthread_mutex_unlock(&gate);
    }
    return malloc(size);
}

static void release_freely(void *user, void *memory) {
    free(memory);
}

/* Opens an effect whose tick at 1 s does not end until the gate opens. */
static void stall_a_tick(void) {
    main_thread = pthread_self();
    options.load.allocator = (mote_allocator){allocate_at_gate, release_freely};
    open_text(PLACED "[params]\nn = 1\n[emitter a]\nburst = 3\nlife = 9\nsize = $n\n"
                     "[emitter b]\ndelay = 1\nburst = 50000\nlife = 9\nsize = 1e-3\n");
    pass(0.95);
    pthread_mutex_lock(&gate);
    player_frame(player, player->now + 0.1);
    assert_non_null(playback->task);
    player->preview.reloader.options.allocator = (mote_allocator){0};
}

static void keys_and_panels_work_during_an_endless_tick(void **state) {
    stall_a_tick();
    const SDL_Keycode keys[] = {SDLK_e, SDLK_s, SDLK_UP, SDLK_2, SDLK_SPACE};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        press(keys[i]);
        player_frame(player, player->now + 0.01);
        assert_true(player->drawn_at == player->now);
    }
    assert_int_equal(playback->census.total.live, 3);
    pthread_mutex_unlock(&gate);
    pass(0);
    assert_time(1.05);
    assert_int_equal(playback->census.total.live, 50003);
    assert_int_equal(mote_gl_drawn(player->preview.renderer)->entries, 50000);
}

static void note_size(void *user, const mote_particle *particle) {
    if (particle->emitter == 0) *(float *)user = particle->size;
}

static void a_slider_moved_during_an_endless_tick_takes_effect(void **state) {
    stall_a_tick();
    playback_slide(playback, slider_of(0, 0), 2);
    pthread_mutex_unlock(&gate);
    pass(0);
    float size = 0;
    mote_each_particle(playback->instance, note_size, &size);
    assert_true(size == 2);
}

static void a_save_does_not_wait_for_an_endless_tick(void **state) {
    stall_a_tick();
    scratch_write(folder, "a.ini", PLACED "[emitter fixed]\nburst = 7\nlife = 9\n");
    player_frame(player, player->now + WATCH_POLL_SECONDS * 1.01);
    player_frame(player, player->now + WATCH_POLL_SECONDS * 1.01);
    /* Any frame after the seek would play the time that has passed meanwhile. */
    while (playback_is_seeking(playback)) player_frame(player, player->now);
    const uint64_t live = playback->census.total.live;
    pthread_mutex_unlock(&gate);
    assert_int_equal(live, 7);
    assert_time(1.05);
}

static int count_opengl_objects(void) {
    int count = 0;
    for (GLuint name = 1; name < 20000; name++) {
        count += glIsTexture(name) + glIsBuffer(name) + glIsVertexArray(name) + glIsProgram(name) +
                 glIsShader(name) + glIsFramebuffer(name) + glIsRenderbuffer(name) +
                 glIsSampler(name);
    }
    return count;
}

/* The sanitizers bring their own heap, which the C library knows nothing of. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

static size_t heap_bytes(void) {
    glFinish();
    if (__sanitizer_get_current_allocated_bytes) return __sanitizer_get_current_allocated_bytes();
#if __GLIBC_PREREQ(2, 33)
    const struct mallinfo2 heap = mallinfo2();
#else
    const struct mallinfo heap = mallinfo();
#endif
    return heap.uordblks + heap.hblkhd;
}

static const char *const versions[] = {
    "[params]\nn = 30\n[emitter a]\nrate = $n\ntexture = ring\n",
    "[emitter a]\nrat = 30\n",
    "[effect]\nhdr = yes\nbloom = 1\n[emitter a]\nrate = 9\ntrail = 0.1\nspeed = 1\nradius = 2\n",
    "[emitter a]\nrate = 30\n[emitter b]\nrate = 5\ntexture = missing.png\n",
};

static void reload_many(const char *path, int count) {
    for (int i = 0; i < count; i++) {
        FILE *file = fopen(path, "w"); /* scratch_write would keep memory of its own */
        assert_non_null(file);
        fputs(versions[i % 4], file);
        assert_int_equal(fclose(file), 0);
        pass(WATCH_POLL_SECONDS * 1.01);
        pass(WATCH_POLL_SECONDS * 1.01);
        assert_int_equal(player->preview.reloader.broken.scene.error_count, i % 2);
    }
}

/* Keeps a thousand diagnostics out of the test's log, until the test ends. */
static void silence_errors(void) {
    real_errors = dup(STDERR_FILENO);
    const int log = open(scratch_write(folder, "log", ""), O_WRONLY);
    assert_int_equal(dup2(log, STDERR_FILENO), STDERR_FILENO);
    close(log);
}

static void a_thousand_reloads_leave_memory_and_opengl_objects_level(void **state) {
    options.paused = true;
    options.time = 1;
    options.width = 96;
    options.height = 64;
    silence_errors();
    const char *path = open_text(versions[2]);
    reload_many(path, 100);
    const int objects = count_opengl_objects();
    const size_t bytes = heap_bytes();
    reload_many(path, 1000);
    assert_int_equal(lines_said, 550);
    assert_int_equal(count_opengl_objects(), objects);
    /* The driver's caches breathe a little; a leak of 64 bytes a reload would exceed this. */
    assert_in_range(heap_bytes(), 0, bytes + 64000);
}

int main(void) {
#define FRAME_TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)
    const struct CMUnitTest tests[] = {
        FRAME_TEST(motion_keeps_real_time_at_any_frame_rate_and_speed),
        FRAME_TEST(a_finite_effect_restarts_and_a_loop_region_wraps),
        FRAME_TEST(paused_or_hidden_it_draws_nothing),
        FRAME_TEST(paused_it_draws_twice_at_a_new_size),
        FRAME_TEST(a_save_that_changes_speed_then_a_restart_equals_a_new_process),
        FRAME_TEST(a_long_seek_goes_in_slices_and_can_be_interrupted),
        FRAME_TEST(a_dropped_file_opens_and_joins_the_list),
        FRAME_TEST(dropped_births_are_warned_of_once),
        FRAME_TEST(live_changes_outlast_a_reload_by_name),
        FRAME_TEST(ranged_and_vector_sliders_play_and_save),
        FRAME_TEST(a_mute_follows_its_emitter_and_goes_with_it),
        FRAME_TEST(a_typo_is_thinned_while_it_plays_and_its_correction_is_whole),
        FRAME_TEST(a_screenshot_of_a_draft_is_the_full_picture),
        FRAME_TEST(a_slow_screenshot_holds_the_time_until_play_goes_on),
        FRAME_TEST(keys_and_panels_work_during_an_endless_tick),
        FRAME_TEST(a_slider_moved_during_an_endless_tick_takes_effect),
        FRAME_TEST(a_save_does_not_wait_for_an_endless_tick),
        FRAME_TEST(a_thousand_reloads_leave_memory_and_opengl_objects_level),
    };
    return cmocka_run_group_tests(tests, open_screen, close_screen);
}
