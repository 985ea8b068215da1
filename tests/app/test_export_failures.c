/* `mote render` with awkward names, bad flags and an environment that fails. */
#include "app/pixels.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define SMALL "classic/fountain", "--size", "48x48"

static const char *path_in(const char *folder, const char *name) {
    return scratch_text("%s/%s", folder, name);
}

static void assert_untouched(const char *folder, const char *name) {
    assert_string_equal(scratch_list(folder), name);
    assert_string_equal(scratch_read(path_in(folder, name), NULL), "old");
}

static void any_name_stays_a_name(void **state) {
    const char *names[] = {"-y a:b $(x) 'c' \"d\" 5%.gif", "-concat:x|y;.mp4", "- `z` *.png"};
    for (int i = 0; i < 3; i++) {
        const char *folder = scratch_folder();
        const char *name = scratch_text("%s/%s", names[i], names[i]);
        assert_status(run_mote_in(folder, "render", SMALL, "--time", "0.5", "-o", name), 0);
        assert_string_equal(scratch_list(path_in(folder, names[i])), names[i]);
        assert_int_equal(pixels_decode(path_in(folder, name)).count, 1);
    }
}

static void mistakes_are_explained_and_write_nothing(void **state) {
    const struct {
        const char *message, *words[8];
    } cases[] = {
        {"%04d", {"-o", "%s%n.png"}},
        {"%04d", {"-o", "%0999999999999d.png"}},
        {"only one frame number", {"-o", "%d/%d.png"}},
        {"only .png", {"-o", "%04d.gif"}},
        {".webm", {"-o", "a.jpg"}},
        {"out/%04d.png", {"-o", "a.png", "--to", "1"}},
        {"one frame", {"-o", "a.gif", "--time", "1", "--from", "1"}},
        {"not before", {"-o", "a.gif", "--from", "2", "--to", "2"}},
        {"none falls", {"-o", "a.gif", "--from", "0.01", "--to", "0.02"}},
        {"cannot be transparent", {"-o", "a.mp4", "--background", "transparent"}},
        {"--alpha needs", {"-o", "a.png", "--alpha", "straight"}},
        {"one .png", {"-o", "a.gif", "--sheet", "2x2"}},
        {"do not fit", {"-o", "a.png", "--sheet", "2x2", "--fps", "30", "--to", "1"}},
        {"16384x4097", {"-o", "a.png", "--size", "16384x4097"}},
        {"16385x1", {"-o", "a.png", "--size", "3277x1", "--sheet", "5x1"}},
        {"supersampled", {"-o", "a.png", "--size", "8193x1", "--supersample", "2"}},
    };
    const char *folder = scratch_folder();
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        const char *words[12] = {mote_path(), "render", "classic/fountain"};
        memcpy(words + 3, cases[n].words, sizeof cases[n].words);
        Outcome result = run_launch((Launch){.words = words, .folder = folder});
        assert_status(result, 2);
        assert_contains(result.err, cases[n].message);
    }
    assert_string_equal(scratch_list(folder), "");
}

static void the_widest_picture_allowed_is_drawn(void **state) {
    assert_int_equal(pixels_render(16384, 2, "fire", "--time", "1").count, 1);
}

static void a_full_disk_leaves_the_old_file(void **state) {
    const char *cases[][4] = {
        {"a.png", "a.png", "--time", "1"},   {"a.png", "a.png", "--sheet", "2x1"},
        {"%d.png", "0.png", "--fps", "1"},   {"a.apng", "a.apng", "--to", "0.5"},
        {"a.gif", "a.gif", "--to", "0.5"},   {"a.mp4", "a.mp4", "--to", "0.5"},
        {"a.webp", "a.webp", "--to", "0.5"}, {"a.webm", "a.webm", "--to", "0.5"}};
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        const char *folder = scratch_folder();
        scratch_write(folder, cases[n][1], "old");
        Outcome result = run_launch(
            (Launch){.words = WORDS(mote_path(), "render", "classic/fountain", "--size", "160x160",
                                    "-o", cases[n][0], cases[n][2], cases[n][3]),
                     .folder = folder,
                     .file_size_limit = 2000});
        assert_status(result, 3);
        assert_contains(result.err, "File too large");

        assert_untouched(folder, cases[n][1]);
    }
}

