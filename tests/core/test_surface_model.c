/* What the keys of meshes, textures and materials come to in the model. */
#include "core/ledger.h"
#include "core/surface_loading.h"
#include "generate/patterns/pattern.h"

static const mote_material *material_with(const char *lines) {
    const ModelMaterial *material = surface_emitter_with(lines)->material;
    assert_non_null(material);
    return &material->described;
}

static const mote_mesh *mesh_with(const char *lines) {
    return surface_emitter_with(lines)->meshes.options->mesh;
}

static const mote_map *map_of_section(const char *keys) {
    return &material_with(scratch_text("texture = t\n[texture t]\n%s", keys))
                ->maps[MOTE_MAP_TEXTURE];
}

static const Model *resolve_with(Loaded loaded, double first_parameter) {
    Arena memory = {.allocator = lasting_allocator()};
    const Model *model = NULL;
    const ParameterOverride changed = {0, {first_parameter}};
    definition_resolve(loaded.source, &changed, 1, &memory, &memory, lasting_stock(), &model);
    return model;
}

/* ---- Meshes ---- */

static void a_mesh_brings_its_own_defaults(void **state) {
    const ModelEmitter *emitter = surface_emitter_with("mesh = cube");
    const RandomNumber *normal = emitter->normal.options->component;
    assert_true(emitter->size.start.most == 1 && emitter->facing == FACING_NORMAL);
    assert_true(normal[0].most == 0 && normal[1].least == 1 && normal[2].most == 0);
    assert_true(!emitter->texture && !emitter->has_pivot);
    assert_int_equal(emitter->material->described.maps[MOTE_MAP_TEXTURE].source, MOTE_SOURCE_NONE);
    assert_int_equal(surface_emitter_with("mesh = cube\n[effect]\ndimensions = 2")->facing,
                     FACING_CAMERA);
    emitter = surface_emitter_with("mesh = cube\nsize = 3\nfacing = camera\npivot = centre");
    assert_true(emitter->size.start.most == 3 && emitter->facing == FACING_CAMERA);
    assert_true(emitter->has_pivot);
    assert_true(load_surface_lines("mesh = cube").model->settings.has_meshes);
    assert_false(load_surface_lines("lit = yes").model->settings.has_meshes);
}

static void a_profile_is_turned_by_its_keys(void **state) {
    const ModelEmitter *emitter =
        surface_emitter_with("mesh = m\n[mesh m]\nprofile = (1, 0), (2, 3)\narc = 90\nsides = 4\n"
                             "rise = 2\nprofile_end = (1, -1), (2, 3)\nprofile_ease = 0, 0.5");
    const mote_mesh *mesh = emitter->meshes.options->mesh;

    /* A quarter turn counter-clockwise about y goes from +x to -z. */
    assert_vector(mesh->low, 0, -1, -2, 1e-6);
    assert_vector(mesh->high, 2, 5, 0, 1e-6);
    assert_non_null(mesh->ends);
    assert_near(curve_value(emitter->meshes.options->profile_ease, 0, 1), 0.5, 1e-12);
}

static void a_choice_of_meshes_follows_its_weights(void **state) {
    const Loaded loaded =
        load_surface_lines("mesh = cube | ring @ $w |\n  one@2x.obj @ 3\n[params]\nw = 4");
    const MeshChoice *choice = &loaded.model->emitters->meshes;
    assert_int_equal(choice->count, 3);
    assert_true(choice->options[0].until == 0.125 && choice->options[1].until == 0.625);
    assert_int_equal(choice->options[2].mesh->geometry.triangle_count, 1);
    choice = &resolve_with(loaded, 0)->emitters->meshes;
    assert_true(choice->count == 2 && choice->options[0].until == 0.25);
    assert_int_equal(choice->options[1].mesh->geometry.triangle_count, 1);
}

