/* Generated meshes, against geometry. */
#include "base/limits.h"
#include "core/loading.h"
#include "core/mesh_measures.h"
#include "generate/meshes/mesh.h"

#define POINTS(...) ((const ProfilePoint[]){__VA_ARGS__})
#define PATH(...) ((Profile){COUNT_OF(POINTS(__VA_ARGS__)), POINTS(__VA_ARGS__), false})
#define SPLINE(...) ((Profile){COUNT_OF(POINTS(__VA_ARGS__)), POINTS(__VA_ARGS__), true})

#define EACH_VERTEX(vertex, mesh)                                                                  \
    for (const mote_mesh_vertex *(vertex) = (mesh).geometry.vertices;                              \
         (vertex) < (mesh).geometry.vertices + (mesh).geometry.vertex_count; (vertex)++)

static MeshRecipe builtin(MeshShape shape) {
    return (MeshRecipe){.shape = shape, .arc = 360, .seed = 1};
}

static MeshRecipe turned(Profile profile) {
    return (MeshRecipe){.shape = MESH_PROFILE, .profile = profile, .arc = 360, .seed = 1};
}

static mote_mesh build(MeshRecipe recipe) {
    Arena memory = {.allocator = lasting_allocator()};
    mote_mesh mesh;
    assert_true(mesh_build(&recipe, &memory, &mesh));
    assert_int_equal(mesh.geometry.triangle_count, mesh_triangle_count(&recipe));
    assert_true(mesh.id == mesh_id(&recipe));
    return mesh;
}

static MeshMeasures measure(MeshRecipe recipe) {
    return measure_mesh(build(recipe).geometry);
}

static double radius_of(const mote_mesh_vertex *vertex) {
    return hypot((double)vertex->position.x, (double)vertex->position.z);
}

static void assert_close(mote_vector found, Vector expected, double tolerance) {
    assert_vector(found, expected.x, expected.y, expected.z, tolerance);
}

static void solids_are_closed_and_have_their_volumes(void **state) {
    const struct {
        MeshShape shape;
        double area, volume, height, tolerance;
        size_t most_triangles;
    } solids[] = {
        {MESH_SPHERE, M_PI, M_PI / 6, 1, 0.008, 2300},
        {MESH_CUBE, 6, 1, 1, 1e-7, 12},
        {MESH_CYLINDER, 1.5 * M_PI, M_PI / 4, 1, 0.002, 256},
        {MESH_CONE, M_PI / 4 + M_PI / 2 * sqrt(1.25), M_PI / 12, 1, 0.002, 1100},
        {MESH_TORUS, 4 * M_PI * M_PI * 3 / 64, 2 * M_PI * M_PI * 3 / 512, 0.25, 0.015, 2400}};
    for (size_t i = 0; i < COUNT_OF(solids); i++) {
        const mote_mesh mesh = build(builtin(solids[i].shape));
        const MeshMeasures measures = measure_mesh(mesh.geometry);
        assert_near(measures.area / solids[i].area, 1, solids[i].tolerance);
        assert_near(measures.volume / solids[i].volume, 1, solids[i].tolerance);
        assert_int_equal(measures.open_edges, 0);
        assert_true(measures.least_agreement > 0.98 && measures.least_area > 1e-5);
        assert_true(mesh.geometry.triangle_count <= solids[i].most_triangles);
        assert_close(mesh.high, (Vector){0.5, solids[i].height / 2, 0.5}, 1e-7);
        assert_close(mesh.low, (Vector){-0.5, -solids[i].height / 2, -0.5}, 1e-7);
    }
}

