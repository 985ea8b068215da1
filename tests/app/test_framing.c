/* The camera, and the framing of effects that leave it open. */
#include "app/run.h"
#include "render/view/framing.h"

#include <string.h>

static mote_effect *effect_of(const char *text) {
    mote_load_options options = mote_load_defaults();
    options.surfaces = true;
    options.text = text;
    options.text_size = strlen(text);
    mote_effect *effect = NULL;
    assert_int_equal(mote_effect_load("framed.ini", &options, &effect, NULL), MOTE_OK);
    return effect;
}

static Camera framed(const char *text, FramingFit fit, float aspect) {
    mote_effect *effect = effect_of(text);
    Camera camera = framing_choose(effect, NULL, &(FramingRequest){.fit = fit, .aspect = aspect});
    mote_effect_free(effect);
    return camera;
}

/* How far from the middle of the picture a point is seen: 1 is the edge. */
static float offset_under(mat4 matrix, mote_vector point) {
    vec4 clip;
    glm_mat4_mulv(matrix, (vec4){point.x, point.y, point.z, 1}, clip);
    return clip[3] > 0 ? fmaxf(fabsf(clip[0]), fabsf(clip[1])) / clip[3] : INFINITY;
}

static float offset_of(const Camera *camera, float aspect, mote_vector point) {
    mat4 matrix;
    camera_matrix(camera, aspect, matrix);
    return offset_under(matrix, point);
}

typedef struct Coverage {
    float furthest; /* offset of any corner */
    double corners, outside;
} Coverage;

static void cover_point(Coverage *coverage, mat4 matrix, mote_vector point) {
    float offset = offset_under(matrix, point);
    coverage->furthest = fmaxf(coverage->furthest, offset);
    coverage->corners++;
    coverage->outside += offset > 1;
}

/* For meshes that keep their shape. */
static void cover_mesh(Coverage *coverage, mat4 matrix, const mote_batch *batch, size_t i) {
    for (size_t k = 0; k < batch->mesh->geometry.vertex_count; k++) {
        mote_vector own = batch->mesh->geometry.vertices[k].position;
        vec3 at = {batch->x[i], batch->y[i], batch->z[i]};
        for (int axis = 0; axis < 3; axis++)
            at[axis] += own.x * batch->right[axis][i] + own.y * batch->up[axis][i] +
                        own.z * batch->front[axis][i];
        cover_point(coverage, matrix, (mote_vector){at[0], at[1], at[2]});
    }
}

static void cover_batch(Coverage *coverage, const mote_batch *batch, const Camera *camera,
                        float aspect) {
    mat4 matrix;
    camera_matrix(camera, aspect, matrix);
    mote_vertex corners[6];
    for (size_t i = 0; mote_batch_triangles(batch, i, 1, corners) > 0; i++) {
        for (int k = 0; k < 6; k++) cover_point(coverage, matrix, corners[k].position);
    }
    for (size_t i = 0; batch->mesh && i < batch->count; i++) cover_mesh(coverage, matrix, batch, i);
}

/* Looks at moments that the framing did not. */
static Coverage coverage_of(const char *text, const Camera *camera, float aspect) {
    mote_effect *effect = effect_of(text);
    mote_instance *instance = NULL;
    assert_int_equal(mote_instance_create(effect, NULL, &instance), MOTE_OK);
    mote_view view = camera_view(camera);
    Coverage coverage = {0};
    for (int frame = 0; frame / 193.0 < mote_effect_settings(effect)->duration; frame++) {
        const mote_batch *batch = NULL;
        mote_seek(instance, frame / 193.0);
        for (mote_draw(instance, &view, &batch); batch; batch = batch->next)
            cover_batch(&coverage, batch, camera, aspect);
    }
    mote_instance_free(instance);
    mote_effect_free(effect);
    return coverage;
}

static void the_matrix_has_the_field_of_view_or_the_height(void **state) {
    Camera camera = {.position = {0, 0, 10}, .up = {0, 1, 0}, .fov = 90};
    assert_float_equal(offset_of(&camera, 2, (mote_vector){0, 10, 0}), 1, 1e-6);
    assert_float_equal(offset_of(&camera, 2, (mote_vector){10, 0, 0}), 0.5, 1e-6);
    assert_float_equal(camera_span(&camera), 20, 1e-5);
    camera.height = 4;
    assert_float_equal(offset_of(&camera, 2, (mote_vector){0, 2, 50}), 1, 1e-6);
}

static void a_camera_with_no_clear_direction_still_has_axes(void **state) {
    const Camera eyes[] = {
        {.position = {0, 5, 0}, .up = {0, 1, 0}}, {.up = {0, 0, 1}}, {.position = {1e-30F, 0, 0}}};
    for (int i = 0; i < 3; i++) {
        mote_view view = camera_view(&eyes[i]);
        vec3 crossed;
        glm_vec3_cross((vec3){view.up.x, view.up.y, view.up.z},
                       (vec3){view.right.x, view.right.y, view.right.z}, crossed);
        assert_float_equal(
            glm_vec3_dot(crossed, (vec3){view.forward.x, view.forward.y, view.forward.z}), 1, 1e-6);
    }
}