static void a_section_hides_a_built_in_in_its_own_file_alone(void **state) {
    const Loaded loaded = load_surface_files(
        "[mesh cube]\nfile = cube\nroughness = 0.1\n[texture dot]\nfile = dot\ntile = 2\n"
        "[emitter cube]\nrate = 1\nmesh = cube\ntexture = dot\n[emitter dot]\nrate = 1\n"
        "[include i]\nfile = part.ini",
        "part.ini", "[emitter]\nrate = 1\nmesh = cube\ntexture = dot");
    expect_clean(loaded);
    const ModelEmitter *emitters = loaded.model->emitters;
    const uint64_t built_in = mesh_with("mesh = cube")->id;
    const mote_map *own = emitters[0].material->described.maps;
    assert_int_not_equal(emitters[0].meshes.options->mesh->id, built_in);
    assert_true(own->tile[0] == 2 && own->image == emitters[1].texture && own->image->builtin);
    assert_null(emitters[1].material);
    assert_int_equal(emitters[2].meshes.options->mesh->id, built_in);
    assert_true(emitters[2].material->described.maps->tile[0] == 1);
}

static void a_model_is_decoded_once_and_watched(void **state) {
    const Loaded loaded = load_surface_lines(
        "mesh = art/one.obj | m\ntexture = dot\n[mesh m]\nfile = ./art/one.obj\n");
    const ModelEmitter *emitter = loaded.model->emitters;
    assert_int_equal(surface_decodings(), 1);
    assert_ptr_equal(emitter->meshes.options[0].mesh, emitter->meshes.options[1].mesh);
    assert_vector(emitter->meshes.options->mesh->high, 1, 1, 0, 0);
    assert_int_equal(emitter->material->described.maps->wrap[1], MOTE_WRAP_REPEAT);
    assert_string_equal(mote_report_file(loaded.report, 1), "art/one.obj");
    assert_string_equal(mote_report_file(load_surface_lines("mesh = lost.obj").report, 1),
                        "lost.obj");
}

/* ---- Textures ---- */

static void a_texture_section_becomes_a_map(void **state) {
    const mote_map *map = map_of_section("file = atlas.png\nregion = 1, 2, 30, 40\nlevels = 1, 0");
    assert_int_equal(map->source, MOTE_SOURCE_IMAGE);
    assert_string_equal(map->image->path, "atlas.png");
    assert_memory_equal(map->region, ((unsigned[]){1, 2, 30, 40}), sizeof map->region);
    assert_true(map->region_place.line == 6 && curve_value(map->levels, 0, 0.25) == 0.75);
    assert_int_equal(map_of_section("type = ramp")->source, MOTE_SOURCE_RAMP_U);
    assert_int_equal(map_of_section("type = ramp\nalong = v")->source, MOTE_SOURCE_RAMP_V);

    map = map_of_section("type = cells\nfrequency = 5, 7\nseed = 9\ngap = 0\nvariation = 0.5");
    const Pattern *cells = (const Pattern *)map->pattern;
    assert_true(cells->type == PATTERN_CELLS && cells->frequency[0] == 5);
    assert_true(cells->frequency[1] == 7 && cells->seed == 9);
    assert_true(cells->has_plates && cells->variation == 0.5);
}

static void a_text_takes_the_built_in_font_or_the_decoders(void **state) {
    const Pattern *text = (const Pattern *)map_of_section("type = text\ntext = a\\nb\\\\")->pattern;
    assert_int_equal(text->type, PATTERN_TEXT);
    assert_string_equal(text->text, "a\nb\\");

    /* This decoder gives a pixel for each byte. */
    const mote_pattern *drawn = map_of_section("type = text\ntext = ré\nfont = a.ttf")->pattern;
    float values[3];
    assert_true(drawn->width == 3 && drawn->height == 1);
    assert_ok(mote_pattern_paint(drawn, NULL, values));
    assert_near(values[0], 'r' / 255.0, 1e-6);
}

/* This decoder's image of the text is 4 by 1. */
static void a_sprite_of_a_text_takes_its_aspect(void **state) {
    const char *text = "%s = t\n%s\n[texture t]\ntype = text\ntext = word\nfont = a.ttf";
    const struct {
        const char *role, *keys;
        double aspect;
    } cases[] = {{"texture", "", 0.25},
                 {"texture", "aspect_over_life = 1, 2", 0.25},
                 {"texture", "aspect = 1", 1},
                 {"texture", "mesh = cube", 1},
                 {"mask", "", 1}};
    EACH(i, cases) {
        const ModelEmitter *emitter =
            surface_emitter_with(scratch_text(text, cases[i].role, cases[i].keys));
        assert_near(emitter->aspect.start.options[0].low, cases[i].aspect, 0);
    }
}

