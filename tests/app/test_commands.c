/* check, dump, bench, new and list, as a user runs them. */
#include "app/dump_table.h"
#include "generate/meshes/mesh.h"
#include "mote.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *effect_file(const char *text) {
    return scratch_write(scratch_folder(), "effect.ini", text);
}

static void check_reports_on_every_file(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "clean.ini", "[emitter]\nrate = 1\n");
    scratch_write(folder, "typo.ini", "[emitter]\nrate = 1\nlfie = 2\n");
    scratch_write(folder, "image.ini", "[emitter]\nrate = 1\ntexture = gone.png\n");
    scratch_write(folder, "idle.ini", "[emitter]\nrate = 1\nradius = 2\n");

    const Outcome clean = run_mote_in(folder, "check", "--strict", "clean.ini");
    assert_status(clean, 0);
    assert_string_equal(clean.err, "");
    const Outcome all = run_mote_in(folder, "check", "typo.ini", "no.ini", "image.ini", "idle.ini");
    assert_status(all, 1);
    assert_contains(all.err, "typo.ini:3:1: error: ");
    assert_contains(all.err, "'no.ini'");
    assert_contains(all.err, "image.ini:3:11: error: ");
    assert_contains(all.err, "idle.ini:3:1: warning: ");
    assert_status(run_mote_in(folder, "check", "idle.ini"), 0);
    assert_status(run_mote_in(folder, "check", "--strict", "idle.ini"), 1);
}

static void a_file_hides_a_builtin_and_a_folder_does_not(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "fire", "[emitter own]\nrate = 1\n");
    assert_contains(run_mote_in(folder, "dump", "fire", "--time", "0.5").out, "\nown,");
    folder = scratch_folder();
    scratch_write(folder, "fire/0001.png", "");
    assert_string_equal(run_mote_in(folder, "dump", "fire").out, run_mote("dump", "fire").out);
}

static void compare_with_row(void *next, const mote_particle *particle) {
    const DumpRow *row = (*(DumpRow **)next)++;
    const float wanted[] = {particle->age,        particle->life,        particle->position.x,
                            particle->position.y, particle->position.z,  particle->velocity.x,
                            particle->velocity.y, particle->velocity.z,  particle->size,
                            particle->rotation,   particle->color.red,   particle->color.green,
                            particle->color.blue, particle->color.alpha, (float)particle->frame};
    assert_int_equal((uint64_t)row->numbers[0], particle->id);
    for (size_t column = 1; column < DUMP_NUMBERS; column++) {
        const float printed = (float)row->numbers[column];
        assert_memory_equal(&printed, &wanted[column - 1], sizeof printed);
    }
}

static void dump_reads_back_as_the_librarys_bits(void **state) {
    const char *path = effect_file("[emitter a]\nrate = 300\nlife = 1 .. 2\nspeed = 0 .. 900\n"
                                   "spread = 180\nspin = -90 .. 90\ncolor = 0..1, 0..1, 0..1\n"
                                   "sheet = 4x4\nalpha_over_life = 1, 0\nsize = 0 .. 0.001\n"
                                   "[emitter b]\nburst = 2\nlife = forever\n");
    const DumpTable table = dump_table_of(run_mote("dump", path, "--time", "1.234"));
    mote_effect *effect = NULL;
    mote_instance *instance = NULL;
    assert_int_equal(mote_effect_load(path, NULL, &effect, NULL), MOTE_OK);
    assert_int_equal(mote_instance_create(effect, NULL, &instance), MOTE_OK);
    assert_int_equal(mote_seek(instance, 1.234), MOTE_OK);
    assert_true(table.count > 300);
    assert_int_equal(mote_count(instance, MOTE_ALL_EMITTERS).live, table.count);
    DumpRow *next = table.rows;
    mote_each_particle(instance, compare_with_row, &next);
    assert_string_equal(table.rows[table.count - 1].emitter, "b");
    mote_instance_free(instance);
    mote_effect_free(effect);
}

static void seeds_repeat_and_threads_change_nothing(void **state) {
    const Outcome random = run_mote("dump", "fire", "--seed", "random", "--threads", "3");
    assert_int_equal(strncmp(random.err, "seed ", 5), 0);
    const char *seed = strtok(random.err + 5, "\n");
    assert_string_equal(random.out, run_mote("dump", "fire", "--seed", seed, "--threads=1").out);
    assert_string_not_equal(random.out, run_mote("dump", "fire", "--seed", "1000000001").out);
}

static void set_changes_parameters_and_keys(void **state) {
    const char *path =
        effect_file("[params]\nbig = 1\n[emitter a]\nburst = 1\nlife = 2\nsize = $big\n");
    const DumpTable table =
        dump_table_of(run_mote("dump", path, "--set", "big=4", "--set=a.burst=3"));
    assert_int_equal(table.count, 3);
    assert_true(dump_value(&table.rows[0], "size") == 4);
    const Outcome typo = run_mote("dump", path, "--set", "bgi=4");
    assert_int_not_equal(typo.status, 0);
    assert_contains(typo.err, "big");
}

