/* Each mistake brings one diagnostic, with its place, its cause and the likely fix. */
#include "core/loading.h"

typedef struct Mistake {
    const char *lines, *expected;
} Mistake;

/* The lines start on line 3, in an emitter. */
static Loaded load_lines(const char *lines) {
    return load_text(scratch_text("[emitter a]\nrate = 1\n%s", lines));
}

static void unknown_words_get_a_suggestion(void **state) {
    static const Mistake cases[] = {
        {"spred = 3", "test.ini:3:1: error: unknown key 'spred'~'spread'?"},
        {"lifetime = 3", "'life'?"},
        {"lifeSpan = 3", "'life'?"},
        {"fade = 3", "'alpha_over_life'?"},
        {"opacity = 1", "'alpha'?"},
        {"opacity_over_time = 1, 0", "'alpha_over_life'?"},
        {"trail_alpha_over_v = 1, 0", "'trail_alpha_over_length'?"},
        {"trail_color_over_v = red", "'trail_color_over_length'?"},
        {"trail_dissolve_over_v = 1, 0", "'trail_dissolve_over_length'?"},
        {"trail_width_over_v = 1, 0", "'trail_width_over_length'?"},
        {"end_colour = red", "'color_end'?"},
        {"speed_max = 3", "'speed'?~1 .. 2"},
        {"bloom = 1", "a key of [effect]"},
        {"shape = spehre\nradius = 2", ":3:9:~'sphere'?~point, line, box"},
        {"blend = normal", "'alpha'?"},
        {"direction = outwards\nspeed = 1", "'outward'?~or a vector"},
        {"per_cycle = life, colr", ":3:19:~'color'?"},
        {"loop = yse\nduration = 1", "expected yes or no~'yes'?"},
        {"color = ornage", "unknown colour~'orange'?"},
        {"color = ff8800", "write #ff8800"},
        {"texture = photograph", "no built-in texture~'mote list --textures'"},
        {"texture = smok", "no built-in texture~'smoke'?"},
        {"size = $siez\n[params]\nsize = 1", ":3:8:~unknown parameter~'$size'?"},
        {"size = big\n[params]\nbig = 1", "write $big"},
        {"forces = wnid\n[force wind]\ntype = vortex", "no force named 'wnid'~'wind'?"},
        {"forces = c\n[collider c]\ntype = box", "[collider] on line 4"},
        {"force = wind\n[force wind]\ntype = vortex", "'forces'?"},
        {"parent = inner.a", "do not reach into an include"},
        {"extends = nothing\nradius = 1", "no template named"},
        {"[emiter b]\nrate = 1", ":3:2:~unknown section~'emitter'?"},
        {"[parameters]", "'params'?"},
        {"[smoke]\nrate = 1", "[emitter smoke]"}};
    EACH(i, cases) expect_error(load_lines(cases[i].lines), cases[i].expected);
}

static void broken_lines_are_named(void **state) {
    static const Mistake cases[] = {
        {"rate = 2", ":3:1:~given twice, on line 2 and line 3"},
        {"color = red\nCOLOUR = blue", "line 3 and line 4"},
        {"[emitter a]\nrate = 1", "two sections are named 'a', on line 1 and line 3"},
        {"[force a]\ntype = vortex", "line 1 and line 3"},
        {"[effect]\n[effect]", "line 3 and line 4"},
        {"[params]\nx = 1\nx = 2", "line 4 and line 5"},
        {"[emitter]\nrate = 1", "needs a name"},
        {"[emitter 2nd]\nrate = 1", "'2nd' is not a name"},
        {"[emitter big fire]\nrate = 1", ":3:13:~not a name"},
        {"[emitter:b]\nrate = 1", "write [emitter b]"},
        {"[effect fire]", "takes no name"},
        {"[params]\nmy-size = 1", "not a name"},
        {"[params]\n$x = 1", "only where it is used"},
        {"[emitter b\nrate = 1", ":3:1:~not closed"},
        {"[emitter b] x\nrate = 1", ":3:13:~text after"},
        {"[]", "unknown section"},
        {"drag 5\nwind = 1, 0", "write 'drag = 5'"},
        {"= 5", "expected 'key = value'"},
        {"size = \"1 ; small\"", "after the closing quote"},
        {"size =", "'size' has no value"},
        {"color = # ff0000", "starts a comment"},
        {"size = \"1", "does not end with one"},
        {"size_over_life = 1, 0,\nlife = 2", ":3:22:~what follows is a key"},
        {"size = 1 |\n[effect]", "what follows is a section"},
        {"gravity = 0,\n", "the end of the file"},
        {"size = 1\x1b[2J", ":3:9:~U+001B"},
        {"layer = 2", "not a number"}};
    EACH(i, cases) expect_error(load_lines(cases[i].lines), cases[i].expected);
    expect_error(load_text("My fire\n[emitter]\nrate = 1"), ":1:1:~before the first section~';'");
    expect_error(load_text("rate = 1"), "before the first section~[emitter]");
    expect_error(load_text(""), "test.ini:1:1: error: there is no emitter");
    expect_error(load_text("; nothing\n[effect]\n"), "no emitter");
    expect_error(load_bytes("\x89PNG\r\n\x1a\n\0\0\0\r", 12), "not text");
}