static void what_moves_or_tiles_repeats(void **state) {
    static const struct {
        const char *keys;
        mote_wrap u, v;
    } cases[] = {{"type = noise", MOTE_WRAP_REPEAT, MOTE_WRAP_REPEAT},
                 {"type = hexagons", MOTE_WRAP_REPEAT, MOTE_WRAP_REPEAT},
                 {"type = ramp", MOTE_WRAP_NONE, MOTE_WRAP_NONE},
                 {"type = text\ntext = a", MOTE_WRAP_NONE, MOTE_WRAP_NONE},
                 {"file = dot\nlevels = 0, 1", MOTE_WRAP_NONE, MOTE_WRAP_NONE},
                 {"file = dot\ntile = 1", MOTE_WRAP_REPEAT, MOTE_WRAP_REPEAT},
                 {"type = ramp\noffset = 0", MOTE_WRAP_REPEAT, MOTE_WRAP_REPEAT},
                 {"file = dot\nscroll = 1, 0", MOTE_WRAP_REPEAT, MOTE_WRAP_REPEAT},
                 {"type = noise\nwrap = mirror", MOTE_WRAP_MIRROR, MOTE_WRAP_MIRROR},
                 {"type = noise\nwrap = none, clamp", MOTE_WRAP_NONE, MOTE_WRAP_CLAMP}};
    EACH(i, cases) {
        const mote_map *map = map_of_section(cases[i].keys);
        if (map->wrap[0] != cases[i].u || map->wrap[1] != cases[i].v) fail_msg("%s", cases[i].keys);
    }
    const mote_map *map =
        surface_emitter_with("trail = 1\ntrail_repeat = 2")->trail_material->described.maps;
    assert_true(map->wrap[0] == MOTE_WRAP_NONE && map->wrap[1] == MOTE_WRAP_REPEAT);
}

static void a_built_in_sheet_is_known_through_a_section(void **state) {
    static const char lines[] = "texture = t\n[texture t]\nfile = smoke_sheet\n";
    assert_int_equal(surface_emitter_with(lines)->sheet_columns, 8);
    assert_int_equal(
        surface_emitter_with(scratch_text("%sregion = 0, 0, 9, 9", lines))->sheet_columns, 1);
}

/* ---- Materials ---- */

/* Each curve is a constant that says which it is. A key has its prefix at `@`, and its word for v
 * at `~`. */
static const char steps[] =
    "@warp = w\n@warp_strength = 0.5\n@mask = ring, none, w\n@alpha_over_u = 0.0\n"
    "@alpha_over_~ = 0.1\n@color_over_u = (0.2, 0.2, 0.2)\n@color_over_~ = (0.3, 0.3, 0.3)\n"
    "@color_map = (0.4, 0, 0)\n@dissolve_over_u = 0.5\n@dissolve_over_~ = 0.6\n"
    "@alpha_over_rim = 0.7\n@color_over_rim = (0.8, 0, 0)\n@dissolve_texture = glow\n"
    "@dissolve_softness = 0.25\n@dissolve_edge = 0.125\n@dissolve_color = lime\n"
    "@dissolve_intensity = 3\n@lit = yes\n@normal_map = n.png\n@soft = 2\n"
    "@shader = s.glsl\n[texture w]\ntype = noise\noffset = 1, 2\noffset_over_life = 7\n"
    "scroll = 3 .. 4, 5";