static void limits_are_named(void **state) {
    const char *path = effect_file("[emitter a]\nburst = 1000\nlife = 2\n");
    const Outcome capped = run_mote("dump", path, "--max-particles", "10");
    assert_int_equal(dump_table_of(capped).count, 10);
    assert_contains(capped.err, "warning: emitter 'a' dropped 990 births");

    path = effect_file("[emitter a]\nburst = 1000\nrespawn = a\n");
    const Outcome far = run_mote("dump", path, "--time", "1e9");
    assert_status(far, 1);
    assert_contains(far.err, "limit of 1e10 particle-steps");
    assert_string_equal(far.out, "");
}

static void a_full_disk_is_an_error_and_a_closed_pipe_is_not(void **state) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    const int full = open("/dev/full", O_WRONLY);
    assert_true(full > 0);
    const char *const *lines[] = {WORDS(mote_path(), "dump", "fire"), WORDS(mote_path(), "list"),
                                  WORDS(mote_path(), "help", "emitter")};
    for (size_t index = 0; index < sizeof lines / sizeof *lines; index++) {
        const Outcome stuck = run_launch((Launch){.words = lines[index], .output = full});
        assert_status(stuck, 3);
        assert_contains(stuck.err, "No space left on device");
        const Outcome left = run_launch((Launch){.words = lines[index], .output = ends[1]});
        assert_status(left, 0);
        assert_string_equal(left.err, "");
    }
    close(full);
    close(ends[1]);
}

static double figure(Outcome bench, const char *name) {
    const char *label = scratch_text("\n%s: ", name);
    assert_status(bench, 0);
    assert_contains(bench.out, label);
    return strtod(strstr(bench.out, label) + strlen(label), NULL);
}

static void bench_measures_the_full_population(void **state) {
    const char *path = effect_file("[emitter a]\nrate = 100\nlife = 30\ndelay = 20\n");
    const Outcome steady = run_mote("bench", path, "--seconds", "0.02", "--threads", "3");
    assert_float_equal(figure(steady, "particles"), 3000, 1);
    assert_true(figure(steady, "threads") == 3);
    assert_true(figure(steady, "ns_per_particle") > figure(steady, "step_ns_per_particle"));
    assert_lacks(steady.out, "ms_per_frame");

    const Outcome drawn = run_mote("bench", path, "--seconds=0.02", "--render", "--size=32x16");
    assert_true(figure(drawn, "ms_per_frame") > 0);
    assert_contains(drawn.out, "\nsize: 32x16\n");
}

static void bench_plays_many_instances_in_few_draw_calls(void **state) {
    const char *path =
        effect_file("[emitter a]\nrate = 10\nlife = 3\n[emitter b]\nextends = a\ntexture = star\n");
    const Outcome many =
        run_mote("bench", path, "--seconds=0.02", "--instances=50", "--render", "--size=64x64");
    assert_float_equal(figure(many, "particles"), 50 * 60, 100);
    assert_true(figure(many, "instances") == 50 && figure(many, "draw_calls") == 2);
    assert_lacks(many.out, "emitter:");
}

static void bench_has_a_line_for_each_emitter(void **state) {
    const char *path = effect_file(
        "[emitter few]\nburst = 3\nlife = forever\n[emitter more]\nextends = few\nburst = 70\n");
    const Outcome plain = run_mote("bench", path, "--seconds=0.02"),
                  drawn = run_mote("bench", path, "--seconds=0.02", "--render", "--size=32x32");
    assert_int_equal(count_occurrences(plain.out, "\nemitter: "), 2);
    assert_int_equal(count_occurrences(drawn.out, " draw_ms="), 2);
    assert_lacks(plain.out, "draw_ms");
    const char *line = strstr(plain.out, "emitter: more");
    assert_true(strtod(strstr(line, "live=") + 5, NULL) == 70);
    double shares = 0;
    for (const char *at = plain.out; (at = strstr(at, "share=")); at++)
        shares += strtod(at + 6, NULL);
    assert_float_equal(shares, 100, 0.2);
}

/* The flash lives for two frames of the thirty, and fills the picture many times over in each. */
static void bench_draws_an_emitter_that_lives_only_briefly(void **state) {
    const char *path =
        effect_file("[effect]\nduration = 0.5\n[emitter flash]\nburst = 0.06: 200\n"
                    "life = 0.03\nsize = 9\n[emitter unborn]\nburst = 1\ndelay = 9\n");
    const Outcome drawn = run_mote("bench", path, "--seconds=0.5", "--render", "--size=128x128");
    const char *flash = strstr(drawn.out, "emitter: flash"),
               *unborn = strstr(drawn.out, "emitter: unborn");
    assert_true(strtod(strstr(flash, "draw_ms=") + 8, NULL) > 0);
    assert_true(strtod(strstr(unborn, "draw_ms=") + 8, NULL) == 0);
}

