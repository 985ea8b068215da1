/* Templates, includes, parameters, overrides and textures: how parts make up an effect. */
#include "core/loading.h"

static const char part[] = "[effect]\nseed = 7\nscale = 2\ndimensions = 2\nprewarm = 1\nhdr = yes\n"
                           "[params]\nn = 5\n"
                           "[emitter a]\nburst = $n\nforces = f\ncolliders = c\nlayer = smoke\n"
                           "[emitter b]\nburst = 1\nparent = a\nrespawn = a\n"
                           "[force f]\ntype = vortex\n[collider c]\ntype = box\n";

static const char scene[] = "[params]\nn = 2\ntwice = $n * 2\ntint = red\n"
                            "[emitter first]\nrate = $twice\ncolor = $tint\nforces = f\n"
                            "[include left]\nfile = parts/part.ini\nposition = -1, 0\ndelay = 3\n"
                            "[emitter middle]\nrate = 1\nlayer = smoke\n"
                            "[include right]\nfile = ./parts/../parts/part.ini\nscale = 4\n"
                            "[force f]\ntype = attractor\n";

static Loaded load_scene(const char *const *overrides, size_t count) {
    const char *folder = scratch_folder();
    scratch_write(folder, "parts/part.ini", part);
    return load_with(scratch_write(folder, "scene.ini", scene),
                     (mote_load_options){.overrides = overrides, .override_count = count});
}

static void extends_hands_keys_down(void **state) {
    const Model *effect = clean_model("[emitter c]\nextends = b\nsize = 3\nspeed =\ndecay = 2\n"
                                      "[template a]\nrate = 5\nsize = 1\nspeed = 9\nlife = 4\n"
                                      "[emitter b]\nextends = a\nsize = 2\nspin = 7\n");
    const ModelEmitter *c = &effect->emitters[0], *b = &effect->emitters[1];
    assert_int_equal(effect->emitter_count, 2);
    assert_true(b->rate.least == 5 && b->size.start.least == 2 && b->speed.start.least == 9);
    assert_true(c->rate.least == 5 && c->size.start.least == 3 && c->spin.start.least == 7);
    assert_true(c->speed.start.least == 0 && c->decay.least == 2);
    expect_error(
        load_text("[template t]\nrate = -1\n[emitter a]\nextends = t\n[emitter b]\nextends = t"),
        ":2:8:");
}

static void includes_stand_where_they_are_written(void **state) {
    static const char *const names[] = {"first",  "left.a",  "left.b",
                                        "middle", "right.a", "right.b"};
    const Loaded result = load_scene(NULL, 0);
    expect_clean(result);
    const Model *effect = result.model;
    assert_int_equal(effect->emitter_count, 6);
    EACH(i, names) assert_string_equal(effect->emitters[i].name, names[i]);
    const ModelEmitter *a = &effect->emitters[4], *b = &effect->emitters[5];
    assert_true(b->parent == 4 && b->respawn == 4 && b->scope == 2 && a->bursts->count.least == 5);
    const ModelForce *force = &effect->forces[a->forces.items[0]];
    assert_string_equal(effect->scopes[force->scope].name, "right");
    assert_string_equal(force->name, "f");
    assert_int_equal(effect->forces[effect->emitters[0].forces.items[0]].type, FORCE_ATTRACTOR);
    assert_int_equal(effect->colliders[a->colliders.items[0]].scope, 2);
    assert_true(effect->emitters[1].layer == 1 && effect->emitters[3].layer == 1 && a->layer == 1);

    const ModelScope *left = &effect->scopes[1];
    assert_true(left->parent == 0 && left->position[0] == -1 && left->delay == 3 &&
                left->scale == 1);
    assert_true(left->seed == 7 && left->effect_scale == 2 && left->flat && left->prewarm == 1);
    assert_true(effect->scopes[2].scale == 4 && !effect->settings.hdr && !effect->scopes[0].flat);
    assert_non_null(strstr(mote_report_file(result.report, 1), "/parts/part.ini"));
    assert_null(mote_report_file(result.report, 2));
}