static void expect_every_step(const ModelMaterial *material) {
    const mote_material *described = &material->described;
    const mote_map *maps = described->maps;
    for (int role = 0; role < MOTE_CURVE_COUNT; role++)
        assert_near(curve_value(described->curves[role], 0, 0.5), role / 10.0, 1e-6);
    assert_string_equal(maps[MOTE_MAP_MASK].image->builtin->name, "ring");
    assert_ptr_equal(maps[MOTE_MAP_MASK + 1].pattern, maps[MOTE_MAP_WARP].pattern);
    assert_int_equal(maps[MOTE_MAP_MASK + 2].source, MOTE_SOURCE_NONE);
    assert_string_equal(maps[MOTE_MAP_DISSOLVE].image->builtin->name, "glow");
    assert_string_equal(maps[MOTE_MAP_NORMAL].image->written, "n.png");
    assert_true(described->warp_strength == 0.5F && described->dissolves && described->lit);
    assert_true(described->dissolve_softness == 0.25F && described->dissolve_edge == 0.125F);
    assert_true(described->dissolve_color.red == 0 && described->dissolve_color.green == 1);
    assert_true(described->dissolve_intensity == 3 && described->soft == 2 && described->shader);

    const MapMotion *motion = &material->motions[MOTE_MAP_WARP];
    assert_true(motion->offset->options->component[1].least == 2);
    assert_true(motion->scroll->options->component[0].most == 4);
    assert_true(motion->offset_over_life->most == 7 && strcmp(motion->name, "w") == 0);
}

static const ModelEmitter *with_every_step(const char *lines, const char *prefix, const char *v) {
    const Loaded loaded =
        load_surface_files(scratch_text("[emitter]\nrate = 1\n%s\n%s", lines,
                                        replaced(replaced(steps, "@", prefix), "~", v)),
                           "s.glsl", PLAIN_SHADER);
    expect_clean(loaded);
    return loaded.model->emitters;
}

static void every_step_reaches_every_kind_of_surface(void **state) {
    expect_every_step(with_every_step("", "", "v")->material);
    expect_every_step(with_every_step("mesh = ring", "", "v")->material);
    assert_null(with_every_step("trail = 1", "", "v")->trail_material);

    const ModelEmitter *emitter = with_every_step("connect = yes\ndissolve = 0.5", "", "v");
    expect_every_step(emitter->trail_material);
    assert_true(!emitter->material && emitter->trail_dissolve.start.most == 0.5);

    emitter = with_every_step("trail = 1", "trail_", "length");
    expect_every_step(emitter->trail_material);
    assert_true(!emitter->material && !emitter->trail_alpha_over_length);
    assert_string_equal(emitter->trail_material->described.maps->image->builtin->name, "ribbon");
}

static void only_what_needs_a_material_has_one(void **state) {
    static const char *const plain[] = {
        "lit = no",
        "blend = screen",
        "mask = none",
        "texture = none",
        "texture = t\n[texture t]\nfile = ring",
        "trail = 1\ntrail_facing = 0, 1, 0\ntrail_alpha_over_length = 1, 0"};
    EACH(i, plain) {
        const ModelEmitter *emitter = surface_emitter_with(plain[i]);
        if (emitter->material || emitter->trail_material) fail_msg("%s", plain[i]);
    }
    static const char *const rich[] = {"blend = opaque", "blend = subtract",  "blend = distort",
                                       "dissolve = 0",   "soft = 0",          "lit = yes",
                                       "mask = ring",    "color_over_u = red"};
    EACH(i, rich) material_with(rich[i]);
    assert_non_null(surface_emitter_with("trail = 1\nblend = subtract")->trail_material);
}

static void only_opaque_things_with_depth_write_it(void **state) {
    assert_true(material_with("blend = opaque")->writes_depth);
    assert_false(material_with("blend = alpha\nmesh = cube")->writes_depth);
    assert_false(material_with("blend = opaque\n[effect]\ndimensions = 2")->writes_depth);
    assert_true(
        material_with("blend = opaque\nmesh = cube\n[effect]\ndimensions = 2")->writes_depth);
    assert_int_equal(material_with("mesh = cube\nfaces = back")->faces, MOTE_FACES_BACK);
    assert_true(material_with("blend = distort\ndistortion = 2")->distortion == 2);
}

static void a_curve_alone_dissolves_all_the_way(void **state) {
    assert_true(surface_emitter_with("dissolve_over_life = 0, 1")->dissolve.start.least == 1);
    assert_true(
        surface_emitter_with("dissolve_over_life = 1\ndissolve = 0.5")->dissolve.start.most == 0.5);
    assert_true(
        surface_emitter_with("dissolve_over_life = 1\ndissolve_end = 1")->dissolve.start.most == 0);
    assert_true(surface_emitter_with("dissolve_over_u = 0, 1")->dissolve.start.most == 0);
    assert_true(surface_emitter_with("trail = 1\ntrail_dissolve_over_life = 0, 1")
                    ->trail_dissolve.start.least == 1);
}