static void bench_copes_with_any_timeline(void **state) {
    const char *finite = effect_file("[emitter a]\nburst = 500\nlife = 0.2\n");
    assert_in_range(figure(run_mote("bench", finite, "--seconds=0.02"), "particles"), 100, 500);
    const char *growing = effect_file("[emitter a]\nrate = 10\nlife = forever\n");
    assert_true(figure(run_mote("bench", growing, "--seconds=0.02"), "particles") > 0);
    const Outcome empty = run_mote("bench", effect_file("[emitter a]\n"), "--seconds=0.02");
    assert_true(figure(empty, "ns_per_particle") == 0);
    assert_contains(empty.err, "no particle");
}

static void every_builtin_is_listed_and_copies_whole(void **state) {
    const char *effects = scratch_text("\n%s", run_mote("list").out);
    const char *textures = scratch_text("\n%s", run_mote("list", "--textures").out);
    for (size_t index = 0; mote_builtin_at(index); index++) {
        const char *name = mote_builtin_at(index)->name;
        if (mote_builtin_at(index)->kind == MOTE_BUILTIN_TEXTURE) {
            assert_contains(textures, scratch_text("\n%s\n", name));
            continue;
        }
        assert_contains(effects, scratch_text("\n%s ", name));
        const char *folder = scratch_folder();
        assert_status(run_mote_in(folder, "new", "mine", "--from", name), 0);
        assert_string_equal(scratch_list(folder),
                            strcmp(name, "nova") == 0 ? "mine.ini nova.glsl" : "mine.ini");
        const Outcome copy = run_mote_in(folder, "dump", "mine.ini", "--time", "0.2");
        assert_string_equal(copy.err, "");
        assert_string_equal(copy.out, run_mote("dump", name, "--time", "0.2").out);
    }
}

static void new_picks_its_source_and_name(void **state) {
    const char *folder = scratch_folder();
    assert_status(run_mote_in(folder, "new", "mine.INI"), 0);
    assert_status(run_mote_in(folder, "new", "a b/fountain"), 0);
    assert_string_equal(scratch_read(scratch_text("%s/mine.INI", folder), NULL),
                        scratch_read("effects/fire.ini", NULL));
    assert_string_equal(scratch_read(scratch_text("%s/a b/fountain.ini", folder), NULL),
                        scratch_read("effects/fountain.ini", NULL));
}

static void new_loses_nothing(void **state) {
    const char *folder = scratch_folder();
    const char *path = scratch_write(folder, "mine.ini", "precious");
    assert_int_equal(symlink("nowhere", scratch_text("%s/link.ini", folder)), 0);
    assert_status(run_mote_in(folder, "new", "mine"), 1);
    assert_status(run_mote_in(folder, "new", "link"), 1);
    assert_string_equal(scratch_read(path, NULL), "precious");

    const Launch cramped = {
        .words = WORDS(mote_path(), "new", "other"), .folder = folder, .file_size_limit = 200};
    assert_status(run_launch(cramped), 3);
    assert_string_equal(scratch_list(folder), "link.ini mine.ini");

    const char *shader = scratch_write(folder, "nova.glsl", "precious");
    assert_status(run_mote_in(folder, "new", "nova"), 0);
    assert_string_equal(scratch_read(shader, NULL), "precious");
}

static void every_built_in_mesh_is_listed(void **state) {
    const char *listed = scratch_text("\n%s", run_mote("list", "--meshes").out);
    assert_int_equal(count_occurrences(listed, "\n"), 1 + MESH_PROFILE);
    for (char *name = strtok(scratch_text(MESH_SHAPE_WORDS), ", "); name; name = strtok(NULL, ", "))
        assert_contains(listed, scratch_text("\n%s\n", name));
    assert_contains(run_mote("list", "--meshes", "--long").out, " a ball\n");
    assert_status(run_mote("list", "--meshes", "--keys"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_reports_on_every_file),
        cmocka_unit_test(a_file_hides_a_builtin_and_a_folder_does_not),
        cmocka_unit_test(dump_reads_back_as_the_librarys_bits),
        cmocka_unit_test(seeds_repeat_and_threads_change_nothing),
        cmocka_unit_test(set_changes_parameters_and_keys),
        cmocka_unit_test(limits_are_named),
        cmocka_unit_test(a_full_disk_is_an_error_and_a_closed_pipe_is_not),
        cmocka_unit_test(bench_measures_the_full_population),
        cmocka_unit_test(bench_plays_many_instances_in_few_draw_calls),
        cmocka_unit_test(bench_has_a_line_for_each_emitter),
        cmocka_unit_test(bench_draws_an_emitter_that_lives_only_briefly),
        cmocka_unit_test(bench_copes_with_any_timeline),
        cmocka_unit_test(every_builtin_is_listed_and_copies_whole),
        cmocka_unit_test(new_picks_its_source_and_name),
        cmocka_unit_test(new_loses_nothing),
        cmocka_unit_test(every_built_in_mesh_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