static void built_ins_can_be_included(void **state) {
    const Loaded result = load_text("[include a]\nfile = classic/fire\n"
                                    "[include b]\nfile = builtin:effects/classic/../fire.ini");
    expect_clean(result);
    assert_string_equal(mote_report_file(result.report, 1), "builtin:effects/classic/fire.ini");
    assert_string_equal(mote_report_file(result.report, 2), "builtin:effects/fire.ini");
    const char *text =
        "[include a]\nfile = ../fire.ini\n[emitter e]\nrate = 1\ntexture = ../../textures/ring.png";
    const Loaded within = load_with("builtin:effects/classic/new.ini",
                                    (mote_load_options){.text = text, .text_size = strlen(text)});
    expect_clean(within);
    assert_string_equal(
        within.model->emitters[within.model->emitter_count - 1].texture->builtin->name, "ring");
    expect_error(load_text("[include a]\nfile = fier"), "no such file~built-in 'fire'");
    expect_error(load_file("builtin:effects/nothing.ini"), "no such built-in");
}

static void an_includes_mistakes_are_its_own(void **state) {
    const char *folder = scratch_folder();
    const char *path = scratch_write(folder, "a.ini",
                                     "[include x]\nfile = in/b.ini\n[include y]\nfile = in/b.ini");
    scratch_write(folder, "in/b.ini", "[include back]\nfile = ..//in/./../a.ini");
    expect_error(load_file(path), "in/b.ini:2:8:~cycle");
    scratch_write(folder, "in/b.ini", "[emitter]\nrate = $n");
    expect_error(load_file(path), "in/b.ini:2:8:~unknown parameter");
    const Loaded missing =
        load_file(scratch_write(folder, "c.ini", "[include x]\nfile = later.ini"));
    expect_error(missing, "c.ini:2:8:~later.ini': no such file");
    assert_string_equal(mote_report_file(missing.report, 1), scratch_text("%s/later.ini", folder));
    expect_error(load_text("[effect]\nscale = 1e9\n[include a]\nfile = fire\nscale = 2"),
                 "limits are 1e-9 and 1e9");
}

static void parameters_can_change_after_loading(void **state) {
    const Definition *source = load_scene(NULL, 0).source;
    const mote_parameter *twice = definition_parameter(source, 1);
    assert_true(twice->is_derived && twice->value[0] == 4 &&
                !definition_parameter(source, 0)->is_derived);
    assert_true(twice->place.line == 3 && twice->place.column == 9 && twice->place.length == 6);
    assert_true(definition_parameter(source, 2)->is_color && !definition_parameter(source, 3));

    Arena memory = {.allocator = lasting_allocator()};
    const Model *effect;
    assert_ok(definition_resolve(source, (ParameterOverride[]){{0, {10}}, {2, {0, 1, 0, 1}}}, 2,
                                 &memory, &memory, lasting_stock(), &effect));
    assert_true(effect->emitters[0].rate.least == 20 &&
                effect->emitters[1].bursts->count.least == 5);
    assert_true(effect->emitters[0].color.start.options->component[1].least == 1);
    static const ParameterOverride bad[] = {{0, {-1}}, {0, {NAN}}, {0, {1e9}}, {2, {2, 0, 0, 1}}};
    EACH(i, bad)
    assert_int_equal(
        definition_resolve(source, &bad[i], 1, &memory, &memory, lasting_stock(), &effect),
        MOTE_ERROR_INPUT);
    assert_near(
        emitter_with("size = $a\n[params]\na = $b + $c\nb = $c * 2\nc = 3")->size.start.least, 9,
        0);
}

static void overrides_act_as_edits(void **state) {
    static const char *const overrides[] = {
        "n=1",           "params.n = 3",  "middle.size=1 .. 2", "first.colour=",
        "effect.seed=9", "camera.fov=30", "f.strength=5",       "left.delay=8",
        "left.n=11",     "left.b.life=6", "left.effect.seed=12"};
    const Loaded result = load_scene(overrides, sizeof overrides / sizeof *overrides);
    expect_clean(result);
    const Model *effect = result.model;
    const ModelEmitter *emitters = effect->emitters;
    assert_true(emitters[0].rate.least == 6 && emitters[3].size.start.most == 2);
    assert_true(emitters[0].color.start.options->component[2].least == 1);
    assert_true(effect->settings.seed == 9 && effect->settings.camera.fov == 30 &&
                effect->forces->strength == 5);
    assert_true(effect->scopes[1].delay == 8 && effect->scopes[1].seed == 12 &&
                effect->scopes[2].seed == 7);
    assert_true(emitters[1].bursts->count.least == 11 && emitters[4].bursts->count.least == 5);
    assert_true(emitters[2].life.least == 6 && emitters[5].life.least == 1);
    assert_int_equal(definition_parameter(result.source, 0)->place.line, 2);
}