#define SPRAY                                                                                      \
    "[emitter spray]\nburst = 200\nlife = 1 .. 2\nspeed = 1 .. 5\nspread = 40\ngravity = 1, -4, "  \
    "0\nsize = 0.5\n"

static void everything_fits_snugly_at_any_scale_place_and_shape(void **state) {
    const char *texts[] = {SPRAY,
                           SPRAY "position = 300, -200, 500\nspin = 90\ntrail = 0.3\n",
                           "[effect]\nscale = 0.001\n" SPRAY,
                           "[effect]\nscale = 10000\n" SPRAY,
                           "[effect]\ndimensions = 2\n" SPRAY,
                           "[camera]\nfov = 100\n" SPRAY};
    const float aspects[] = {0.3F, 1, 2.5F};
    for (int n = 0; n < 18; n++) {
        Camera camera = framed(texts[n / 3], FRAMING_ALL, aspects[n % 3]);
        assert_float_equal(coverage_of(texts[n / 3], &camera, aspects[n % 3]).furthest, 0.95, 0.04);
        camera = framed(texts[n / 3], FRAMING_VIEW, aspects[n % 3]);
        Coverage coverage = coverage_of(texts[n / 3], &camera, aspects[n % 3]);
        assert_true(coverage.furthest > 0.85 && coverage.outside < 0.02 * coverage.corners);
    }
}

static void a_stray_widens_a_sheet_but_not_the_view(void **state) {
    const char *with_stray = SPRAY "[emitter stray]\nburst = 1\nspeed = 300\n";
    Camera alone = framed(SPRAY, FRAMING_VIEW, 1);
    Camera view = framed(with_stray, FRAMING_VIEW, 1);
    Camera all = framed(with_stray, FRAMING_ALL, 1);
    assert_float_equal(camera_span(&view) / camera_span(&alone), 1, 0.1);
    assert_true(camera_span(&all) > 290);
}

static void every_emitter_is_in_view_however_much_comes_first(void **state) {
    const char *firsts[] = {"burst = 2500\ntrail = 1", "burst = 1e8", "rate = 1e8\nduration = 9",
                            "burst = 1\n[emitter child]\nparent = first\ntrigger = alive\n"
                            "rate = 1e8\nduration = 3"};
    const char *laters[] = {"burst = 200\nlife = 2", "burst = 1\nlife = 2",
                            "burst = 20\nlife = 0.03"};
    for (int n = 0; n < 12; n++) {
        const char *text = scratch_text(
            "[emitter first]\nposition = -4, 0\nlife = 3\nspeed = 0.4\nspread = 180\n%s\n"
            "[emitter later]\nposition = 4, 0\ndelay = 1\nsize = 0.02\n%s",
            firsts[n / 3], laters[n % 3]);
        Camera camera = framed(text, FRAMING_VIEW, 1);
        assert_float_equal(offset_of(&camera, 1, (mote_vector){4, 0, 0}), 0.9, 0.05);
        assert_float_equal(offset_of(&camera, 1, (mote_vector){-4, 0, 0}), 0.75, 0.2);
    }
}

static void a_long_prewarm_of_long_lives_is_still_framed(void **state) {
    Camera camera = framed("[effect]\nprewarm = 100\n[emitter]\nrate = 1e4\nlife = 100\n"
                           "velocity = 1, 0\norbit = 1e-6\n",
                           FRAMING_VIEW, 1);
    assert_float_equal(offset_of(&camera, 1, (mote_vector){100, 0, 0}), 0.9, 0.05);
    assert_float_equal(offset_of(&camera, 1, (mote_vector){0, 0, 0}), 0.9, 0.05);
}

/* Late births are as much a part of one emitter as early ones. */
static void more_of_the_same_keeps_its_framing(void **state) {
    const char *text = "[emitter]\nrate = %g\nlife = 9\nduration = 4\npath = (0, 0), (10, 0)\n"
                       "speed = 0.1\nspread = 180\ntrail = 0.2\n";
    Camera few = framed(scratch_text(text, 50.0), FRAMING_VIEW, 1);
    Camera many = framed(scratch_text(text, 5e7), FRAMING_VIEW, 1);
    assert_float_equal(camera_span(&many) / camera_span(&few), 1, 0.06);
    assert_float_equal(many.target[0], 5, 0.3);
}