static void only_the_main_files_light_counts(void **state) {
    const mote_light usual = load_surface_files("[include i]\nfile = part.ini", "part.ini",
                                                "[light]\ncolor = red\n[emitter]\nrate = 1")
                                 .model->settings.light;
    assert_vector(usual.direction, -1 / sqrt(6), -2 / sqrt(6), -1 / sqrt(6), 1e-6);
    assert_true(usual.color.green == 1);
    assert_near(usual.ambient.blue, 0x40 / 255.0, 1e-6);
    const mote_light given =
        load_surface_lines("[light]\ndirection = 0, 3, 4\ncolor = red\nambient = blue")
            .model->settings.light;
    assert_vector(given.direction, 0, 0.6, 0.8, 1e-6);
    assert_true(given.color.green == 0 && given.ambient.blue == 1);
}

/* ---- Shaders ---- */

static const mote_shader *shader_with(const char *parameters, const char *code) {
    const Loaded loaded = load_surface_files(
        scratch_text("[emitter]\nrate = 1\nmesh = cube\nshader = s.glsl\n[params]\n%s", parameters),
        "s.glsl", code);
    expect_clean(loaded);
    return loaded.model->emitters->material->described.shader;
}

static void parameters_become_uniforms_in_their_places(void **state) {
    static const char code[] = "#version 300 es\r\nvec4 shade(Surface s) { // $no\r\n"
                               "  float _a; /* é */ return $tint * $a * $a; }";
    const mote_shader *shader = shader_with("a = 2\ntint = #ff000080", code);
    assert_string_equal(shader->source, "               \nvec4 shade(Surface s) {       \n"
                                        "  float _a;         return _tint * Qa * Qa; }");
    assert_true(shader->uniform_count == 2 && !shader->displaces && shader->place.line == 4);
    assert_true(shader->uniforms[0].is_color && shader->uniforms[0].value[0] == 1);
    assert_near(shader->uniforms[0].value[3], 128 / 255.0, 1e-6);
    assert_true(!shader->uniforms[1].is_color && shader->uniforms[1].value[0] == 2);
    assert_string_equal(shader->uniforms[1].name, "Qa");
    assert_non_null(strstr(shader->written, "// $no"));
    assert_true(
        shader_with("", PLAIN_SHADER "vec3 displace (Surface s) { return s.normal; }")->displaces);
}

static void a_shader_takes_the_parameters_of_the_file_that_names_it(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "in/s.glsl", "vec4 shade(Surface s) { return vec4($a); }");
    scratch_write(folder, "in/part.ini", "[params]\na = 5\n[emitter]\nrate = 1\nshader = s.glsl");
    const char *path = scratch_write(folder, "main.ini",
                                     "[params]\na = 1\n[emitter e]\nrate = 1\nshader = in/s.glsl\n"
                                     "[include i]\nfile = in/part.ini");
    const Loaded loaded = load_with(path, (mote_load_options){.surfaces = true});
    const ModelEmitter *emitters = resolve_with(loaded, 3)->emitters;
    assert_true(emitters[0].material->described.shader->uniforms->value[0] == 3);
    assert_true(emitters[1].material->described.shader->uniforms->value[0] == 5);
    assert_string_equal(mote_report_file(loaded.report, 1), scratch_text("%s/in/s.glsl", folder));
}

/* ---- Change ---- */

