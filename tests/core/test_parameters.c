/* Parameters that are vectors, that have a range, or that an include sets. */
#include "base/geometry.h"
#include "core/loading.h"

#define PARAMS "[params]\naim = (3, 4, 12)\nflat = 1, 2\nk = 2\nfar = $aim * $k\ntint = red\n"

static Loaded load_lines(const char *lines) {
    return load_text(scratch_text("[emitter]\nrate = 1\n%s", lines));
}

static Loaded load_overridden(const char *path, const char *text, const char *override) {
    return load_with(path, (mote_load_options){.text = text,
                                               .text_size = text ? strlen(text) : 0,
                                               .overrides = &override,
                                               .override_count = override != NULL});
}

static void expect_fixed(const TupleOption *option, double x, double y, double z) {
    const double expected[] = {x, y, z};
    EACH(i, expected) {
        assert_near(option->component[i].least, expected[i], 1e-15);
        assert_near(option->component[i].most, expected[i], 1e-15);
    }
}

/* ---- Vectors ---- */

static void vectors_take_arithmetic(void **state) {
    static const struct {
        const char *text;
        double x, y, z;
    } cases[] = {{"$aim", 3, 4, 12},
                 {"-$aim", -3, -4, -12},
                 {"$aim * 0.5", 1.5, 2, 6},
                 {"$k * $aim / 4", 1.5, 2, 6},
                 {"$aim + (0, 1, 0)", 3, 5, 12},
                 {"(0, 1, 0) - $aim * 2", -6, -7, -24},
                 {"($aim + $far) / 3", 3, 4, 12},
                 {"$aim * (1, 0, 1)", 3, 0, 12},
                 {"$aim / $aim.length * 26", 6, 8, 24},
                 {"(1, 2, 3) * $k", 2, 4, 6},
                 {"$flat", 1, 2, 0},
                 {"$flat + $aim", 4, 6, 12},
                 {"$aim.z, -$aim.x, $flat.z", 12, -3, 0},
                 {"($far.y, $aim.length)", 8, 13, 0}};
    EACH(i, cases) {
        const ModelEmitter *emitter =
            emitter_with(scratch_text("position = %s\n" PARAMS, cases[i].text));
        expect_fixed(emitter->position.options, cases[i].x, cases[i].y, cases[i].z);
    }
}

static void a_vector_serves_wherever_one_is_written(void **state) {
    const Model *model =
        clean_model("[emitter a]\nrate = 1\nposition = $aim | -$aim @ 3\nspeed = $aim.x..$aim.y\n"
                    "direction = $far\nshape = sphere\nshape_scale = $flat\nforces = f\n"
                    "[force f]\ntype = vortex\nposition = $aim\n[camera]\nposition = $far\n"
                    "[include i]\nfile = fire\nposition = -$flat\n" PARAMS);
    const ModelEmitter *emitter = model->emitters;
    expect_fixed(&emitter->position.options[1], -3, -4, -12);
    assert_near(emitter->position.options[0].until, 0.25, 0);
    assert_true(emitter->speed.start.least == 3 && emitter->speed.start.most == 4);
    expect_fixed(emitter->direction.options, 6, 8, 24);
    expect_fixed(emitter->shape_scale.options, 1, 2, 1);
    assert_vector(model->settings.camera.position, 6, 8, 24, 0);
    assert_vector(vector_public(vector_of(model->forces->position)), 3, 4, 12, 0);
    assert_vector(vector_public(vector_of(model->scopes[1].position)), -1, -2, 0, 0);
}

static void a_path_of_parameters_is_eased_and_follows_the_host(void **state) {
    mote_instance *instance = play("[emitter]\nburst = 1\nlife = 9\nduration = 2\nspace = local\n"
                                   "speed = 0\npath = ease_in $aim, $far\n" PARAMS);
    assert_vector(only_particle(instance, 1).position, 3 * 1.125, 4 * 1.125, 12 * 1.125, 1e-4);
    assert_ok(mote_set_parameter(instance, "aim", (double[]){8, -16}, 2));
    assert_vector(only_particle(instance, 1).position, 9, -18, 0, 1e-4);
}

static void a_gradient_of_parameters_is_eased(void **state) {
    mote_instance *instance = play("[emitter]\nburst = 1\nlife = 2\ncolor = white\n"
                                   "color_over_life = ease_out $a, $b\n"
                                   "[params]\na = (1, 0, 0)\nb = $a * 0.5 + (0, 0, 1)");
    const mote_color color = only_particle(instance, 1).color;
    assert_near(color.red, 1 - 0.5 * 0.875, 1e-4);
    assert_near(color.blue, 0.875, 1e-4);
}