static void what_the_file_says_is_kept(void **state) {
    Camera camera = framed("[camera]\nposition = 1, 2, 3\nfov = 20\n" SPRAY, FRAMING_ALL, 1);
    assert_memory_equal(camera.position, ((vec3){1, 2, 3}), sizeof(vec3));
    assert_float_equal(camera.fov, 20, 0);
    camera = framed("[camera]\nheight = 7\ntarget = 4, 5, 0\n" SPRAY, FRAMING_VIEW, 1);
    assert_float_equal(offset_of(&camera, 1, (mote_vector){4, 8.5F, 0}), 1, 1e-6);
    camera = framed("[camera]\ntarget = 4, 5, 6\n" SPRAY, FRAMING_VIEW, 1);
    assert_float_equal(glm_vec3_distance(camera.target, (vec3){4, 5, 6}), 0, 1e-4);
    assert_true(framed("[effect]\ndimensions = 2\n" SPRAY, FRAMING_VIEW, 1).height > 0);
}

static void a_flat_effect_is_seen_from_above(void **state) {
    Camera camera = framed("[emitter]\nburst = 100\nshape = disc\n", FRAMING_VIEW, 1);
    assert_float_equal(camera_view(&camera).forward.y, -0.5, 0.01);
}

static void odd_effects_get_a_usable_camera_every_time(void **state) {
    const char *texts[] = {
        "[emitter]\nrate = 1\nalpha = 0\n", "[emitter]\nburst = 1\n",
        "[emitter]\nburst = 9\nspeed = 1e9\nsize = 1e9\nlife = 1e9\n",
        "[effect]\nduration = 1e9\n[emitter]\nrate = 1e8\nlife = 100\nspeed = 1\n"};
    for (int i = 0; i < 4; i++) {
        Camera camera = framed(texts[i], FRAMING_VIEW, 1);
        Camera again = framed(texts[i], FRAMING_VIEW, 1);
        assert_memory_equal(&camera, &again, sizeof camera);
        assert_true(isfinite(camera_span(&camera)) && camera_span(&camera) > 0);
    }
}

static void meshes_fit_snugly(void **state) {
    const char *texts[] = {
        "[emitter]\nburst = 1\nlife = 0.2\nmesh = sphere\nsize = 40\n",
        "[emitter]\nburst = 1\nlife = 0.5\nmesh = ring\nsize = 0\nsize_end = 9\n",
        "[mesh m]\nprofile = (1, 20), (1, 26)\narc = 90\n[emitter]\nburst = 1\nlife = 0.2\nmesh = "
        "m\n",
        "[effect]\ndimensions = 2\n[emitter]\nburst = 1\nlife = 0.2\nmesh = disc\nsize = 300\n",
        "[emitter]\nburst = 90\nlife = 0.5\nmesh = cube | crystal\nspeed = 4\nspread = 180\ntumble "
        "= 200\n"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        Camera camera = framed(texts[i], FRAMING_ALL, 1.5F);
        Coverage all = coverage_of(texts[i], &camera, 1.5F);
        assert_in_range(100 * all.furthest, 90, 99);
        camera = framed(texts[i], FRAMING_VIEW, 1.5F);
        Coverage most = coverage_of(texts[i], &camera, 1.5F);
        bool has_strays = strstr(texts[i], "spread");
        assert_true(most.furthest > 0.85 && (has_strays || most.furthest < 1.05));
        assert_true(most.outside < 0.005 * most.corners);
    }
}

static void a_lone_flat_mesh_is_seen_from_above_as_wide_as_it_grows(void **state) {
    Camera camera = framed("[mesh m]\nprofile = (0.1, 0), (0.2, 0)\nprofile_end = (9, 0), (10, 0)\n"
                           "[emitter]\nburst = 1\nmesh = m\n",
                           FRAMING_VIEW, 1);
    vec3 back;
    glm_vec3_sub(camera.position, camera.target, back);
    assert_float_equal(glm_deg(asinf(back[1] / glm_vec3_norm(back))), 30, 1);
    assert_in_range(100 * offset_of(&camera, 1, (mote_vector){10, 0, 0}), 75, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_matrix_has_the_field_of_view_or_the_height),
        cmocka_unit_test(a_camera_with_no_clear_direction_still_has_axes),
        cmocka_unit_test(everything_fits_snugly_at_any_scale_place_and_shape),
        cmocka_unit_test(a_stray_widens_a_sheet_but_not_the_view),
        cmocka_unit_test(every_emitter_is_in_view_however_much_comes_first),
        cmocka_unit_test(a_long_prewarm_of_long_lives_is_still_framed),
        cmocka_unit_test(more_of_the_same_keeps_its_framing),
        cmocka_unit_test(what_the_file_says_is_kept),
        cmocka_unit_test(a_flat_effect_is_seen_from_above),
        cmocka_unit_test(meshes_fit_snugly),
        cmocka_unit_test(a_lone_flat_mesh_is_seen_from_above_as_wide_as_it_grows),
        cmocka_unit_test(odd_effects_get_a_usable_camera_every_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