static void decimal_commas_are_not_guessed_at(void **state) {
    static const Mistake cases[] = {
        {"life = 1,5", ":3:8:~write 1.5"},
        {"life = 0,5 .. 1,5", "write 0.5"},
        {"gravity = 0,5", "write 0.5 (or 0, 5"},
        {"gravity = -9,8", "write -9.8 (or -9, 8"},
        {"size_over_life = 0,5", "write 0.5"},
        {"burst = 1,000", "or 1000"},
        {"gravity = 0, -9,81", ":3:15:~write -9.81, or put a space after each comma"},
        {"alpha_over_life = 1, 0,5, 0", "write 0.5"},
        {"[params]\nx = 1,5", "write 1.5"}};
    EACH(i, cases) expect_error(load_lines(cases[i].lines), cases[i].expected);
}

static void bad_values_say_what_is_allowed(void **state) {
    static const Mistake cases[] = {
        {"color = 255, 128, 64", "write rgb(255, 128, 64)"},
        {"color = 200..255, 0, 0", "run from 0 to 1"},
        {"color = 2, 1, 1", "intensity"},
        {"color = rgb(300, 0, 0)", "0 to 255"},
        {"color = rgb(0, 0, 0, 128)", "alpha from 0 to 1"},
        {"color = 0.5", "3 or 4 components"},
        {"color = #ff880", "hexadecimal"},
        {"color = red, blue", "red | blue"},
        {"color = $x\n[params]\nx = 1", "is a number, but a colour"},
        {"size = $x\n[params]\nx = red", "is a colour, but a number"},
        {"gravity = -9.8", "not a vector~0, -9.8, 0"},
        {"gravity = 0 1 0", "comma or an operator"},
        {"gravity = 1, 2, 3, 4", "this has 4"},
        {"gravity = (0, 0) .. (1, 1)", "each component"},
        {"size = nan", "size: expected a number~finite"},
        {"life = inf", "forever"},
        {"size = 1e30", "size: '1e30' is beyond the limit of 1e9"},
        {"size = 1e9 * 2", "limit of 1e9"},
        {"size = 1 / (2 - 2)", "division by zero"},
        {"size = -1", "size: -1 is out of range; it must be 0 or more"},
        {"size = -2 .. -1", "out of range"},
        {"alpha = 50", "0 to 1"},
        {"spread = 90 +- 100\nspeed = 1", "-10 .. 190~0 to 180"},
        {"life = 1-2", "subtraction"},
        {"life = 2s", "no units"},
        {"size_over_life = easein 0, 1", "'ease_in'?"},
        {"color_over_life = easein red, blue", "'ease_in'?"},
        {"size_over_life = repaet 2 0, 1", "'repeat'?"},
        {"life = 1...2", "two dots"},
        {"life = 1 – 2", "a range 1 .. 2"},
        {"duration = 0", "above 0, or forever"},
        {"size = (1 .. 2) * 3", "arithmetic and curves take none"},
        {"size = (1", "expected ')'"},
        {"size = 1)", "found ')'"},
        {"size = 1 @ 0", "some weight"},
        {"size = 1 @ -1 | 2", "a weight must be"},
        {"size = 0: 1, 1: 0", "size_over_life"},
        {"size_over_life = 1 .. 2, 0", "no range or choice"},
        {"size_over_life = 0: 1, 2", "every value has a position"},
        {"size_over_life = 0: 1, 50: 2", ":3:24:~0 to 1"},
        {"size_over_life = 1: 1, 0: 2", "must not decrease"},
        {"size_over_life = 1, -1", ":3:21:~0 or more"},
        {"size_over_life = smoth 1, 0", "smooth, step, ease_in~or repeat"},
        {"size_over_life = repeat 0 1, 0", "repeat 0 is out of range"},
        {"color_over_life = red | blue", "curves take none"},
        {"color_over_life = red,\n   #ff00f", ":4:4:"},
        {"burst = 1, 2", "needs its time"},
        {"burst = -1: 2", "a time must be"},
        {"max_particles = 2.5", "not a whole number"},
        {"sheet = 4x0", "4x2"},
        {"sheet = 8", "columns x rows"},
        {"axis = 0, 0, 0", "zero vector"},
        {"direction = (1, 0) | (0, 0)", "zero vector"},
        {"[camera]\nfov = 180", "0.1 to 179"},
        {"[camera]\nposition = 1..2, 0, 5", "no range or choice"},
        {"[effect]\ndimensions = 4", "2, 3"},
        {"[effect]\nscale = 0", "above 0"},
        {"[params]\nx = 1 .. 2", "no range or choice"},
        {"size = $y\n[params]\nx = $y\ny = $x", "in terms of itself"}};
    EACH(i, cases) expect_error(load_lines(cases[i].lines), cases[i].expected);
}

