#include "generate/meshes/mesh.h"

#include "base/random.h"
#include "generate/meshes/cube.h"
#include "generate/meshes/lathe.h"
#include "generate/meshes/roughness.h"
#include "generate/meshes/stone.h"

#define COUNT_CEILING 1e9 /* far past every limit, and within 32 bits */

static bool is_stone(MeshShape shape) {
    return shape == MESH_ROCK || shape == MESH_CRYSTAL;
}

bool mesh_is_turned(MeshShape shape) {
    return shape != MESH_CUBE && shape != MESH_MODEL && !is_stone(shape);
}

static uint64_t hash_profile(uint64_t hash, const Profile *profile) {
    hash = hash_combine(hash, 2 * (uint64_t)profile->count + profile->is_smooth);
    for (uint32_t i = 0; i < profile->count; i++)
        hash = hash_number(hash_number(hash, profile->points[i].radius), profile->points[i].y);
    return hash;
}

uint64_t mesh_id(const MeshRecipe *recipe) {
    uint64_t hash = hash_number(hash_combine(0, recipe->shape), recipe->roughness);
    if (recipe->roughness > 0 || is_stone(recipe->shape)) hash = hash_combine(hash, recipe->seed);
    if (recipe->shape == MESH_MODEL) hash = hash_combine(hash, recipe->model_id);
    if (recipe->shape == MESH_PROFILE)
        hash = hash_profile(hash_profile(hash, &recipe->profile), &recipe->profile_end);
    if (!mesh_is_turned(recipe->shape)) return hash;
    const double keys[] = {recipe->arc, recipe->arc_start, recipe->twist, recipe->rise};
    for (size_t i = 0; i < COUNT_OF(keys); i++) hash = hash_number(hash, keys[i]);
    return hash_combine(hash, recipe->sides);
}

static MeshSize generated_size(const MeshRecipe *recipe) {
    if (mesh_is_turned(recipe->shape)) return lathe_size(recipe);
    return is_stone(recipe->shape) ? stone_size(recipe) : cube_size(recipe);
}

size_t mesh_triangle_count(const MeshRecipe *recipe) {
    if (recipe->shape == MESH_MODEL) return recipe->model.triangle_count;
    return (size_t)smaller(generated_size(recipe).triangles, COUNT_CEILING);
}

static bool generate(const MeshRecipe *recipe, Arena *memory, mote_mesh *mesh) {
    const MeshSize size = generated_size(recipe);
    if (larger(size.vertices, size.triangles) >= COUNT_CEILING) return false;
    const size_t count = (size_t)size.vertices;
    const bool has_ends = recipe->shape == MESH_PROFILE && recipe->profile_end.count > 0;
    MeshDraft draft = {
        .vertices = arena_allocate(memory, count, sizeof *draft.vertices),
        .ends = has_ends ? arena_allocate(memory, count, sizeof *draft.ends) : NULL,
        .indices = arena_allocate(memory, (size_t)size.triangles, 3 * sizeof *draft.indices)};
    if (!draft.vertices || !draft.indices || (has_ends && !draft.ends)) return false;

    if (mesh_is_turned(recipe->shape))
        lathe_turn(recipe, &draft);
    else if (is_stone(recipe->shape))
        stone_cut(recipe, &draft);
    else
        cube_make(recipe, &draft);
    mesh->geometry =
        (mote_geometry){draft.vertices, draft.indices, draft.vertex_count, draft.triangle_count};
    mesh->ends = draft.ends;
    return true;
}

static bool make_rough(const MeshRecipe *recipe, Arena *memory, mote_mesh *mesh) {
    mote_geometry at_end = mesh->geometry;
    at_end.vertices = mesh->ends;
    mesh->geometry.vertices = roughen(&mesh->geometry, recipe->roughness, recipe->seed, memory);
    if (at_end.vertices) mesh->ends = roughen(&at_end, recipe->roughness, recipe->seed, memory);
    return mesh->geometry.vertices && (mesh->ends || !at_end.vertices);
}

bool mesh_build(const MeshRecipe *recipe, Arena *memory, mote_mesh *mesh) {
    *mesh = (mote_mesh){.id = mesh_id(recipe), .geometry = recipe->model};
    if (recipe->shape != MESH_MODEL && !generate(recipe, memory, mesh)) return false;
    const size_t count = mesh->geometry.vertex_count;
    if (count == 0) return true;
    if (recipe->roughness > 0 && !make_rough(recipe, memory, mesh)) return false;

    MeshBox box = mesh_box_with_vertices(MESH_BOX_EMPTY, mesh->geometry.vertices, count);
    if (mesh->ends) box = mesh_box_with_vertices(box, mesh->ends, count);
    mesh->low = vector_public(box.low);
    mesh->high = vector_public(box.high);
    return true;
}