static void discs_rings_and_domes_stand_on_the_ground_and_face_up(void **state) {
    const MeshShape shapes[] = {MESH_DISC, MESH_RING, MESH_DOME};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const mote_mesh mesh = build(builtin(shapes[i]));
        const MeshMeasures measures = measure_mesh(mesh.geometry);
        const double hole = shapes[i] == MESH_RING ? 0.4 : 0;
        assert_near(measures.facing.y / (M_PI * (0.25 - hole * hole)), 1, 0.003);
        assert_true(measures.least_agreement > 0.99);
        assert_close(mesh.low, (Vector){-0.5, 0, -0.5}, 1e-7);
        EACH_VERTEX(vertex, mesh) {
            const double v = shapes[i] == MESH_DOME ? asin(2.0 * vertex->position.y) / M_PI_2
                                                    : (radius_of(vertex) - hole) / (0.5 - hole);
            assert_near(vertex->v, v, 1e-5);
        }
    }
}

static void a_sphere_has_true_normals_and_tips_in_the_middle_of_their_columns(void **state) {
    const mote_mesh mesh = build(builtin(MESH_SPHERE));
    EACH_VERTEX(vertex, mesh) {
        assert_close(vertex->normal, vector_scale(vector_of_public(vertex->position), 2), 1e-6);
        assert_near(-cos(M_PI * vertex->v) / 2, vertex->position.y, 1e-6);
    }
    size_t tips = 0;
    for (size_t i = 0; i < 3 * mesh.geometry.triangle_count; i++) {
        const mote_mesh_vertex *vertices = mesh.geometry.vertices;
        const uint32_t *corners = mesh.geometry.indices + i - i % 3;
        if (radius_of(&vertices[corners[i % 3]]) > 0) continue;
        const double sum = vertices[corners[0]].u + vertices[corners[1]].u + vertices[corners[2]].u;
        assert_near(vertices[corners[i % 3]].u, sum / 3, 1e-6);
        tips++;
    }
    assert_int_equal(tips, 2 * 48);
}

static void u_runs_counter_clockwise_over_the_arc(void **state) {
    MeshRecipe recipe = turned(PATH({0.5, 0}, {1, 0}));
    assert_near(measure(recipe).area / (0.75 * M_PI), 1, 0.003);
    recipe.arc = 180;
    recipe.arc_start = 30;
    assert_near(measure(recipe).area / (0.375 * M_PI), 1, 0.003);
    assert_near(measure(recipe).uv_area, 1, 1e-5);
    const mote_mesh mesh = build(recipe);
    EACH_VERTEX(vertex, mesh) {
        const double angle = M_PI / 6 + M_PI * vertex->u, radius = 0.5 + 0.5 * vertex->v;
        assert_close(vertex->position, (Vector){radius * cos(angle), 0, -radius * sin(angle)},
                     1e-6);
    }
}

static void v_runs_by_length_and_corners_stay_sharp(void **state) {
    const mote_mesh mesh = build(turned(PATH({0, 0}, {1, 0}, {1, 0}, {1, 3})));
    assert_near(measure_mesh(mesh.geometry).least_agreement, cos(M_PI / 64), 1e-5);
    EACH_VERTEX(vertex, mesh) {
        assert_near(vertex->v, (radius_of(vertex) + vertex->position.y) / 4, 1e-6);
        const Vector outward = {vertex->position.x, 0, vertex->position.z};
        assert_close(vertex->normal, vertex->normal.y < 0 ? (Vector){0, -1, 0} : outward, 1e-6);
    }
}

static void a_spline_passes_through_its_points_and_closes(void **state) {
    ProfilePoint circle[13];
    for (int i = 0; i < 13; i++)
        circle[i] = (ProfilePoint){2 + cos(i % 12 * M_PI / 6), sin(i % 12 * M_PI / 6)};
    const mote_mesh mesh = build(turned((Profile){13, circle, true}));
    assert_int_equal(measure_mesh(mesh.geometry).open_edges, 0);
    assert_close(mesh.high, (Vector){3, 1, 3}, 1e-6);
    EACH_VERTEX(vertex, mesh) {
        assert_near(hypot(radius_of(vertex) - 2, vertex->position.y), 1, 0.003);
        assert_near(vertex->normal.y, vertex->position.y, 0.02);
        assert_near(sin(2 * M_PI * vertex->v), vertex->position.y, 0.005);
    }
    const MeshRecipe uneven = turned(SPLINE({1, 0}, {1.01, 0.01}, {0.3, 2}, {0.3, 2}, {2, 2.5}));
    assert_true(measure(uneven).least_agreement > 0.9);
}