#define PARENT "\nparent = p\n[emitter p]\nrate = 1"
#define PATH "\nduration = 1\npath = (0, 0), (1, 1)"

static void keys_that_cannot_work_together_are_errors(void **state) {
    static const Mistake cases[] = {
        {"life = 1\ndecay = 1", ":4:1:~with 'life', on line 3"},
        {"speed = 1\nangle = 1\ndirection = 1, 0", "with 'angle'"},
        {"aspect = 1\nheight = 1", "with 'aspect'"},
        {"size_end = 1\nsize_change = 1", "with 'size_end'"},
        {"loop = yes", "loop: it needs a finite duration"},
        {"loop = yes\nduration = 1 | forever", "finite duration"},
        {"path = (0, 0), (1, 1)", "finite duration"},
        {"color_over_cycle = red, blue", "finite duration"},
        {"trigger = alive\nsize_over_cycle = 1, 0" PARENT "\nlife = forever", "finite duration"},
        {"loop = yes\nduration = 1e-9", "limit of 0.001"},
        {"duration = 1\nrespawn = a" PARENT, "has a parent"},
        {"duration = 1\nmin_particles = 1" PARENT, "with 'parent'"},
        {"min_particles = 3\nmax_particles = 2", "above max_particles"},
        {"duration = 1\nrate_over_cycle = 0, 1e9", "limit of 1e8"},
        {"space = local\ntrigger = alive\nforces = f" PARENT "\n[force f]\ntype = vortex",
         "ride on a parent~give them to the parent"},
        {"space = local\ntrigger = alive\ncolliders = c" PARENT "\n[collider c]\ntype = box",
         "ride on a parent"},
        {"goal = 1, 2, 3\nlife = forever", "finite life~life = 1 in place of forever"},
        {"scatter = 1\ndecay = 0", "finite life~keep decay above 0"},
        {"goal = 1, 2\ngoal_ease = ease_in", "a style but no values~ease_in 0, 1"},
        {"target = 1, 2", "did you mean 'goal'"},
        {"inherit_scale = yes", "did you mean 'inherit_size'"},
        {"shape = text", "did you mean 'image'"},
        {"shape = image\nimage = LEVEL UP", "type = text"},
        {"texture = t\n[texture t]\ntext = HI", "add type = text"},
        {"size = $n\n[params]\nn = 1 .. 10", "3 in 1 .. 10"},
        {"goal = 1, 2\ncolliders = c\n[collider c]\ntype = box", "'colliders'"},
        {"scatter = 1\ncolliders = c\n[collider c]\ntype = box", "'colliders'"},
        {"space = local\ngoal = 1, 2" PATH, "'goal' and 'path'"},
        {"space = local" PATH PARENT, "'parent' and 'path'"},
        {"space = local\ncolliders = c" PATH "\n[collider c]\ntype = box",
         "'colliders' and 'path'"},
        {"connect = yes\ntrail = 1", "with 'connect'"},
        {"shape = disc\ninner_radius = 2 .. 3", "above radius"},
        {"radius_end = 1", "needs a disc"},
        {"shape = disc\nradius_end = 1\ndecay = 0", "finite life"},
        {"sheet = 3x2\nframe = 0 .. 6", "cells are 0 to 5"},
        {"speed = 1\ndirection = 0, 0, 1\n[effect]\ndimensions = 2", "zero in x and y"},
        {"forces = f, f\n[force f]\ntype = vortex", "listed twice"},
        {"forces = f\n[force f]", "needs a 'type'"},
        {"[include i]", "needs a 'file'"},
        {"[camera]\nposition = 1, 2\ntarget = 1, 2", "on its target"},
        {"[camera]\nposition = 0, 9, 0", "along 'up'"},
        {"duration = 1\nparent = b\n[emitter b]\nburst = 1\nparent = a", "cycle: a -> b -> a"},
        {"extends = t\n[template t]\nextends = a", "cycle: a -> t -> a"},
        {"extends = t\n[template t]\nloop = yes", ":5:1:~in 'a', which inherits"}};
    EACH(i, cases) expect_error(load_lines(cases[i].lines), cases[i].expected);
}

