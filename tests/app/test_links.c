/* Effects that are opened through symbolic links find their files in either place. */
#include "app/foreign.h"

#include "app/import/load.h"
#include "app/player/files/reloader.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RED = 0xff0000ff, GREEN = 0x00ff00ff, BLUE = 0x0000ffff };

static const char textured[] = "[emitter]\nrate = 1\ntexture = art/t.png\n";

static const char *make_link(const char *folder, const char *name, const char *target) {
    const char *path = scratch_write(folder, name, "");
    assert_int_equal(unlink(path), 0);
    assert_int_equal(symlink(target, path), 0);
    return path;
}

static void paint(const char *folder, const char *name, uint32_t color) {
    foreign_write_png(folder, name, 1, 1, color);
}

static uint32_t first_texel(const Scene *scene) {
    const uint8_t *pixel = scene->images[0].pixels;
    return (uint32_t)pixel[0] << 24 | pixel[1] << 16 | pixel[2] << 8 | pixel[3];
}

static void expect_texture(const char *path, uint32_t color) {
    Scene scene;
    assert_int_equal(import_load_scene(&scene, path, NULL, NULL), MOTE_OK);
    assert_int_equal(first_texel(&scene), color);
    scene_free(&scene);
}

static void along_a_chain_the_nearest_to_the_link_wins(void **state) {
    const char *folder = scratch_folder();
    make_link(folder, "middle/b.ini", scratch_write(folder, "real/c.ini", textured));
    const char *link = make_link(folder, "near/a.ini", "../middle/b.ini");
    const Outcome missing = run_mote_in(folder, "check", "near/a.ini");
    assert_status(missing, 1);
    assert_contains(missing.err, "tried near/art/t.png and ");
    assert_contains(missing.err, "/real/art/t.png");

    paint(folder, "real/art/t.png", RED);
    expect_texture(link, RED);
    assert_status(run_mote_in(folder, "check", "near/a.ini"), 0);
    paint(folder, "middle/art/t.png", GREEN);
    expect_texture(link, GREEN);
    paint(folder, "near/art/t.png", BLUE);
    expect_texture(link, BLUE);

    scratch_write(folder, "near/art/t.png", "broken");
    assert_status(run_mote("check", link), 1);
}

static void a_linked_folder_climbs_as_its_text_says_and_then_as_the_real_one(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "pack/effects/a.ini", "[emitter]\nrate = 1\ntexture = ../t.png\n");
    const char *path = scratch_text("%s/a.ini", make_link(folder, "game/fx", "../pack/effects"));
    paint(folder, "pack/t.png", RED);
    expect_texture(path, RED);
    paint(folder, "game/t.png", GREEN);
    expect_texture(path, GREEN);
}

static void includes_are_sought_in_the_same_way_and_may_be_links(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "real/a.ini", "[include part]\nfile = part.ini\n");
    make_link(folder, "real/part.ini", scratch_write(folder, "parts/part.ini", textured));
    paint(folder, "parts/art/t.png", RED);
    const char *link = make_link(folder, "near/a.ini", "../real/a.ini");
    expect_texture(link, RED);

    scratch_write(folder, "near/part.ini", textured);
    paint(folder, "near/art/t.png", GREEN);
    expect_texture(link, GREEN);
}

static void circles_are_errors(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "real/self.ini", "[include again]\nfile = self.ini\n");
    assert_contains(run_mote("check", make_link(folder, "a.ini", "real/self.ini")).err, "cycle");
    make_link(folder, "loop.ini", "loop.ini");
    const char *path = scratch_write(folder, "b.ini", "[include a]\nfile = loop.ini\n");
    assert_contains(run_mote("check", path).err, "circle");
}

static void a_linked_plist_finds_its_image(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "real/a.plist", foreign_plist("textureFileName=t.png"));
    paint(folder, "real/t.png", RED);
    const char *link = make_link(folder, "near/a.plist", "../real/a.plist");
    expect_texture(link, RED);
    assert_status(run_mote_in(folder, "import", link, "-o", "out/a.ini"), 0);
    assert_string_equal(scratch_list(scratch_text("%s/out", folder)), "a.ini t.png");

    scratch_write(folder, "real/b.pex", scratch_read(FIXTURES "/embers.pex", NULL));
    assert_status(run_mote("check", make_link(folder, "near/c.pex", "../real/b.pex")), 0);
}

static const char *open_and_count(void *user, const char *path, size_t size_limit,
                                  mote_file *file) {
    ++*(int *)user;
    *file = (mote_file){textured, sizeof textured - 1, NULL};
    return strstr(path, ".ini") ? NULL : "no such file";
}

static void a_reader_of_the_hosts_own_knows_nothing_of_the_disks_links(void **state) {
    const char *folder = scratch_folder();
    const char *link = make_link(folder, "near/a.ini", scratch_write(folder, "a.ini", textured));
    int opened = 0;
    mote_load_options options = mote_load_defaults();
    options.reader = (mote_reader){.open = open_and_count, .user = &opened};
    mote_report *report = NULL;
    assert_int_equal(mote_effect_load(link, &options, NULL, &report), MOTE_OK);
    assert_int_equal(opened, 1);
    assert_null(mote_report_texture(report, 0)->missing_paths[0]);
    mote_report_free(report);
}

/* Lets enough polls pass for any change to be seen, and then loads. */
static const Scene *reload(Reloader *reloader, double *now) {
    bool has_changed = false;
    for (int i = 0; i < 3; i++) has_changed |= reloader_poll(reloader, ++*now);
    assert_true(has_changed);
    assert_int_equal(reloader_load(reloader, *now), MOTE_OK);
    return &reloader->incoming.scene;
}

static void the_player_watches_both_places(void **state) {
    const char *folder = scratch_folder();
    Reloader reloader = {.load_scene = import_load_scene, .options.follows_links = true};
    reloader.path = make_link(folder, "near/a.ini", scratch_write(folder, "a.ini", textured));
    double now = 0;
    assert_int_equal(reloader_load(&reloader, now), MOTE_ERROR_INPUT);
    paint(folder, "art/t.png", RED);
    assert_int_equal(first_texel(reload(&reloader, &now)), RED);
    paint(folder, "art/t.png", GREEN);
    assert_int_equal(first_texel(reload(&reloader, &now)), GREEN);
    paint(folder, "near/art/t.png", BLUE);
    assert_int_equal(first_texel(reload(&reloader, &now)), BLUE);
    assert_int_equal(unlink(scratch_text("%s/near/art/t.png", folder)), 0);
    assert_int_equal(first_texel(reload(&reloader, &now)), GREEN);
    reloader_close(&reloader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(along_a_chain_the_nearest_to_the_link_wins),
        cmocka_unit_test(a_linked_folder_climbs_as_its_text_says_and_then_as_the_real_one),
        cmocka_unit_test(includes_are_sought_in_the_same_way_and_may_be_links),
        cmocka_unit_test(circles_are_errors),
        cmocka_unit_test(a_linked_plist_finds_its_image),
        cmocka_unit_test(a_reader_of_the_hosts_own_knows_nothing_of_the_disks_links),
        cmocka_unit_test(the_player_watches_both_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