static void given_sides_are_flat(void **state) {
    MeshRecipe recipe = builtin(MESH_SPHERE);
    recipe.sides = 4;
    assert_int_equal(mesh_triangle_count(&recipe), 8);
    assert_near(measure(recipe).volume, 1.0 / 6, 1e-7);
    for (MeshShape shape = 0; shape < MESH_PROFILE; shape++) {
        recipe.shape = shape;
        for (recipe.sides = 3; recipe.sides < 12; recipe.sides++)
            assert_near(measure(recipe).least_agreement, 1, 1e-5);
    }
    recipe = builtin(MESH_CYLINDER);
    recipe.sides = 6;
    assert_near(measure(recipe).volume, 3 * sqrt(3) / 8, 1e-7);
}

static void a_twisted_tube_stays_round(void **state) {
    const double twists[] = {-720, -5, 3, 90, 1000};
    for (size_t i = 0; i < COUNT_OF(twists); i++) {
        MeshRecipe recipe = turned(PATH({1, 0}, {1, 2}));
        recipe.twist = twists[i];
        const mote_mesh mesh = build(recipe);
        assert_near(measure_mesh(mesh.geometry).volume / (4 * M_PI / 3), 1, 0.002);
        EACH_VERTEX(vertex, mesh) {
            const double angle = 2 * M_PI * (vertex->u + vertex->v * twists[i] / 360);
            assert_close(vertex->normal, (Vector){cos(angle), 0, -sin(angle)}, 1e-5);
            assert_close(vertex->position, (Vector){cos(angle), 2 * vertex->v, -sin(angle)}, 1e-5);
        }
    }
}

static void rise_makes_a_helicoid(void **state) {
    MeshRecipe recipe = turned(PATH({1, 0}, {0, 0}));
    recipe.rise = 2 * M_PI;
    assert_near(measure(recipe).area / (M_PI * (sqrt(2) + asinh(1))), 1, 0.003);
    const mote_mesh mesh = build(recipe);
    EACH_VERTEX(vertex, mesh) {
        assert_near(vertex->position.y, 2 * M_PI * vertex->u, 1e-6);
        assert_near(vertex->normal.y, radius_of(vertex) / hypot(1, radius_of(vertex)), 1e-6);
    }
    recipe.profile = SPLINE({2, 0}, {1, 0.5}, {1.5, 2});
    recipe.twist = 300;
    assert_true(measure(recipe).least_agreement > 0.98);
}

static void ends_have_their_own_shape_and_normals(void **state) {
    MeshRecipe recipe = turned(PATH({0, 0}, {1, 0}));
    recipe.profile_end = PATH({2, 0}, {2, 3});
    mote_mesh mesh = build(recipe);
    assert_near(measure_mesh(mesh.geometry).facing.y / -M_PI, 1, 0.003);
    assert_close(mesh.high, (Vector){2, 3, 2}, 1e-7);
    mesh.geometry.vertices = mesh.ends;
    assert_near(measure_mesh(mesh.geometry).area / (12 * M_PI), 1, 0.003);
    assert_true(measure_mesh(mesh.geometry).least_agreement > 0.998);

    recipe.profile_end = SPLINE({0, 1}, {0, 1});
    recipe.roughness = 0.1;
    mesh = build(recipe);
    mesh.geometry.vertices = mesh.ends;
    assert_near(measure_mesh(mesh.geometry).area, 0, 0);
}

/* The corner is a quarter of the way along the first profile, and three along the second. */
static void v_goes_by_the_first_profile(void **state) {
    MeshRecipe recipe = turned(PATH({1, 0}, {1, 1}, {1, 4}));
    recipe.profile_end = PATH({1, 0}, {1, 3}, {1, 4});
    const mote_mesh mesh = build(recipe);
    for (size_t i = 0; i < mesh.geometry.vertex_count; i++) {
        const mote_mesh_vertex *first = &mesh.geometry.vertices[i];
        const double y = first->position.y;
        assert_near(first->v, y / 4, 1e-6);
        assert_near(mesh.ends[i].position.y, y < 1 ? 3 * y : 3 + (y - 1) / 3, 1e-6);
    }
}