static void a_replaced_file_keeps_its_link_and_permissions(void **state) {
    const char *folder = scratch_folder();
    const char *real = scratch_write(folder, "real.png", "old");
    assert_int_equal(chmod(real, 0640), 0);
    assert_int_equal(symlink("real.png", path_in(folder, "link.png")), 0);
    assert_status(run_mote_in(folder, "render", SMALL, "-o", "link.png"), 0);
    struct stat status;
    assert_int_equal(stat(real, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_int_equal(pixels_decode(real).width, 48);

    assert_int_equal(mkfifo(path_in(folder, "pipe.png"), 0600), 0);
    assert_contains(run_mote_in(folder, "render", SMALL, "-o", "pipe.png").err,
                    "not a regular file");
    assert_status(run_mote_in(folder, "render", SMALL, "-o", "real.png/a.png"), 3);
}

/* The setting of a PATH that holds only a stand-in for ffmpeg, or nothing. */
static const char *path_with_ffmpeg(const char *script) {
    const char *folder = scratch_folder();
    if (script) {
        const char *text = scratch_text("#!/bin/sh\nPATH=/usr/bin:/bin\n%s\n", script);
        assert_int_equal(chmod(scratch_write(folder, "ffmpeg", text), 0755), 0);
    }
    return scratch_text("PATH=%s", folder);
}

static void a_missing_or_failing_ffmpeg_is_explained(void **state) {
    const char *cases[][2] = {
        {NULL, "install ffmpeg"},
        {"echo 'Unknown encoder' >&2; exit 1", "ffmpeg failed: Unknown encoder"},
        {"cat > /dev/null; exit 7", "status 7"},
        {"cat > /dev/null", "wrote nothing"},
        {"exit 0", "before the last frame"}};
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        const char *folder = scratch_folder();
        scratch_write(folder, "a.webm", "old");
        Outcome result = run_launch(
            (Launch){.words = WORDS(mote_path(), "render", SMALL, "--to", "1", "-o", "a.webm"),
                     .folder = folder,
                     .environment = WORDS(path_with_ffmpeg(cases[n][0]))});
        assert_status(result, 3);
        assert_contains(result.err, cases[n][1]);
        assert_untouched(folder, "a.webm");
    }
}

static void await_in_folder(Process *child, const char *folder, const char *part, size_t times) {
    while (count_occurrences(scratch_list(folder), part) < times) {
        assert_true(process_running(child));
        poll(NULL, 0, 20);
    }
}

static void an_interrupt_leaves_the_old_file_even_if_ffmpeg_stalls(void **state) {
    for (int stalls = 0; stalls < 2; stalls++) {
        const char *folder = scratch_folder();
        scratch_write(folder, "a.mp4", "old");
        Process *child = process_start(
            (Launch){.words = WORDS(mote_path(), "render", SMALL, "--to", "1e6", "-o", "a.mp4"),
                     .folder = folder,
                     .environment = stalls ? WORDS(path_with_ffmpeg("exec sleep 600")) : NULL});
        await_in_folder(child, folder, ".part", 1);
        int number = stalls ? SIGTERM : SIGINT;
        Outcome result = process_finish(child, number);
        assert_status(result, 128 + number);
        assert_contains(result.err, "interrupted");
        assert_untouched(folder, "a.mp4");
    }
}

/* The frame is a million million pixels, which would outlast the tests' patience many times. */
static void an_interrupt_stops_a_frame_that_would_take_an_hour(void **state) {
    const char *effect = scratch_write(
        scratch_folder(), "a.ini", "[camera]\nheight = 1\n[emitter a]\nburst = 1e6\nsize = 9\n");
    const char *folder = scratch_folder();
    scratch_write(folder, "a.mp4", "old");
    Process *child = process_start((Launch){
        .words = WORDS(mote_path(), "render", effect, "--from", "0.5", "--to", "1", "-o", "a.mp4"),
        .folder = folder});
    await_in_folder(child, folder, ".part", 1);
    nanosleep(&(struct timespec){.tv_nsec = 500000000}, NULL); /* so that drawing is under way */
    assert_status(process_finish(child, SIGINT), 128 + SIGINT);
    assert_untouched(folder, "a.mp4");
}

static void an_interrupted_sequence_keeps_old_frames_and_whole_new_ones(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "0.png", "old");
    Process *child = process_start(
        (Launch){.words = WORDS(mote_path(), "render", SMALL, "--to", "1e6", "-o", "%d.png"),
                 .folder = folder});
    await_in_folder(child, folder, ".png", 4);
    assert_status(process_finish(child, SIGINT), 128 + SIGINT);
    assert_lacks(scratch_list(folder), ".part");
    assert_string_equal(scratch_read(path_in(folder, "0.png"), NULL), "old");
    assert_int_equal(pixels_decode(path_in(folder, "1.png")).count, 1);
}