static void three_numbers_are_what_their_use_makes_them(void **state) {
    const mote_effect *effect = effect_of(
        "[params]\nhue = (1, 0, 0)\nup = (0, 1, 0)\nsource = (0, 0, 1)\npart = (1, 1, 1)\n"
        "unused = (5, 0, 0)\ndim = $hue / 2\nlift = $source * 2\nnamed = red\n"
        "[emitter]\nrate = $part.x\ncolor = $dim\nvelocity = $up\ngravity = $lift");
    static const bool is_vector[] = {false, true, true, true, true, false, true, false};
    EACH(i, is_vector) {
        const mote_parameter *parameter = mote_effect_parameter(effect, i);
        assert_true(parameter->is_color && parameter->value[3] == 1);
        assert_int_equal(parameter->is_vector, is_vector[i]);
    }
    mote_instance *instance = instance_of(effect, NULL);
    const double large[] = {3, 1, 0};
    assert_ok(mote_set_parameter(instance, "up", large, 3));
    assert_int_equal(mote_set_parameter(instance, "hue", large, 3), MOTE_ERROR_INPUT);
    assert_int_equal(mote_set_parameter(instance, "named", large, 3), MOTE_ERROR_INPUT);
    assert_int_equal(mote_set_parameter(instance, "hue", large, 2), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_set_parameter(instance, "up", large, 1), MOTE_ERROR_ARGUMENT);
}

static void a_shader_reads_a_vector_whole(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "s.glsl", "vec4 shade(Surface s) { return s.color * $aim.x; }");
    const Loaded loaded =
        load_with(scratch_write(folder, "a.ini", "[emitter]\nrate = 1\nshader = s.glsl\n" PARAMS),
                  (mote_load_options){.surfaces = true});
    expect_clean(loaded);
    const mote_uniform *uniform = loaded.model->emitters->material->described.shader->uniforms;
    assert_true(uniform->is_color && uniform->value[0] == 3 && uniform->value[2] == 12);
}

static void set_takes_a_vector_with_or_without_parentheses(void **state) {
    static const char *const overrides[] = {"aim=(1,2,3)", "aim=1,2,3", "aim = 1, 2, 3"};
    EACH(i, overrides) {
        const Loaded loaded =
            load_overridden("a.ini", "[emitter]\nrate = 1\nposition = $far\n" PARAMS, overrides[i]);
        expect_clean(loaded);
        expect_fixed(loaded.model->emitters->position.options, 2, 4, 6);
    }
    expect_error(load_overridden("a.ini", "[emitter]\nrate = 1\n" PARAMS, "flat=1,2"),
                 "decimal point~or 1, 2 for two values");
    expect_error(load_overridden("a.ini", "[emitter]\nrate = 1\nposition = $aim\n" PARAMS, "aim=2"),
                 "--set: error: aim: this is one number~3 numbers");
    expect_error(load_overridden("a.ini", "[emitter]\nrate = 1\n" PARAMS, "aim.x=2"),
                 "'aim' is a parameter~all of it");
}

static void mistakes_with_vectors_are_explained(void **state) {
    static const char *const cases[][2] = {
        {"color = $aim\ncolor_end = $aim", ":6:7:~'$aim' is used as a colour~0 to 1~line 3"},
        {"color = $flat", "two numbers, but a colour"},
        {"color = $aim.x", "a number, but a colour"},
        {"size = $aim", ":3:8:~is a vector, but a number~$aim.x"},
        {"position = $aim, 0, 0", "is a vector, but a number"},
        {"position = $tint", "is a colour, but a vector"},
        {"position = $k", "one number is not a vector"},
        {"position = $iam * 2", "unknown parameter~'$aim'?"},
        {"size = $aim.w", "no '.w'~.length"},
        {"size = $k.x", "'$k' is a number"},
        {"position = $aim + 1", "cannot be added"},
        {"position = 1 / $aim", "divided by a vector"},
        {"position = $aim / 0", "division by zero"},
        {"position = $aim * 1e9", "beyond the limit"},
        {"position = $aim .. $far", "no range between whole vectors"},
        {"position = $aim + (0 .. 1, 0)", "arithmetic and curves take none"},
        {"position = $aim + (1, 2, 3, 4)", "2 or 3 components"},
        {"speed = 1\ndirection = $aim * 0", "zero vector"},
        {"colliders = c\n[collider c]\ntype = box\nbox_size = -$aim", "-3 is out of range"}};
    EACH(i, cases) expect_error(load_lines(scratch_text("%s\n" PARAMS, cases[i][0])), cases[i][1]);
}

/* ---- Ranges ---- */

