/* A host that every release must compile and satisfy, unchanged. It calls each function of the
 * first mote.h, and exits with 0 if all holds. */
#include <mote.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect((condition), #condition, __LINE__)
#define SUCCEEDS(call) EXPECT((call) == MOTE_OK)

static void expect(bool holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s\n", line, condition);
    exit(EXIT_FAILURE);
}

static bool near(double value, double wanted) {
    return value > wanted - 1e-3 && value < wanted + 1e-3;
}

static const char effect_text[] = "[effect]\nname = Dots\nseed = 4\n"
                                  "[params]\nbig = 2\n"
                                  "[emitter dots]\nrate = 10\nlife = 1\nsize = $big\n"
                                  "velocity = 4, 0, 0\ncolor = red\nblend = alpha\n";

static void *allocate(void *blocks, size_t size) {
    ++*(long *)blocks;
    return malloc(size);
}

static void release(void *blocks, void *memory) {
    *(long *)blocks -= memory != NULL;
    free(memory);
}

static const char *open_file(void *user, const char *path, size_t size_limit, mote_file *file) {
    (void)user, (void)size_limit;
    if (strcmp(path, "pack/dots.ini") != 0) return "not in the pack";
    file->bytes = effect_text;
    file->size = strlen(effect_text);
    return NULL;
}

static void run_backwards(void *user, mote_task *task, void *context, size_t count) {
    (void)user;
    while (count > 0) task(context, --count);
}

static void keep_newest(void *newest, const mote_particle *particle) {
    *(mote_particle *)newest = *particle;
}

static mote_particle newest_of(const mote_instance *instance) {
    mote_particle newest = {0};
    SUCCEEDS(mote_each_particle(instance, keep_newest, &newest));
    return newest;
}

static uint64_t live(const mote_instance *instance) {
    return mote_count(instance, MOTE_ALL_EMITTERS).live;
}

static void count_line(void *lines, mote_outline kind, mote_vector from, mote_vector to) {
    (void)kind, (void)from, (void)to;
    ++*(size_t *)lines;
}

static void check_constants(void) {
    EXPECT(MOTE_OK == 0 && MOTE_ERROR_INPUT == 1 && MOTE_ERROR_ARGUMENT == 2);
    EXPECT(MOTE_ERROR_MEMORY == 3 && MOTE_ERROR_WORK == 4 && MOTE_ERROR_LOOP == 5);
    EXPECT(MOTE_BLEND_ADDITIVE == 0 && MOTE_BLEND_SCREEN == 4 && MOTE_SIMD_OFF == 1);
    EXPECT(*mote_status_text(MOTE_ERROR_MEMORY) && *mote_key_at(0)->name);
    EXPECT(mote_builtin_at(0)->size > 0);
    EXPECT(mote_builtin_find(MOTE_BUILTIN_TEXTURE, "dot")->bytes[1] == 'P');
    SUCCEEDS(mote_effect_load("builtin:effects/fire.ini", NULL, NULL, NULL));
}

static void check_mistakes(void) {
    mote_load_options options = mote_load_defaults();
    options.reader = mote_file_reader(NULL);
    options.text = "[emitter]\nrate = 1\nraet = 1\n";
    options.text_size = strlen(options.text);
    mote_effect *effect = NULL;
    mote_report *report = NULL;
    EXPECT(mote_effect_load("bad.ini", &options, &effect, &report) == MOTE_ERROR_INPUT && !effect);

    const mote_diagnostic *first = mote_report_diagnostic(report, 0);
    EXPECT(first->severity == MOTE_SEVERITY_ERROR && first->place.line == 3);
    char text[19];
    EXPECT(mote_diagnostic_format(first, text, sizeof text) > sizeof text);
    EXPECT(strcmp(text, "bad.ini:3:1: error") == 0);
    mote_report_free(report);
    EXPECT(mote_advance(NULL, 1) == MOTE_ERROR_ARGUMENT);
}