static void rocks_and_crystals_are_closed_flat_and_varied(void **state) {
    for (MeshShape shape = MESH_ROCK; shape <= MESH_CRYSTAL; shape++) {
        double last_volume = 0;
        for (MeshRecipe recipe = builtin(shape); recipe.seed < 500; recipe.seed++) {
            const MeshMeasures measures = measure(recipe);
            assert_int_equal(measures.open_edges, 0);
            assert_near(measures.least_agreement, 1, 1e-3);
            assert_near(measures.high.x, 0.5, 1e-7);
            assert_near(vector_length(vector_add(measures.low, measures.high)), 0, 1e-6);
            assert_true(measures.volume > 0.15 && measures.volume != last_volume);
            last_volume = measures.volume;
        }
    }
}

static void roughness_opens_no_cracks_and_turns_the_normals(void **state) {
    for (MeshShape shape = MESH_SPHERE; shape <= MESH_CRYSTAL; shape++) {
        for (uint32_t sides = 0; sides <= 7; sides += 7) {
            MeshRecipe recipe = builtin(shape);
            recipe.sides = sides;
            recipe.arc_start = 0.1;
            recipe.roughness = 0.05;
            assert_true(measure(recipe).disagreement / measure(recipe).area < 1 - cos(0.15));
            recipe.twist = shape == MESH_TORUS ? 0 : 37.3;
            assert_int_equal(measure(recipe).open_edges, 0);
        }
    }
}

/* The direction of all the triangles that meet at a place, each weighted by its area. */
static Vector facing_at(const mote_geometry *geometry, Vector place) {
    Vector sum = VECTOR_ZERO;
    for (size_t i = 0; i < geometry->triangle_count; i++) {
        Vector at[3];
        for (size_t j = 0; j < 3; j++)
            at[j] = vector_of_public(geometry->vertices[geometry->indices[3 * i + j]].position);
        if (vector_equal(at[0], place) || vector_equal(at[1], place) || vector_equal(at[2], place))
            sum = vector_add(
                sum, vector_cross(vector_subtract(at[1], at[0]), vector_subtract(at[2], at[0])));
    }
    return vector_unit(sum, VECTOR_ZERO);
}

/* How far a vertex's normal is from that direction. */
static double lean_of(const mote_geometry *geometry, const mote_mesh_vertex *vertex) {
    const Vector facing = facing_at(geometry, vector_of_public(vertex->position));
    return vector_length(vector_subtract(vector_of_public(vertex->normal), facing));
}

static void a_rough_model_moves_no_further_than_asked_and_stays_smooth(void **state) {
    const mote_geometry ball = build(builtin(MESH_SPHERE)).geometry;
    const mote_mesh mesh = build((MeshRecipe){MESH_MODEL, .model = ball, .roughness = 0.08});
    double furthest = 0;
    for (size_t i = 0; i < ball.vertex_count; i++) {
        const mote_mesh_vertex *old = &ball.vertices[i], *new = &mesh.geometry.vertices[i];
        const Vector place = vector_of_public(new->position),
                     normal = vector_of_public(new->normal);
        furthest =
            fmax(furthest, vector_length(vector_subtract(place, vector_of_public(old->position))));
        assert_near(lean_of(&mesh.geometry, new), lean_of(&ball, old), 1e-5);
        EACH_VERTEX(other, mesh) {
            if (vector_equal(vector_of_public(other->position), place))
                assert_close(other->normal, normal, 1e-6);
        }
    }
    assert_true(furthest > 0.04 && furthest <= 0.08);
}