static const char ranged[] = "[params]\ncount = 3 in 1 .. 10 step 1\naim = 1, 2 in 0 +- 5\n"
                             "twice = $count * 2 in 18 .. 0\n"
                             "[emitter]\nburst = $count\nlife = 9\nposition = $aim";

static void a_host_sees_a_range_and_is_held_to_it(void **state) {
    const mote_effect *effect = effect_of("%s", ranged);
    const mote_parameter *count = mote_effect_parameter(effect, 0);
    const mote_parameter *aim = mote_effect_parameter(effect, 1);
    assert_true(count->has_range && count->low == 1 && count->high == 10 && count->step == 1);
    assert_true(count->value[0] == 3 && count->place.column == 9 && count->place.length == 1);
    assert_true(aim->low == -5 && aim->high == 5 && aim->step == 0 && aim->component_count == 2);

    mote_instance *instance = instance_of(effect, NULL);
    assert_ok(mote_set_parameter(instance, "count", (double[]){9}, 1));
    static const double refused[] = {0.99, 11, 10}; /* the last puts `twice` out of its range */
    EACH(i, refused)
    assert_int_equal(mote_set_parameter(instance, "count", &refused[i], 1), MOTE_ERROR_INPUT);
    assert_int_equal(mote_set_parameter(instance, "aim", (double[]){0, 0, 6}, 3), MOTE_ERROR_INPUT);
    assert_ok(mote_set_parameter(instance, "aim", (double[]){-5, 5, 2}, 3));
    const Crowd crowd = crowd_at(instance, 0, 0);
    assert_int_equal(crowd.count, 9);
    assert_vector(crowd.at->position, -5, 5, 2, 0);
}

static void set_keeps_the_range(void **state) {
    const mote_parameter *count =
        definition_parameter(load_overridden("a.ini", ranged, "count=7").source, 0);
    assert_true(count->value[0] == 7 && count->high == 10 && count->step == 1);
    expect_error(load_overridden("a.ini", ranged, "count=11"),
                 "--set: error: count: 11 is out of range; it must be 1 to 10~a.ini, line 2");
    expect_error(load_overridden("a.ini", ranged, "count=11 in 1 .. 20"),
                 "only a line of [params]");
}

static void mistakes_in_ranges_are_explained(void **state) {
    static const char *const cases[][2] = {{"0 in 1 .. 10", ":4:5:~0 is out of range~1 to 10"},
                                           {"3 in 3", "two different ends"},
                                           {"3 in 1, 10", "two different ends"},
                                           {"3 in", "expected a number"},
                                           {"3 in 1 .. $m\nm = 9", "takes no parameters"},
                                           {"3 in 1 .. 10 step 0", "above 0"},
                                           {"3 in 1 .. 10 step 20", "fit in the range"},
                                           {"3 in 1 .. 10 step 0,5", "write 0.5"},
                                           {"3 in 1 .. 10 by 2", "the end of the value"},
                                           {"3 step 1", "needs a range"}};
    EACH(i, cases)
    expect_error(load_lines(scratch_text("[params]\nn = %s", cases[i][0])), cases[i][1]);
}

/* ---- Includes ---- */

static const char *scene_file(const char *text) {
    const char *folder = scratch_folder();
    scratch_write(folder, "part.ini",
                  "[params]\ntint = (1, 1, 1)\ncount = 1 in 1 .. 10\nat = (0, 0, 0)\nbig = 1\n"
                  "half = $big / 2\n[emitter]\nburst = $count\nlife = 9\nspeed = 0\n"
                  "color = $tint\nposition = $at\nsize = $half");
    scratch_write(folder, "middle.ini",
                  "[params]\nn = 1\n[include inner]\nfile = part.ini\n$count = $n + 1");
    return scratch_write(folder, "scene.ini", text);
}

static mote_instance *play_scene(const char *text, const mote_effect **kept) {
    mote_effect *effect = NULL;
    const mote_load_options options = {.allocator = lasting_allocator()};
    assert_ok(mote_effect_load(scene_file(text), &options, &effect, NULL));
    if (kept) *kept = effect;
    return instance_of(effect, NULL);
}

static void three_includes_of_one_file_have_three_colours(void **state) {
    mote_instance *instance = play_scene("[include a]\nfile = part.ini\n$tint = red\n"
                                         "[include b]\n$tint = (0, 1, 0)\nfile = part.ini\n"
                                         "[include c]\nfile = part.ini\n$tint = #00f\n"
                                         "[include d]\nfile = part.ini\n$tint =",
                                         NULL);
    for (size_t i = 0; i < 4; i++) {
        const mote_color color = crowd_at(instance, 1, i).at->color;
        assert_vector(((mote_vector){color.red, color.green, color.blue}), i == 0 || i == 3,
                      i == 1 || i == 3, i == 2 || i == 3, 1e-6);
    }
}

