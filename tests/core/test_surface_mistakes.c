/* Each mistake in a mesh, a texture, a material or a shader brings one diagnostic, at its place. */
#include "core/surface_loading.h"

#include "base/limits.h"

typedef struct Mistake {
    const char *lines, *expected;
} Mistake;

/* The keys start on line 5. */
static Loaded load_mesh(const char *keys) {
    return load_surface_lines(scratch_text("mesh = m\n[mesh m]\n%s", keys));
}

static Loaded load_texture(const char *keys) {
    return load_surface_lines(scratch_text("texture = t\n[texture t]\n%s", keys));
}

static Loaded load_shader(const char *code) {
    return load_surface_files("[emitter a]\nrate = 1\nshader = s.glsl\n[params]\nheat = 1",
                              "s.glsl", code);
}

static void bad_meshes_are_errors(void **state) {
    static const Mistake cases[] = {
        {"twist = 1", ":4:2:~needs a 'file' or a 'profile'"},
        {"file = cube\nprofile = (1, 0), (2, 0)", ":6:1:~cannot be used with 'file', on line 5"},
        {"profile = (1, 0)", ":5:11:~two points or more"},
        {"profile = smooth", ":5:~a point, as (radius, y)"},
        {"profile = ease_in (1, 0), (2, 0)", ":5:11:~'ease_in'~may start with smooth"},
        {"profile = 1, 0, 2, 0", ":5:11:~a point, as (radius, y)"},
        {"profile = (1, 0, 0), (2, 0, 0)", ":5:16:~two numbers"},
        {"profile = (1, 0), (-2, 0)", ":5:20:~0 or more"},
        {"profile = (1, 0), (1 .. 2, 0)", ":5:"},
        {"profile = (1, 0), (1, 0)", ":5:1:~all at one place"},
        {"profile = (0, 0), (0, 1)", ":5:1:~every radius is 0"},
        {"profile = (1, 0), (2, 0)\nprofile_end = (1, 0), (2, 0), (3, 0)", ":6:1:~3 points~has 2"},
        {"file = ring\nprofile_end = (1, 0), (2, 0)", ":6:1:~cannot be used with 'file'"},
        {"file = ring\nsides = 2", ":6:9:~3 to 1024"},
        {"file = ring\nsides = 1025", ":6:9:~3 to 1024"},
        {"file = ring\narc = 361", ":6:7:~0 to 360"},
        {"file = m", ":5:8:~no built-in mesh 'm'"},
        {"file = lost.obj", ":5:8:~'lost.obj': no such file"},
        {"file = empty.obj", ":5:8:~no triangles"},
        {"file = line.obj", ":5:8:~none of its triangles has any area"},
        {"file = torn.obj", ":5:8:~names a vertex"},
        {"file = nan.obj", ":5:8:~not finite"},
        {"file = huge.obj", ":5:8:~more triangles than the limit of 1048576"}};
    EACH(i, cases) expect_error(load_mesh(cases[i].lines), cases[i].expected);
    expect_clean(load_mesh("file = ring\nsides = 1024"));
    expect_clean(load_mesh("profile = (0, 0), (0, 1)\nprofile_end = (1, 0), (1, 1)"));
}