static void twisted_sides_agree_with_their_normals(void **state) {
    for (uint32_t sides = 3; sides < 100; sides *= 2) {
        MeshRecipe recipe = turned(PATH({0, -1}, {1, -1}, {1, 1}, {0, 1}));
        recipe.sides = sides;
        recipe.twist = 180;
        const MeshMeasures found = measure(recipe);
        assert_int_equal(found.open_edges, 0);
        /* Twisting its slices leaves a prism's volume as it is. */
        assert_near(found.volume, sides * sin(2 * PI / sides), 0.02);
        recipe.profile = PATH({1, -1}, {1, 1});
        assert_true(measure(recipe).least_agreement > cos(0.25));
    }
}

static void ids_follow_only_the_keys_that_matter(void **state) {
    const MeshRecipe plain = turned(PATH({1, 0}, {1, 1}));
    MeshRecipe changed[] = {plain, plain, plain, plain, plain, plain, plain, plain, plain, plain};
    changed[0].seed = 2;
    changed[1].arc = 90;
    changed[2].arc_start = 90;
    changed[3].twist = 90;
    changed[4].rise = 90;
    changed[5].roughness = 90;
    changed[6].sides = 90;
    changed[7].profile = PATH({1, 0}, {1, 2});
    changed[8].profile_end = plain.profile;
    changed[9].profile.is_smooth = true;
    assert_true(mesh_id(&changed[0]) == mesh_id(&plain));
    for (size_t i = 0; i < COUNT_OF(changed); i++)
        for (size_t j = 0; j < i; j++) assert_true(mesh_id(&changed[i]) != mesh_id(&changed[j]));
}

static void extreme_recipes_are_counted_or_built_soundly(void **state) {
    MeshRecipe recipe = turned(PATH({1, 0}, {1, 1}));
    recipe.twist = LIMIT_NUMBER;
    assert_true(mesh_triangle_count(&recipe) > LIMIT_MESH_TRIANGLES);
    const Profile profiles[] = {PATH({0, 0}, {0, 1}), SPLINE({1e9, -1e9}, {1e-9, 0}, {1e9, 1e9}),
                                SPLINE({0, 0}, {1e-30, 1e-30}), SPLINE({1, 0}, {2, 0}, {1, 0}),
                                PATH({-1, 0}, {1, 1})};
    for (size_t i = 0; i < 8 * COUNT_OF(profiles); i++) {
        recipe = turned(profiles[i / 8]);
        recipe.arc = i & 1 ? 0 : 360;
        recipe.sides = i & 2 ? 3 : 0;
        recipe.roughness = i & 4 ? LIMIT_NUMBER : 0;
        assert_true(mesh_triangle_count(&recipe) < 20000);
        assert_true(isfinite(measure(recipe).area));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_are_closed_and_have_their_volumes),
        cmocka_unit_test(discs_rings_and_domes_stand_on_the_ground_and_face_up),
        cmocka_unit_test(a_sphere_has_true_normals_and_tips_in_the_middle_of_their_columns),
        cmocka_unit_test(u_runs_counter_clockwise_over_the_arc),
        cmocka_unit_test(v_runs_by_length_and_corners_stay_sharp),
        cmocka_unit_test(a_spline_passes_through_its_points_and_closes),
        cmocka_unit_test(given_sides_are_flat),
        cmocka_unit_test(a_twisted_tube_stays_round),
        cmocka_unit_test(rise_makes_a_helicoid),
        cmocka_unit_test(ends_have_their_own_shape_and_normals),
        cmocka_unit_test(v_goes_by_the_first_profile),
        cmocka_unit_test(rocks_and_crystals_are_closed_flat_and_varied),
        cmocka_unit_test(roughness_opens_no_cracks_and_turns_the_normals),
        cmocka_unit_test(a_rough_model_moves_no_further_than_asked_and_stays_smooth),
        cmocka_unit_test(twisted_sides_agree_with_their_normals),
        cmocka_unit_test(ids_follow_only_the_keys_that_matter),
        cmocka_unit_test(extreme_recipes_are_counted_or_built_soundly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