static void ids_change_only_with_content(void **state) {
    const uint64_t mesh = mesh_with("mesh = m\n[mesh m]\nprofile = (1, 0), (2, 0)")->id;
    assert_int_equal(
        mesh_with("size = 2\nmesh = n\n[mesh n]\narc = 360\nprofile = (1, 0), (1 + 1, -0)")->id,
        mesh);
    assert_int_not_equal(mesh_with("mesh = m\n[mesh m]\nprofile = (1, 0), (3, 0)")->id, mesh);
    assert_int_equal(mesh_with("mesh = one.obj")->id, mesh_with("mesh = art/one.obj")->id);
    assert_int_not_equal(mesh_with("mesh = one.obj")->id, mesh_with("mesh = two.obj")->id);

    const uint64_t noise = map_of_section("type = noise")->pattern->id;
    assert_int_equal(
        map_of_section("type = noise\ntile = 2\nscroll = 1, 1\nlevels = 1, 0")->pattern->id, noise);
    assert_int_not_equal(map_of_section("type = noise\nseed = 2")->pattern->id, noise);

    static const char code[] = "vec4 shade(Surface s) { return vec4($a); }";
    const uint64_t shader = shader_with("a = 1", code)->id;
    assert_int_equal(shader_with("b = 1\na = 2", code)->id, shader);
    assert_int_not_equal(shader_with("a = red", code)->id, shader);
    assert_int_not_equal(shader_with("a = 1", scratch_text("%s int b;", code))->id, shader);
}

static void a_parameter_rebuilds_only_the_meshes_that_use_it(void **state) {
    const Loaded loaded = load_surface_lines("mesh = sphere | m\n[params]\nn = 3\n"
                                             "[mesh m]\nprofile = (1, 0), ($n, 0)\nsides = $n");
    const MeshOption *before = loaded.model->emitters->meshes.options;
    const MeshOption *after = resolve_with(loaded, 4)->emitters->meshes.options;
    assert_ptr_equal(before[0].mesh, after[0].mesh);
    assert_true(before[1].mesh->high.x == 3 && after[1].mesh->high.x == 4);
    assert_null(resolve_with(loaded, 2));
}

static void overrides_reach_every_kind_of_section(void **state) {
    static const char *const overrides[] = {"a.size=3",         "a.twist=0",       "a.tile=4",
                                            "texture.a.seed=8", "light.color=red", "light.lit=yes",
                                            "i.m.rise=6"};
    const char *folder = scratch_folder();
    scratch_write(folder, "part.ini", "[emitter]\nrate = 1\nmesh = m\n[mesh m]\nfile = disc");
    const char *path = scratch_write(
        folder, "main.ini",
        "[emitter a]\nrate = 1\nmesh = a\ntexture = a\n[mesh a]\nfile = cone\ntwist = 90\n"
        "[texture a]\ntype = noise\n[emitter light]\nrate = 1\n"
        "[include i]\nfile = part.ini\n[include j]\nfile = part.ini");
    const Loaded loaded = load_with(path, (mote_load_options){.overrides = overrides,
                                                              .override_count = COUNT_OF(overrides),
                                                              .surfaces = true});
    expect_clean(loaded);
    const ModelEmitter *emitters = loaded.model->emitters;
    const mote_map *map = emitters->material->described.maps;
    assert_true(emitters->size.start.most == 3 && map->tile[1] == 4);
    assert_int_equal(emitters->meshes.options->mesh->id, mesh_with("mesh = cone")->id);
    assert_int_equal(((const Pattern *)map->pattern)->seed, 8);
    assert_true(emitters[1].material->described.lit &&
                loaded.model->settings.light.color.blue == 1);
    assert_true(emitters[2].meshes.options->mesh->high.y == 6);
    assert_true(emitters[3].meshes.options->mesh->high.y == 0);

    const Loaded lit =
        load_with("builtin:effects/fire.ini",
                  (mote_load_options){.overrides = overrides + 4, .override_count = 1});
    assert_true(lit.model->settings.light.color.blue == 0);
}

static void each_allocation_may_fail(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "s.glsl", "vec4 shade(Surface s) { return vec4($a); }");
    const char *path = scratch_write(
        folder, "main.ini",
        scratch_text("[params]\na = 1\n%s",
                     numbered("[emitter e#]\nrate = 1\nmesh = m# | one.obj\ntexture = t#\n"
                              "shader = s.glsl\ntrail = 1\ntrail_mask = r#\n"
                              "[mesh m#]\nfile = torus\nroughness = #\n"
                              "[texture t#]\ntype = text\ntext = #\nfont = a.ttf\nscroll = 1, 2\n"
                              "[texture r#]\nfile = dot\nregion = 0, 0, 1, 1\n",
                              12)));
    Ledger book = {0};
    do {
        book = (Ledger){.fail_at = book.fail_at + 1};
        mote_load_options options = surface_options();
        options.allocator = ledger_allocator(&book);
        const mote_status status = mote_effect_load(path, &options, NULL, NULL);
        assert_int_equal(status, book.calls >= book.fail_at ? MOTE_ERROR_MEMORY : MOTE_OK);
        assert_int_equal(book.live, 0);
    } while (book.calls >= book.fail_at);
    assert_true(book.calls > 30);
}