static void a_closed_pipe_ends_raw_frames(void **state) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    Outcome result = run_launch((Launch){
        .words = WORDS(mote_path(), "render", SMALL, "--to", "1e6", "-o", "-"), .output = ends[1]});
    close(ends[1]);
    assert_status(result, 0);
    assert_string_equal(result.err, "");
}

static void a_terminal_gets_a_bar_with_the_time_left(void **state) {
    const char script[] = "import pty, sys; sys.exit(pty.spawn(sys.argv[1:]) >> 8)";
    Outcome result = run_program(SYSTEM_PYTHON, "-c", script, mote_path(), "render", SMALL, "--to",
                                 "0.2", "-o", path_in(scratch_folder(), "%d.png"));
    assert_status(result, 0);
    assert_contains(result.out, "\r[#####-------------------------]  16%  ");
    assert_contains(result.out, " left");
}

static long peak_kilobytes(const char *end) {
    const char script[] = "import resource, subprocess, sys\n"
                          "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n"
                          "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)";
    const char *effect =
        scratch_write(scratch_folder(), "a.ini", "[emitter]\nrate = 20\nspeed = 1\n");
    /* A sanitizer would otherwise hold on to freed memory. */
    Outcome result =
        run_launch((Launch){.words = WORDS(SYSTEM_PYTHON, "-c", script, mote_path(), "render",
                                           effect, "--size", "256x256", "--to", end, "-o", "-"),
                            .environment = WORDS("ASAN_OPTIONS=quarantine_size_mb=0")});
    assert_status(result, 0);
    return strtol(result.out, NULL, 10);
}

/* The longer run has 100 MB more of frames. The first fills the driver's shader cache. */
static void memory_does_not_grow_with_the_frames(void **state) {
    peak_kilobytes("1");
    assert_true(peak_kilobytes("14") < peak_kilobytes("1") + 20000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_name_stays_a_name),
        cmocka_unit_test(mistakes_are_explained_and_write_nothing),
        cmocka_unit_test(the_widest_picture_allowed_is_drawn),
        cmocka_unit_test(a_full_disk_leaves_the_old_file),
        cmocka_unit_test(a_replaced_file_keeps_its_link_and_permissions),
        cmocka_unit_test(a_missing_or_failing_ffmpeg_is_explained),
        cmocka_unit_test(an_interrupt_leaves_the_old_file_even_if_ffmpeg_stalls),
        cmocka_unit_test(an_interrupt_stops_a_frame_that_would_take_an_hour),
        cmocka_unit_test(an_interrupted_sequence_keeps_old_frames_and_whole_new_ones),
        cmocka_unit_test(a_closed_pipe_ends_raw_frames),
        cmocka_unit_test(a_terminal_gets_a_bar_with_the_time_left),
        cmocka_unit_test(memory_does_not_grow_with_the_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