static void an_include_follows_the_including_files_parameters(void **state) {
    const mote_effect *effect;
    mote_instance *instance = play_scene("[params]\nn = 2\nat = (0, 1, 0)\n"
                                         "[include a]\nfile = middle.ini\n$n = $n * 2\n"
                                         "[include b]\nfile = middle.ini\n"
                                         "[include c]\nfile = part.ini\n$at = -$at\n$big = $n",
                                         &effect);
    assert_true(mote_effect_parameter(effect, 1)->is_vector);
    assert_true(count_at(instance, 1, 0) == 5 && count_at(instance, 1, 1) == 2);
    assert_ok(mote_set_parameter(instance, "n", (double[]){4}, 1));
    assert_ok(mote_set_parameter(instance, "at", (double[]){1, 2, 3}, 3));
    assert_int_equal(mote_set_parameter(instance, "n", (double[]){5}, 1), MOTE_ERROR_INPUT);
    assert_true(count_at(instance, 0.5, 0) == 9 && count_at(instance, 0.5, 1) == 2);
    const mote_particle *particle = crowd_now(instance, 2).at;
    assert_vector(particle->position, -1, -2, -3, 0);
    assert_near(particle->size, 2, 0);
}

static void set_overrides_an_includes_line(void **state) {
    const char *path = scene_file("[include a]\nfile = part.ini\n$count = 4\n$big = 6\n"
                                  "[include b]\nfile = part.ini\n$count = 5");
    const ModelEmitter *emitters = load_overridden(path, NULL, "a.count=$big + 1").model->emitters;
    assert_true(emitters[0].bursts->count.least == 7 && emitters[1].bursts->count.least == 5);
    expect_error(load_overridden(path, NULL, "b.count=11"), "--set: error:~1 to 10");
}

static void mistakes_are_shown_on_the_includes_line(void **state) {
    static const char *const cases[][2] = {
        {"$tnit = red", "scene.ini:3:1:~no parameter '$tnit'~'$tint'?"},
        {"tint = red", "scene.ini:3:1:~write $tint"},
        {"$tint = 1", "scene.ini:3:9:~is a number~part.ini~three numbers"},
        {"$count = red", "scene.ini:3:10:~is a colour~is a number"},
        {"$at = red", "scene.ini:3:7:~'position'~line 12~a vector is needed"},
        {"$tint = (2, 0, 0)", "scene.ini:3:9:~0 to 1"},
        {"$count = 11", "scene.ini:3:10:~it must be 1 to 10~part.ini, line 3"},
        {"$big = -1", "scene.ini:3:8:~'size'~-0.5 is out of range"},
        {"$count = $big", "scene.ini:3:10:~unknown parameter '$big'"},
        {"$count = 2\n$count = 3", "scene.ini:4:~line 3 and line 4"},
        {"$ = 2", "not a name"}};
    EACH(i, cases) {
        const char *text = scratch_text("[include a]\nfile = part.ini\n%s", cases[i][0]);
        expect_error(load_file(scene_file(text)), cases[i][1]);
    }
}

static void a_warning_in_a_file_is_given_once_for_all_its_includes(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "b.ini",
                  "[params]\nn = 1\n[emitter]\nrate = $n\n[force f]\ntype = vortex");
    const char *text = numbered("[include i#]\nfile = b.ini\n$n = #\n", 3);
    expect_warning(load_file(scratch_write(folder, "a.ini", text)), "b.ini:5:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vectors_take_arithmetic),
        cmocka_unit_test(a_vector_serves_wherever_one_is_written),
        cmocka_unit_test(a_path_of_parameters_is_eased_and_follows_the_host),
        cmocka_unit_test(a_gradient_of_parameters_is_eased),
        cmocka_unit_test(three_numbers_are_what_their_use_makes_them),
        cmocka_unit_test(a_shader_reads_a_vector_whole),
        cmocka_unit_test(set_takes_a_vector_with_or_without_parentheses),
        cmocka_unit_test(mistakes_with_vectors_are_explained),
        cmocka_unit_test(a_host_sees_a_range_and_is_held_to_it),
        cmocka_unit_test(set_keeps_the_range),
        cmocka_unit_test(mistakes_in_ranges_are_explained),
        cmocka_unit_test(three_includes_of_one_file_have_three_colours),
        cmocka_unit_test(an_include_follows_the_including_files_parameters),
        cmocka_unit_test(set_overrides_an_includes_line),
        cmocka_unit_test(mistakes_are_shown_on_the_includes_line),
        cmocka_unit_test(a_warning_in_a_file_is_given_once_for_all_its_includes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
