/* Every built-in effect is fit to be copied: clean, described, framed and light. */
#include "mote.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static const mote_builtin *effect_at(size_t index) {
    const mote_builtin *builtin;
    for (size_t i = 0; (builtin = mote_builtin_at(i)); i++)
        if (builtin->kind == MOTE_BUILTIN_EFFECT && index-- == 0) return builtin;
    return NULL;
}

static void there_are_at_least_two_dozen_besides_the_classics(void **state) {
    assert_non_null(effect_at(24 + 3 - 1));
}

static void each_checks_without_a_warning(void **state) {
    const mote_builtin *builtin;
    for (size_t i = 0; (builtin = effect_at(i)); i++) {
        mote_report *report;
        const mote_status status = mote_effect_load(builtin->path, NULL, NULL, &report);
        const mote_diagnostic *first = mote_report_diagnostic(report, 0);
        if (first) fail_msg("%s:%zu: %s", first->place.file, first->place.line, first->message);
        assert_int_equal(status, MOTE_OK);
        mote_report_free(report);
    }
}

/* `mote list` and the gallery page show it. */
static void each_opens_with_one_sentence(void **state) {
    const mote_builtin *builtin;
    for (size_t i = 0; (builtin = effect_at(i)); i++) {
        const char *text = (const char *)builtin->bytes;
        const size_t length = strcspn(text, "\n");
        if (strncmp(text, "; ", 2) != 0 || length > 100 || text[length - 1] != '.')
            fail_msg("%s does not open with a sentence of one line", builtin->name);
    }
}

/* A software renderer keeps up with a few thousand particles, and not with many more. */
static void expect_light_playback(const mote_effect *effect, const char *name) {
    mote_instance *instance;
    assert_int_equal(mote_instance_create(effect, NULL, &instance), MOTE_OK);
    size_t most_drawn = 0;
    for (int step = 0; step < 12; step++) {
        const mote_batch *batch;
        assert_int_equal(mote_advance(instance, 0.17), MOTE_OK);
        assert_int_equal(mote_draw(instance, NULL, &batch), MOTE_OK);
        size_t drawn = 0;
        for (; batch; batch = batch->next) drawn += batch->count;
        most_drawn = drawn > most_drawn ? drawn : most_drawn;
    }
    if (most_drawn == 0 || most_drawn > 20000) fail_msg("%s draws %zu pieces", name, most_drawn);
    assert_int_equal(mote_count(instance, MOTE_ALL_EMITTERS).dropped, 0);
    mote_instance_free(instance);
}

static void each_has_a_camera_and_plays_lightly(void **state) {
    const mote_builtin *builtin;
    for (size_t i = 0; (builtin = effect_at(i)); i++) {
        mote_effect *effect;
        assert_int_equal(mote_effect_load(builtin->path, NULL, &effect, NULL), MOTE_OK);
        assert_true(mote_effect_settings(effect)->camera.given);
        expect_light_playback(effect, builtin->name);
        mote_effect_free(effect);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(there_are_at_least_two_dozen_besides_the_classics),
        cmocka_unit_test(each_checks_without_a_warning),
        cmocka_unit_test(each_opens_with_one_sentence),
        cmocka_unit_test(each_has_a_camera_and_plays_lightly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