static mote_effect *load(long *blocks) {
    const char *const overrides[] = {"big=3"};
    mote_load_options options = mote_load_defaults();
    options.allocator.allocate = allocate;
    options.allocator.release = release;
    options.allocator.user = blocks;
    options.reader.open = open_file;
    options.reader.close = NULL;
    options.overrides = overrides;
    options.override_count = 1;
    mote_effect *effect = NULL;
    mote_report *report = NULL;
    SUCCEEDS(mote_effect_load("pack/dots.ini", &options, &effect, &report));
    EXPECT(strcmp(mote_report_file(report, 0), "pack/dots.ini") == 0);
    EXPECT(strcmp(mote_report_texture(report, 0)->builtin->name, "dot") == 0);
    mote_report_free(report);

    const mote_settings *settings = mote_effect_settings(effect);
    EXPECT(strcmp(settings->name, "Dots") == 0 && settings->seed == 4 && settings->endless);
    EXPECT(strcmp(mote_effect_emitter(effect, 0), "dots") == 0 && !mote_effect_emitter(effect, 1));
    EXPECT(mote_effect_parameter(effect, 0)->value[0] == 3);
    EXPECT(mote_effect_texture(effect, 0)->index == 0);
    SUCCEEDS(mote_loop_check(effect, 2, 30, NULL));
    return effect;
}

/* At 0.25 s the particles are 0.25, 0.15 and 0.05 s old. */
static void check_drawing(mote_instance *instance) {
    const mote_batch *batch = NULL;
    SUCCEEDS(mote_advance(instance, 0.25));
    SUCCEEDS(mote_draw(instance, NULL, &batch));
    EXPECT(batch->count == 3 && !batch->next && batch->blend == MOTE_BLEND_ALPHA);
    EXPECT(near(batch->x[0] + batch->x[1] + batch->x[2], 1.8));
    EXPECT(batch->color[0] == 0xff0000ff);

    mote_vertex vertices[18];
    EXPECT(mote_batch_triangles(batch, 0, 3, vertices) == 18);
    EXPECT(near(vertices[0].position.y * vertices[0].position.y, 2.25));
    mote_vector low, high;
    EXPECT(mote_bounds(instance, &low, &high) && low.x < -1.29f && high.x > 2.49f);

    SUCCEEDS(mote_set_visible(instance, 0, false));
    SUCCEEDS(mote_draw(instance, NULL, &batch));
    EXPECT(!batch);
}

static void check_seeking(mote_instance *instance) {
    SUCCEEDS(mote_seek(instance, 100.05));
    EXPECT(near(mote_time(instance), 100.05) && live(instance) == 10);
    SUCCEEDS(mote_seek_begin(instance, 0.45));
    for (double progress = 0; progress < 1;) SUCCEEDS(mote_seek_continue(instance, 100, &progress));
    EXPECT(live(instance) == 5);

    mote_span span;
    size_t lines = 0;
    EXPECT(mote_spans(instance, 0, 0, 1, &span, 1) == 1 && !span.is_burst);
    SUCCEEDS(mote_each_outline(instance, 0, 1, count_line, &lines));
    EXPECT(mote_instance_settings(instance)->seed == 9 && *mote_instance_simd(instance));
}

static void check_steering(mote_instance *instance, const mote_effect *effect) {
    const double big = 5;
    const mote_vector nothing = {0, 0, 0}, forward = {0, 0, 2};
    mote_placement placement = mote_placement_defaults();
    placement.position.y = 7;
    SUCCEEDS(mote_teleport(instance, &placement));
    SUCCEEDS(mote_move(instance, &placement));
    SUCCEEDS(mote_set_parameter(instance, "big", &big, 1));
    SUCCEEDS(mote_steer(instance, forward, nothing));
    SUCCEEDS(mote_advance(instance, 0.5));
    SUCCEEDS(mote_swap(instance, effect));
    const mote_particle newest = newest_of(instance);
    EXPECT(near(newest.position.y, 7) && near(newest.size, 5) && near(newest.velocity.z, 2));

    SUCCEEDS(mote_burst(instance, "dots", 100));
    SUCCEEDS(mote_advance(instance, 0.5));
    EXPECT(live(instance) == 110);
    SUCCEEDS(mote_set_emitting(instance, false));
    EXPECT(!mote_finished(instance));
    SUCCEEDS(mote_advance(instance, 2));
    EXPECT(mote_finished(instance));
}

int main(void) {
    check_constants();
    check_mistakes();

    long blocks = 0;
    mote_effect *effect = load(&blocks);
    mote_instance_options options = mote_instance_defaults();
    options.has_seed = true;
    options.seed = 9;
    options.threads = 2;
    options.parallel_for = run_backwards;
    mote_instance *instance = NULL;
    SUCCEEDS(mote_instance_create(effect, &options, &instance));
    check_drawing(instance);
    check_seeking(instance);
    check_steering(instance, effect);
    mote_effect_free(effect);
    mote_instance_free(instance);
    EXPECT(blocks == 0);
    return EXIT_SUCCESS;
}