static void bad_textures_are_errors(void **state) {
    static const Mistake cases[] = {
        {"tile = 2", ":4:2:~needs a 'file' or a 'type'"},
        {"file = dot\ntype = noise", ":6:1:~cannot be used with 'file'"},
        {"type = perlin", ":5:8:~'noise'?"},
        {"file = t", ":5:8:~no built-in texture 't'"},
        {"type = noise\nregion = 0, 0, 1, 1", ":6:1:~cannot be used with 'type'"},
        {"file = dot\nregion = 0, 0, 1", ":6:10:~4 numbers"},
        {"file = dot\nregion = 0, 0, 0, 1", ":6:10:~1 or more"},
        {"file = dot\nregion = 0, 0, 16385, 1", ":6:~0 to 16384"},
        {"type = noise\nfrequency = 257", ":6:13:~1 to 256"},
        {"type = noise\nfrequency = 1.5, 2", ":6:13:~whole"},
        {"type = noise\nfrequency = 1, 2, 3", ":6:13:~1 or 2 numbers"},
        {"type = noise\nfrequency = 6,2", ":6:13:~hint: it takes whole numbers: put a space"},
        {"file = dot\nregion = 0,0, 8,8", ":6:10:~hint: it takes whole numbers: put a space"},
        {"type = noise\ndetail = 2,5", ":6:10:~hint: it takes one whole number"},
        {"type = noise\nseed = 1,000", ":6:8:~hint: write 1000"},
        {"type = noise\ntile = 6,2", ":6:8:~hint: write 6.2 (or 6, 2 for two values)"},
        {"type = noise\ndetail = 9", ":6:10:~1 to 8"},
        {"type = hexagons\nfrequency = 4, 3", ":6:1:~even number of rows~4, 4"},
        {"type = noise\nscroll = 1", ":6:10:~write 1, 0"},
        {"type = noise\noffset = 1, 2, 3", ":6:10:~only u and v"},
        {"type = noise\nwrap = none, none, none", ":6:20:~one word"},
        {"type = noise\nwrap = miror", ":6:8:~'mirror'?"},
        {"type = text", ":5:8:~needs a 'text'"},
        {"type = text\ntext = \\n", ":6:8:~nothing in it to see"},
        {"type = text\ntext = café", ":6:11:~only ASCII"},
        {"type = text\ntext = a\nfont = lost.ttf", ":7:8:~'lost.ttf': no such file"},
        {"type = text\ntext = a\nfont = huge.ttf", ":7:8:~limit of 16384"}};
    EACH(i, cases) expect_error(load_texture(cases[i].lines), cases[i].expected);
    expect_clean(load_texture(scratch_text("type = text\ntext = %s", repeated("a", 256))));
    expect_error(load_texture(scratch_text("type = text\ntext = %s", repeated("a", 257))),
                 ":6:8:~limit of 256");
}

static void bad_materials_are_errors(void **state) {
    static const Mistake cases[] = {
        {"mesh = spehre", ":3:8:~'sphere'?"},
        {"mesh = blad\n[mesh blade]\nfile = ring", ":3:8:~'blade'?"},
        {"mesh = cube, ring", ":3:8:~a | b"},
        {"mesh = cube | | ring", ":3:8:~a name is missing"},
        {"mesh = cube @ 0", ":3:8:~above 0"},
        {"mesh = cube @ -1 | ring", ":3:~0 or more"},
        {"mesh = cube\nconnect = yes", ":3:1:~cannot be used with 'connect'"},
        {"mask = noise", ":3:8:~[texture noise] with type = noise"},
        {"mask = dot, dot, dot, dot", ":3:8:~limit of 3"},
        {"blend = opaque\nlayer = l", ":4:1:~blend = opaque"},
        {"blend = opaque\nsoft = 1", ":4:1:~blend = opaque"},
        {"blend = opaque\ntrail = 1\ntrail_soft = 1", ":5:1:~blend = opaque"},
        {"lit = yes\nnormal_map = t\n[texture t]\ntype = noise", ":4:1:~holds no normals"},
        {"lit = yes\nnormal_map = t\n[texture t]\nfile = n.png\nlevels = 1", ":4:1:~'levels'"},
        {"trail = 1\ntrail_facing = velocity", ":4:16:~camera"},
        {"trail = 1\ntrail_repeat = 0", ":4:16:~above 0"},
        {"[light]\ndirection = 0, 0, 0", ":4:13:~zero"},
        {"mesh = m\n[mesh m]\nfile = cube\n[mesh m]\nfile = ring", ":6:2:~two sections"}};
    EACH(i, cases) expect_error(load_surface_lines(cases[i].lines), cases[i].expected);
}

static void a_host_without_a_decoder_refuses_its_files(void **state) {
    static const Mistake cases[] = {
        {"mesh = one.obj", ":3:8:~reads no models"},
        {"texture = t\n[texture t]\ntype = text\ntext = a\nfont = a.ttf", ":7:8:~reads no fonts"}};
    EACH(i, cases) {
        const char *text = scratch_text("[emitter a]\nrate = 1\n%s", cases[i].lines);
        const mote_load_options options = {
            .text = text, .text_size = strlen(text), .surfaces = true};
        expect_error(load_with("test.ini", options), cases[i].expected);
    }
}