/* ---- Hosts that do not set `surfaces` ---- */

static void an_older_host_gets_no_steps(void **state) {
    const Loaded loaded = load_text("[emitter]\nrate = 1\nblend = opaque\nlit = yes\nmask = m.png\n"
                                    "shader = lost.glsl\ntexture = t\ntrail = 1\ntrail_repeat = 1\n"
                                    "[texture t]\nfile = a.png\nscroll = 1, 0");
    expect_clean(loaded);
    const ModelEmitter *emitter = loaded.model->emitters;
    assert_true(!emitter->material && !emitter->trail_material && !emitter->is_undrawn);
    assert_true(emitter->blend == MOTE_BLEND_ALPHA && emitter->sort == SORT_DEPTH);
    assert_int_equal(emitter->trail_repeat.count, 0);
    assert_string_equal(emitter->texture->path, "a.png");
    assert_ptr_equal(definition_texture(loaded.source, 1), emitter->trail_texture);
    assert_null(definition_texture(loaded.source, 2));
}

static void an_older_host_is_told_what_it_cannot_draw(void **state) {
    static const char *const cases[][2] = {
        {"mesh = lost.obj\ntexture = a.png", "a mesh"},
        {"blend = subtract", "this blend"},
        {"blend = distort", "this blend"},
        {"mask = dot, t\n[texture t]\ntype = ramp", "a generated texture"},
        {"trail_texture = t\ntrail = 1\n[texture t]\ntype = noise", "a generated texture"},
        {"texture = t\n[texture t]\nfile = a.png\nregion = 0, 0, 1, 1", "a region"}};
    EACH(i, cases) {
        const Loaded loaded = load_text(scratch_text("[emitter a]\nrate = 1\n%s", cases[i][0]));
        expect_warning(loaded, scratch_text(":3:~'a' runs undrawn~%s", cases[i][1]));
        assert_true(loaded.model->emitters->is_undrawn && !loaded.model->settings.has_meshes);
        assert_null(definition_texture(loaded.source, 0));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_brings_its_own_defaults),
        cmocka_unit_test(a_profile_is_turned_by_its_keys),
        cmocka_unit_test(a_choice_of_meshes_follows_its_weights),
        cmocka_unit_test(a_section_hides_a_built_in_in_its_own_file_alone),
        cmocka_unit_test(a_model_is_decoded_once_and_watched),
        cmocka_unit_test(a_texture_section_becomes_a_map),
        cmocka_unit_test(a_text_takes_the_built_in_font_or_the_decoders),
        cmocka_unit_test(a_sprite_of_a_text_takes_its_aspect),
        cmocka_unit_test(what_moves_or_tiles_repeats),
        cmocka_unit_test(a_built_in_sheet_is_known_through_a_section),
        cmocka_unit_test(every_step_reaches_every_kind_of_surface),
        cmocka_unit_test(only_what_needs_a_material_has_one),
        cmocka_unit_test(only_opaque_things_with_depth_write_it),
        cmocka_unit_test(a_curve_alone_dissolves_all_the_way),
        cmocka_unit_test(only_the_main_files_light_counts),
        cmocka_unit_test(parameters_become_uniforms_in_their_places),
        cmocka_unit_test(a_shader_takes_the_parameters_of_the_file_that_names_it),
        cmocka_unit_test(ids_change_only_with_content),
        cmocka_unit_test(a_parameter_rebuilds_only_the_meshes_that_use_it),
        cmocka_unit_test(overrides_reach_every_kind_of_section),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(an_older_host_gets_no_steps),
        cmocka_unit_test(an_older_host_is_told_what_it_cannot_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