static void what_does_nothing_is_a_warning(void **state) {
    static const Mistake cases[] = {
        {"radius = 2", "test.ini:3:1: warning: 'radius' has no effect"},
        {"length = 2\nshape = box", "line, a cylinder or an image"},
        {"box_size = 2, 2", "is a box"},
        {"fill = edge", "without a shape"},
        {"shape = disc\nfill = edge\ninner_radius = 0.5", "with fill = edge"},
        {"placement = even", "without a shape or a spread"},
        {"wind = 1, 0", "without drag"},
        {"wind = 1, 0\ndrag = 0", "without drag"},
        {"spread = 20", "without a speed"},
        {"spin_over_life = 1, 0", "what it multiplies is 0"},
        {"tumble_over_life = 1, 0", "what it multiplies is 0"},
        {"tumble_axis = 1, 0, 0", "without tumble"},
        {"gravity_over_life = 1, 0", "without gravity"},
        {"forces_over_life = 1, 0", "without forces"},
        {"collision_size = 1", "without colliders"},
        {"size_ease = 0, 1", "without 'size_end'"},
        {"angle_end = 9", "without 'angle'"},
        {"height_end = 9", "without 'height'"},
        {"height = 1\naspect_end = 9", "with 'height'"},
        {"loop_gap = 1", "without loop"},
        {"frame = 3", "without a sheet"},
        {"trail_width = 1", "without a trail"},
        {"connect = yes\nspin = 9", "draws no sprites"},
        {"trigger = birth", "without a parent"},
        {"life = forever\nalpha_over_life = 1, 0", "life = forever"},
        {"duration = 1\nburst = 2: 5", "never fires"},
        {"life = 0", "never emits: its life is 0"},
        {"max_particles = 0", "never emits"},
        {"[emitter b]\nrespawn = b", ":3:2:~'b' never emits"},
        {"duration = 1\ntrigger = collision" PARENT, "parent has no colliders"},
        {"life = forever\n[emitter b]\nparent = a\nburst = 1", "its parent lives for ever"},
        {PARENT, "never ends"},
        {"duration = 1\nloop = yes" PARENT, "never ends"},
        {"[template t]", "template 't' is not used"},
        {"[force f]\ntype = vortex", "add forces = f"},
        {"forces = f\n[force f]\ntype = vortex\nevolve = 1", "unless the type is turbulence"},
        {"colliders = c\n[collider c]\ntype = plane\nradius = 1", "unless the type is sphere"},
        {"colliders = c\n[collider c]\ntype = plane\nkill = yes\nbounce = 1", "with kill"},
        {"[camera]\nheight = 2\nfov = 30", "with 'height'"},
        {"speed = 1-2", "is a subtraction"},
        {"size_over_life = 1;0", "starts a comment"},
        {"color = 0..255, 0, 0", "write rgb(0..255, 0, 0)"}};
    EACH(i, cases) expect_warning(load_lines(cases[i].lines), cases[i].expected);
}