static void bad_overrides_are_explained(void **state) {
    static const char *const cases[][2] = {
        {"tnit=red", "--set: error: unknown parameter~'tint'?"},
        {"rate=3", "write first.rate"},
        {"frist.rate=3", "no section~'first'?"},
        {"first.rte=3", "'rate'?"},
        {"n=abc", "expected a number"},
        {"first.life=1,5", "    first.life=1,5\n               ^"},
        {"left.a.size=-1", "out of range"},
        {"n", "expected a name, '=' and a value"},
        {"n=1\n[x]", "U+000A"}};
    EACH(i, cases) expect_error(load_scene(cases[i], 1), cases[i][1]);
}

static void only_textures_in_use_are_listed(void **state) {
    const Loaded result =
        load_text("[template t]\nrate = 1\ntexture = unused.png\ntrail_texture = unused.png\n"
                  "[emitter a]\nextends = t\ntexture = art/a.png\n"
                  "[emitter b]\nrate = 1\ntexture = ./art/a.png\ntrail = 1\n"
                  "[emitter c]\nrate = 1\ntexture = NONE\n"
                  "[emitter d]\nrate = 1\nconnect = yes\n"
                  "[emitter e]\nrate = 1\nconnect = yes\ntexture = Ring\n");
    static const char *const paths[] = {"art/a.png", "builtin:textures/ribbon.png",
                                        "builtin:textures/ring.png"};
    EACH(i, paths) {
        assert_string_equal(definition_texture(result.source, i)->path, paths[i]);
        assert_int_equal(mote_report_texture(result.report, i)->index, i);
    }
    assert_null(definition_texture(result.source, 3));
    const ModelEmitter *emitters = result.model->emitters;
    assert_true(emitters[0].texture == emitters[1].texture && !emitters[2].texture);
    assert_true(emitters[3].trail_texture->index == 1 && emitters[4].trail_texture->index == 2);
    assert_true(emitters[0].texture->place.line == 7 && emitters[0].texture->place.column == 11);
    assert_string_equal(
        mote_report_texture(load_text("[emitter]\nrate = x\ntexture = a.png").report, 0)->written,
        "a.png");
}

static void paths_are_worked_out_from_the_file(void **state) {
    static const char *const cases[][3] = {{"a/b/e.ini", "../t.png", "a/t.png"},
                                           {"e.ini", "../../t.png", "../../t.png"},
                                           {"../a/e.ini", "../../t.png", "../../t.png"},
                                           {"/a/e.ini", "x/./y/../t.png", "/a/x/t.png"},
                                           {"a/e.ini", "/t.png", "/t.png"},
                                           {"a/e.ini", "C:\\art\\t.png", "C:/art/t.png"},
                                           {"./e.ini", "art/t", "art/t"}};
    EACH(i, cases) {
        const char *text = scratch_text("[emitter]\nrate = 1\ntexture = %s", cases[i][1]);
        const Loaded result =
            load_with(cases[i][0], (mote_load_options){.text = text, .text_size = strlen(text)});
        assert_string_equal(mote_report_texture(result.report, 0)->path, cases[i][2]);
    }
}

static const char *open_counted(void *open_count, const char *path, size_t limit, mote_file *file) {
    if (strcmp(path, "pack/parts/part.ini") != 0) return "not in the archive";
    *file = (mote_file){part, strlen(part), NULL};
    ++*(int *)open_count;
    return NULL;
}

static void close_counted(void *open_count, mote_file *file) {
    *(int *)open_count += 100;
}

static void a_host_can_supply_the_files(void **state) {
    int count = 0;
    mote_load_options options = {.reader = {open_counted, close_counted, &count}};
    expect_error(load_with("pack/scene.ini", options),
                 "pack/scene.ini: error: cannot read this file: not in the archive");
    options.text = scene;
    options.text_size = strlen(scene);
    expect_clean(load_with("pack/scene.ini", options));
    assert_int_equal(count, 101);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(extends_hands_keys_down),
        cmocka_unit_test(includes_stand_where_they_are_written),
        cmocka_unit_test(built_ins_can_be_included),
        cmocka_unit_test(an_includes_mistakes_are_its_own),
        cmocka_unit_test(parameters_can_change_after_loading),
        cmocka_unit_test(overrides_act_as_edits),
        cmocka_unit_test(bad_overrides_are_explained),
        cmocka_unit_test(only_textures_in_use_are_listed),
        cmocka_unit_test(paths_are_worked_out_from_the_file),
        cmocka_unit_test(a_host_can_supply_the_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
