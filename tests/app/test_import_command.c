/* mote import as its user runs it, and the other commands on foreign files. */
#include "app/foreign.h"

#include <string.h>
#include <unistd.h>

static const char embers[] = FIXTURES "/embers.pex";
static const char swirl[] = FIXTURES "/swirl.plist";
static const char spring[] = FIXTURES "/spring.p";

static const char *in(const char *folder, const char *name) {
    return scratch_text("%s/%s", folder, name);
}

static void test_writes_the_effect_and_its_texture(void **state) {
    const char *folder = scratch_folder(), *out = in(folder, "new/my sparks.ini");
    const Outcome result = run_mote("import", embers, "-o", out);
    assert_status(result, 0);
    assert_string_equal(result.out, "");
    assert_string_equal(scratch_list(in(folder, "new")), "my sparks.ini my_sparks.png");
    assert_status(run_mote("check", "--strict", out), 0);
}

static void test_standard_output_writes_no_file(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "embers.pex", scratch_read(embers, NULL));
    Outcome result = run_mote_in(folder, "import", "embers.pex");
    assert_status(result, 0);
    assert_contains(result.out, "[emitter embers]");
    assert_contains(result.err, "embers.pex:3: warning: the texture needs a file of its own");
    assert_string_equal(scratch_list(folder), "embers.pex");
    result = run_mote("import", swirl);
    assert_contains(result.out, "= " FIXTURES "/square.png\n");
    assert_string_equal(result.err, "");
}

static void test_several_files_go_into_a_folder(void **state) {
    const char *other = scratch_folder(), *folder = in(scratch_folder(), "out");
    const char *namesake = scratch_write(other, "swirl.p", foreign_gdx(WORDS("")));
    const char *broken = scratch_write(other, "broken.pex", "<particleEmitterConfig>\n<speed");
    foreign_write_png(other, "square.png", 2, 2, 0xff0000ff);
    const Outcome result =
        run_mote("import", embers, swirl, broken, spring, namesake, "-o", folder);
    assert_status(result, 1);
    assert_contains(result.err, "broken.pex:2: error: the file is cut off");
    assert_string_equal(
        scratch_list(folder),
        "drop.png embers.ini embers.png spring.ini square-2.png square.png swirl-2.ini swirl.ini");
    assert_contains(scratch_read(in(folder, "swirl-2.ini"), NULL), "square-2.png");
    assert_status(run_mote("import", embers, swirl), 2);
    assert_status(run_mote("import", embers, swirl, "-o", in(other, "both.ini")), 2);
}

static void test_nothing_is_replaced_without_force(void **state) {
    static const char *const names[] = {"embers.ini", "embers.png"};
    for (size_t i = 0; i < 2; i++) {
        const char *folder = scratch_folder(), *mine = scratch_write(folder, names[i], "mine");
        const Outcome result = run_mote("import", embers, "-o", folder);
        assert_status(result, 1);
        assert_contains(result.err, scratch_text("%s already exists; add --force", names[i]));
        assert_string_equal(scratch_list(folder), names[i]);
        assert_string_equal(scratch_read(mine, NULL), "mine");
        assert_status(run_mote("import", embers, "-o", folder, "--force"), 0);
        assert_status(run_mote("check", in(folder, "embers.ini")), 0);
    }
}

static void test_force_spares_the_source_and_what_links_lead_to(void **state) {
    const char *folder = scratch_folder(), *text = scratch_read(embers, NULL);
    const char *source = scratch_write(folder, "embers.pex", text);
    assert_status(run_mote("import", source, "-o", source, "--force"), 2);
    assert_string_equal(scratch_read(source, NULL), text);

    const char *outside = scratch_write(scratch_folder(), "outside", "mine");
    assert_int_equal(symlink(outside, in(folder, "embers.png")), 0);
    assert_status(run_mote("import", source, "-o", folder, "--force"), 1);
    assert_string_equal(scratch_read(outside, NULL), "mine");
    assert_string_equal(scratch_list(folder), "embers.pex embers.png");
}

static void test_a_texture_name_cannot_leave_the_folder(void **state) {
    const char *folder = scratch_folder();
    const char *text = foreign_replaced(scratch_read(embers, NULL), "ember.png", "../escaped.png");
    assert_status(
        run_mote("import", scratch_write(folder, "a.pex", text), "-o", in(folder, "out/a.ini")), 0);
    assert_string_equal(scratch_list(folder), "a.pex out");
    assert_string_equal(scratch_list(in(folder, "out")), "a.ini a.png");
}