static void bad_shaders_are_errors(void **state) {
    static const Mistake cases[] = {
        {"", "s.glsl:1:1:~does not define 'vec4 shade"},
        {"// vec4 shade(Surface s) {}", "s.glsl:1:1:~does not define"},
        {PLAIN_SHADER "  /* open", "s.glsl:2:3:~not closed"},
        {"#version 330\n" PLAIN_SHADER, "s.glsl:1:1:~GLSL ES 3.00"},
        {PLAIN_SHADER "float a = $haet;", "s.glsl:2:11:~'$haet'~'$heat'?"},
        {PLAIN_SHADER "float a = $other;", "s.glsl:2:11:~[params] of~main.ini"},
        {PLAIN_SHADER "float a = $ 1;", "s.glsl:2:11:~must follow '$'"}};
    EACH(i, cases) expect_error(load_shader(cases[i].lines), cases[i].expected);
    expect_error(load_surface_lines("shader = lost.glsl"), ":3:10:~cannot read 'lost.glsl'");
    expect_error(load_shader(scratch_text(PLAIN_SHADER "%s", repeated("$p%d\n", 65))),
                 "s.glsl:66:1:~limit of 64");
    const int room = LIMIT_SHADER_BYTES - (int)strlen(PLAIN_SHADER);
    expect_clean(load_shader(scratch_text(PLAIN_SHADER "%*s", room, "")));
    expect_error(load_shader(scratch_text(PLAIN_SHADER "%*s", room + 1, "")),
                 "main.ini:3:10:~limit of 256 KiB");
}

/* A straight stretch of a profile is two triangles on each side. */
static const char *tube(int stretches) {
    return scratch_text("sides = 1024\nprofile = %s(1, 9999)\n", repeated("(1, %d), ", stretches));
}

static const char *noises(int count) {
    return numbered("[emitter e#]\nrate = 1\ntexture = t#\n"
                    "[texture t#]\ntype = noise\nfrequency = 256\nseed = #\n",
                    count);
}

static void sizes_have_limits(void **state) {
    expect_error(load_mesh(tube(513)),
                 ":4:2:~this mesh has more triangles than the limit of 1048576");
    expect_error(load_mesh("file = cylinder\ntwist = 1e9\nsides = 1024\nroughness = 1"),
                 ":4:2:~limit of 1048576");
    const char *meshes = "";
    for (int i = 0; i < 5; i++)
        meshes = scratch_text("%s[mesh m%d]\narc_start = %d\n%s", meshes, i, i, tube(512));
    expect_error(load_surface_lines(scratch_text("mesh = m0 | m1 | m2 | m3 | m4\n%s", meshes)),
                 ":20:2:~the effect has more triangles than the limit of 4194304");

    /* Each of these is 2048 pixels a side. */
    expect_clean(load_surface_lines(noises(8)));
    expect_error(load_surface_lines(noises(9)), ":62:2:~more pixels than the limit of 33554432");
}

