/* The watcher, against every way of saving. The clock is the test's own. */
#include "app/run.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assets/watch.h"

static Watch watch;
static double now;

static bool poll_once(void) {
    now += WATCH_POLL_SECONDS;
    return watch_poll(&watch, now);
}

static bool reports_within(double seconds) {
    bool reported = false;
    for (const double end = now + seconds; now < end && !reported;) reported = poll_once();
    return reported;
}

static void watch_afresh(const char *path) {
    watch_clear(&watch);
    assert_true(watch_add(&watch, path, now));
}

static int forget(void **state) {
    watch_clear(&watch);
    return 0;
}

/* Each turns "rate = 1" into "rate = 2" in live/a.ini: the size stays the same. */
static const char *const saves[] = {
    "echo 'rate = 2' > live/a.ini",
    "echo 'rate = 2' > new && mv new live/a.ini",
    "mv live/a.ini live/a.ini~ && echo 'rate = 2' > live/a.ini && rm live/a.ini~",
    "rm live/a.ini && echo 'rate = 2' > live/a.ini",
    "sed -i s/1/2/ live/a.ini",
    "echo 'rate = 2' > old && touch -d 2001-01-01 old && cp -p old live/a.ini",
    "touch -r live/a.ini stamp && echo 'rate = 2' > live/a.ini && touch -r stamp live/a.ini",
    "echo 'rate = 2' > other.ini && ln -sf ../other.ini live/a.ini",
    "mkdir next && echo 'rate = 2' > next/a.ini && mv live gone && mv next live",
};

static void every_way_of_saving_is_reported_by_the_second_poll(void **state) {
    for (size_t i = 0; i < sizeof saves / sizeof *saves; i++) {
        const char *folder = scratch_folder();
        const char *path = scratch_write(folder, "live/a.ini", "rate = 1\n");
        watch_afresh(path);
        assert_false(poll_once());
        assert_status(run_launch((Launch){.words = WORDS("sh", "-c", saves[i]), .folder = folder}),
                      0);
        assert_false(poll_once());
        if (!poll_once()) fail_msg("missed: %s", saves[i]);

        watch_afresh(path);
        assert_false(reports_within(5));
        scratch_write(folder, "live/a.ini", "rate = 30\n");
        if (!reports_within(2.5 * WATCH_POLL_SECONDS)) fail_msg("deaf after: %s", saves[i]);
    }
}

static void the_same_bytes_again_are_no_change(void **state) {
    const char *folder = scratch_folder();
    const char *path = scratch_write(folder, "a.ini", "rate = 1\n");
    watch_afresh(path);
    assert_int_equal(utimensat(AT_FDCWD, path, NULL, 0), 0);
    assert_false(reports_within(1));
    assert_int_equal(unlink(path), 0);
    assert_false(reports_within(WATCH_GRACE_SECONDS / 2));
    scratch_write(folder, "a.ini", "rate = 1\n");
    assert_false(reports_within(5));
}

static void a_file_that_is_still_growing_is_waited_for(void **state) {
    const char *folder = scratch_folder();
    watch_afresh(scratch_write(folder, "a.ini", "old"));
    for (int length = 0; length < 40; length++) {
        scratch_write(folder, "a.ini", scratch_text("%*s", length, ""));
        assert_false(poll_once());
    }
    assert_true(poll_once());
}

static void a_missing_or_empty_file_counts_only_after_a_while(void **state) {
    const char *folder = scratch_folder();
    for (int is_missing = 0; is_missing <= 1; is_missing++) {
        const char *path = scratch_write(folder, "a.ini", "rate = 1\n");
        watch_afresh(path);
        assert_int_equal(is_missing ? unlink(path) : truncate(path, 0), 0);
        assert_false(reports_within(0.9 * WATCH_GRACE_SECONDS));
        assert_true(reports_within(0.3 * WATCH_GRACE_SECONDS));

        watch_afresh(path);
        assert_false(reports_within(5));
        scratch_write(folder, "a.ini", "rate = 1\n");
        assert_true(reports_within(2.5 * WATCH_POLL_SECONDS));
    }
}

static void a_large_file_and_a_pipe_go_by_their_stamps(void **state) {
    enum { SIZE = 1 << 20 };
    const char *folder = scratch_folder(), *bytes = scratch_memory(SIZE + 1);
    const char *path = scratch_write_bytes(folder, "big.png", bytes, SIZE);
    watch_afresh(path);
    assert_false(reports_within(1));
    scratch_write_bytes(folder, "big.png", bytes, SIZE + 1);
    assert_true(reports_within(2.5 * WATCH_POLL_SECONDS));

    watch_afresh(path);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(mkfifo(path, 0600), 0);
    assert_true(reports_within(1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_is_reported_by_the_second_poll),
        cmocka_unit_test(the_same_bytes_again_are_no_change),
        cmocka_unit_test(a_file_that_is_still_growing_is_waited_for),
        cmocka_unit_test(a_missing_or_empty_file_counts_only_after_a_while),
        cmocka_unit_test(a_large_file_and_a_pipe_go_by_their_stamps),
    };
    return cmocka_run_group_tests(tests, NULL, forget);
}