static void test_a_failure_leaves_nothing(void **state) {
    const char *folder = scratch_folder();
    const char *source =
        scratch_write_bytes(scratch_folder(), "cut.pex", scratch_read(embers, NULL), 900);
    assert_status(run_mote("import", source, "-o", in(folder, "new/cut.ini")), 1);
    assert_status(run_mote("import", "absent.pex", "-o", in(folder, "absent.ini")), 1);
    assert_status(run_launch((Launch){.words = WORDS(mote_path(), "import", embers, "-o", folder),
                                      .file_size_limit = 300}),
                  3);
    assert_string_equal(scratch_list(folder), "");
}

static void test_the_texture_folder_and_the_y_axis(void **state) {
    const char *source = scratch_write(scratch_folder(), "a.pex",
                                       foreign_pex("textureFileName=drop.png speed=5 angle=80"));
    Outcome result = run_mote("import", source, "--textures", FIXTURES);
    assert_contains(result.out, FIXTURES "/drop.png\n");
    assert_contains(result.out, "= 280\n");
    result = run_mote("import", source, "--y-axis", "up");
    assert_contains(result.out, "= 80\n");
    assert_contains(result.err, "warning: the image 'drop.png' was not found");
    assert_status(run_mote("import", source, "--textures", source), 2);
}

static void test_other_commands_take_foreign_files(void **state) {
    static const char *const sources[] = {embers, swirl, spring};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        const char *folder = scratch_folder(), *effects[] = {sources[i], in(folder, "a.ini")};
        const char *dumps[2], *pictures[2];
        size_t sizes[2];
        assert_status(run_mote("import", effects[0], "-o", effects[1]), 0);
        for (size_t e = 0; e < 2; e++) {
            assert_status(run_mote("check", "--strict", effects[e]), 0);
            dumps[e] = run_mote("dump", effects[e], "--time", "1").out;
            assert_status(run_mote("render", effects[e], "--time", "1", "--size", "64x64", "-o",
                                   in(folder, "shot.png")),
                          0);
            pictures[e] = scratch_read(in(folder, "shot.png"), &sizes[e]);
        }
        assert_true(count_occurrences(dumps[0], "\n") > 50);
        assert_string_equal(dumps[0], dumps[1]);
        assert_int_equal(sizes[0], sizes[1]);
        assert_memory_equal(pictures[0], pictures[1], sizes[0]);
    }
    assert_string_equal(scratch_list(FIXTURES),
                        "drop.png embers.pex spring.p square.png swirl.plist");
}

static void test_other_commands_report_the_conversion(void **state) {
    const char *folder = scratch_folder();
    const char *source = scratch_write(folder, "a; b.pex", foreign_pex("speed=fast"));
    Outcome result = run_mote("dump", source, "--time", "1");
    assert_status(result, 1);
    assert_contains(result.err, "a; b.pex:11: error: speed must be a number");
    assert_int_equal(count_occurrences(result.err, "error"), 1);

    scratch_write(folder, "a; b.pex", foreign_pex("textureFileName=lost.png"));
    result = run_mote("check", "--strict", source);
    assert_status(result, 1);
    assert_int_equal(count_occurrences(result.err, "warning: the image 'lost.png'"), 1);

    scratch_write(folder, "a; b.pex", scratch_read(embers, NULL));
    assert_status(run_mote("check", "--strict",
                           scratch_write(folder, "both.ini", "[include a]\nfile = \"a; b.pex\"\n")),
                  0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_writes_the_effect_and_its_texture),
        cmocka_unit_test(test_standard_output_writes_no_file),
        cmocka_unit_test(test_several_files_go_into_a_folder),
        cmocka_unit_test(test_nothing_is_replaced_without_force),
        cmocka_unit_test(test_force_spares_the_source_and_what_links_lead_to),
        cmocka_unit_test(test_a_texture_name_cannot_leave_the_folder),
        cmocka_unit_test(test_a_failure_leaves_nothing),
        cmocka_unit_test(test_the_texture_folder_and_the_y_axis),
        cmocka_unit_test(test_other_commands_take_foreign_files),
        cmocka_unit_test(test_other_commands_report_the_conversion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