static void what_does_nothing_is_a_warning(void **state) {
    static const Mistake cases[] = {
        {"[mesh m]\nfile = cube", ":3:2:~mesh 'm' is not used"},
        {"[texture t]\ntype = noise", ":3:2:~texture 't' is not used"},
        {"faces = front", ":3:1:~without a mesh"},
        {"mesh_scale = 1, 2, 1", ":3:1:~without a mesh"},
        {"distortion = 1", ":3:1:~without blend = distort"},
        {"warp_strength = 1", ":3:1:~without 'warp'"},
        {"dissolve_texture = dot", ":3:1:~without 'dissolve'"},
        {"dissolve = 0.5\ndissolve_color = red", ":4:1:~without 'dissolve_edge'"},
        {"normal_map = n.png", ":3:1:~without 'lit'"},
        {"trail_lit = yes", ":3:1:~without a trail"},
        {"trail_dissolve_end = 1", ":3:1:~without a trail"},
        {"trail_repeat = 1", ":3:1:~without a trail or 'connect'"},
        {"trail_facing = 0, 1, 0", ":3:1:~without a trail or 'connect'"},
        {"trail_mask = dot\nconnect = yes", ":3:1:~without 'trail_'"},
        {"trail_dissolve_edge = 1\ntrail = 1\ndissolve = 1", ":3:1:~without 'trail_dissolve'"},
        {"mesh = sphere\nblend = distort", ":3:8:~distorts nothing"},
        {"color_map = red, white", ":3:13:~starts opaque"},
        {"color_over_v = white, red\ncolor_map = #0000, white", ":3:1:~only their brightness"},
        {"color_over_u = blue\ncolor_map = #0000, white", ":3:1:~colours of 'color_over_u'"},
        {"trail_color_over_length = red\ntrail_color_map = #0000, red\ntrail = 1",
         ":3:1:~'trail_color_map' replaces"},
        {"lean_over_life = 0, 1", ":3:1:~lean"},
        {"lean = 9\nconnect = yes", ":3:1:~draws no sprites"}};
    EACH(i, cases) expect_warning(load_surface_lines(cases[i].lines), cases[i].expected);
    expect_clean(load_surface_lines("color_map = red, white\nblend = opaque"));
    expect_clean(load_surface_lines("color_over_v = white, #444\ncolor_map = #0000, red"));
    expect_warning(load_mesh("file = cube\ntwist = 9"), ":6:1:~a profile or a round built-in");
    expect_warning(load_mesh("file = ring\narc = 0"), ":6:7:~has no surface");
    expect_warning(load_mesh("profile = (1, 0), (1, 1)\narc = 0"), ":6:7:~has no surface");
    expect_warning(load_mesh("file = cube\narc = 0"), ":6:1:~a profile or a round built-in");
    expect_clean(load_mesh("file = ring\narc = 0\nrise = 1"));
    expect_clean(load_mesh("file = ring\narc = $open\n[params]\nopen = 0"));
    expect_warning(load_mesh("file = ring\nseed = 2"), ":6:1:~without 'roughness'");
    expect_warning(load_mesh("profile = (1, 0), (2, 0)\nprofile_ease = 0, 1"),
                   ":6:1:~'profile_end'");
    expect_warning(load_texture("type = cells\ndetail = 2"), ":6:1:~unless the type is noise");
    expect_warning(load_texture("file = dot\nfrequency = 2"), ":6:1:~with 'file'");
    expect_warning(load_texture("file = dot\noffset_over_life = 2"), ":6:1:~without 'offset'");
    expect_warning(load_shader(PLAIN_SHADER "vec3 displace(Surface s) { return s.normal; }"),
                   "main.ini:3:10:~without a mesh");
    expect_warning(load_shader(PLAIN_SHADER "uniform float k;"), "s.glsl:2:1:~never set~$name");
    expect_clean(load_shader(PLAIN_SHADER "float uniformity; // no uniform"));
}

static void what_only_looks_wrong_passes(void **state) {
    static const char *const cases[] = {"color_map = #ff000000, white",
                                        "color_map = red, white\ndissolve_over_life = 0, 1",
                                        "color_map = red, white\nmesh = ring",
                                        "color_map = red, white\ntexture = none",
                                        "dissolve_over_v = 0, 1\ndissolve_edge = 0.1",
                                        "connect = yes\ntrail_repeat = 1\ntrail_facing = 0, 0, 1"};
    EACH(i, cases) expect_clean(load_surface_lines(cases[i]));
    expect_clean(load_surface_lines("mesh = a\ntexture = a\n[mesh a]\nfile = rock\nseed = 2\n"
                                    "[texture a]\ntype = hexagons\nfrequency = 3, 2"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_meshes_are_errors),
        cmocka_unit_test(bad_textures_are_errors),
        cmocka_unit_test(bad_materials_are_errors),
        cmocka_unit_test(a_host_without_a_decoder_refuses_its_files),
        cmocka_unit_test(bad_shaders_are_errors),
        cmocka_unit_test(sizes_have_limits),
        cmocka_unit_test(what_does_nothing_is_a_warning),
        cmocka_unit_test(what_only_looks_wrong_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