static void what_only_looks_wrong_passes(void **state) {
    static const char *const cases[] = {
        "size = 10 +- 20\nlife = -1 .. 1\nalpha = 1 +- 0.5\ncolor = 1 +- 1, 0, 0",
        "gravity = 0,-9.8,0",
        "drag = $d\nwind = 1, 0\n[params]\nd = 0",
        "velocity = 1, 0\nangle = 0\nangle_end = 90",
        "drag_end = 1\nwind = 1, 0",
        "respawn = b\n[emitter b]",
        "[emitter b]\nmin_particles = 3",
        "extends = t\n[template t]\nradius = 2\nwind = 1, 0",
        ("trigger = alive\nsize_over_cycle = 1, 0\npath = (0, 0), (1, 1)" PARENT),
        "connect = yes\ntrail_width_over_length = 1, 0",
        "[effect]\nbloom = 1"};
    EACH(i, cases) expect_clean(load_lines(cases[i]));
}

static void all_mistakes_come_in_one_run_in_file_order(void **state) {
    const Loaded result = load_lines("loop = yes\nradius = 1\nsize = -1\nforces = f\noops\n"
                                     "color_over_life = rde, bleu\nlfie = 1\n[camera]\nfov = 0");
    static const size_t lines[] = {3, 4, 5, 6, 7, 8, 8, 9, 11};
    EACH(i, lines) assert_int_equal(mote_report_diagnostic(result.report, i)->place.line, lines[i]);
    assert_true(result.errors == 8 && result.warnings == 1);
}

static void a_diagnostic_shows_the_line_a_caret_and_the_hint(void **state) {
    assert_string_equal(load_text("[emitter 火]\nrate = 1\n\tparent = 火花 ; \x1b[31m\x07").said,
                        "test.ini:3:11: error: parent: there is no emitter named '火花'\n"
                        "     parent = 火花 ; \uFFFD[31m\uFFFD\n"
                        "              ^~~~\n"
                        "    hint: add a section [emitter 火花] to this file\n");
    const Loaded wide = load_lines(scratch_text("size_over_life = %sx", repeated("1, ", 900)));
    expect_error(wide, ":3:2718:~...");
    assert_true(strlen(wide.said) < 300);
    const char *line = strchr(wide.said, '\n') + 1, *marks = strchr(line, '\n') + 1;
    assert_int_equal(line[strchr(marks, '^') - marks], 'x');
}

static void formatting_is_safe_in_a_short_buffer(void **state) {
    const mote_diagnostic diagnostic = {
        MOTE_SEVERITY_WARNING, {"é\x1b\x9b.ini", .text = ""}, "m", ""};
    const char *whole = "é\uFFFD\uFFFD.ini: warning: m\n";
    for (size_t size = 1; size <= strlen(whole) + 1; size++) {
        char *text = scratch_memory(size);
        assert_int_equal(mote_diagnostic_format(&diagnostic, text, size), strlen(whole));
        assert_memory_equal(text, whole, strlen(text));
        assert_true(strlen(text) + 4 > size && (whole[strlen(text)] & 0xC0) != 0x80);
    }
    assert_int_equal(mote_diagnostic_format(NULL, NULL, 0), 0);
}

static void only_a_word_on_a_number_is_taken_for_a_unit(void **state) {
    static const char *const cases[] = {"size_over_life = fast 0, 1", "burst = many",
                                        "size = (big)", "size = -big", "gravity = 0,down,0"};
    EACH(i, cases) {
        const Loaded loaded = load_text(scratch_text("[emitter]\nrate = 1\n%s", cases[i]));
        assert_int_equal(loaded.errors, 1);
        assert_null(strstr(loaded.said, "no units"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unknown_words_get_a_suggestion),
        cmocka_unit_test(broken_lines_are_named),
        cmocka_unit_test(decimal_commas_are_not_guessed_at),
        cmocka_unit_test(bad_values_say_what_is_allowed),
        cmocka_unit_test(keys_that_cannot_work_together_are_errors),
        cmocka_unit_test(what_does_nothing_is_a_warning),
        cmocka_unit_test(what_only_looks_wrong_passes),
        cmocka_unit_test(all_mistakes_come_in_one_run_in_file_order),
        cmocka_unit_test(a_diagnostic_shows_the_line_a_caret_and_the_hint),
        cmocka_unit_test(formatting_is_safe_in_a_short_buffer),
        cmocka_unit_test(only_a_word_on_a_number_is_taken_for_a_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
