#include "render/sprites/entries.h"

/* Whether an edge lies along one axis of the screen, and so keeps its depth. */
static bool is_along(const DrawPass *pass, mote_vector edge, int axis) {
    const float slack = 1e-4F;
    for (int row = 0; row < 4; row++) {
        vec3 along = {pass->world_to_clip[0][row], pass->world_to_clip[1][row],
                      pass->world_to_clip[2][row]};
        const float change = glm_vec3_dot(along, (vec3){edge.x, edge.y, edge.z});
        if (row != axis && change * change > slack * slack * glm_vec3_norm2(along)) return false;
    }
    return true;
}

RecordKind entries_kind(const mote_batch *batch, const DrawPass *pass) {
    if (entries_are_segments(batch)) return RECORD_RIBBON;
    if (batch->material) return batch->mesh ? RECORD_MESH : RECORD_ORIENTED;
    return batch->size && is_along(pass, batch->view_right, 0) && is_along(pass, batch->view_up, 1)
               ? RECORD_SQUARE
               : RECORD_ORIENTED;
}

static mote_vector mix(mote_vector from, mote_vector to, float share) {
    return (mote_vector){glm_lerp(from.x, to.x, share), glm_lerp(from.y, to.y, share),
                         glm_lerp(from.z, to.z, share)};
}

mote_color entry_color(const mote_batch *batch, size_t i) {
    const uint32_t packed = batch->color[i];
    const float alpha = batch->alpha ? batch->alpha[i] : (float)(packed >> 24) / 255;
    if (batch->rgb[0])
        return (mote_color){batch->rgb[0][i], batch->rgb[1][i], batch->rgb[2][i], alpha};
    return (mote_color){(float)(packed & 255) / 255, (float)(packed >> 8 & 255) / 255,
                        (float)(packed >> 16 & 255) / 255, alpha};
}

const mote_vertex *entry_corners(const mote_batch *batch, size_t i, mote_vertex room[4]) {
    if (batch->corners) return &batch->corners[4 * i];
    for (size_t point = i, k = 0; k < 4; point++, k += 2) {
        const mote_vector at = entry_centre(batch, point),
                          half = entry_scaled(entry_vector(batch->right, point), 0.5F);
        room[k] = room[k + 1] = (mote_vertex){{at.x - half.x, at.y - half.y, at.z - half.z},
                                              0,
                                              fabsf(batch->along[point]),
                                              entry_color(batch, point),
                                              batch->intensity ? batch->intensity[point] : 1};
        room[k + 1].position = (mote_vector){at.x + half.x, at.y + half.y, at.z + half.z};
        room[k + 1].u = 1;
    }
    return room;
}

mote_vector entry_middle(const mote_batch *batch, size_t i) {
    if (!batch->corners) return entry_centre(batch, i);
    return mix(batch->corners[4 * i].position, batch->corners[4 * i + 3].position, 0.5F);
}

static ClipBox segment_box(const mote_vertex corners[4], const Screen *screen) {
    ClipBox box = {.centre =
                       screen_point(screen, mix(corners[0].position, corners[3].position, 0.5F))};
    for (int k = 0; k < 4; k++) {
        const Clip corner = screen_point(screen, corners[k].position);
        box.reach = (Clip){glm_max(fabsf(corner.x - box.centre.x), box.reach.x),
                           glm_max(fabsf(corner.y - box.centre.y), box.reach.y),
                           glm_max(fabsf(corner.w - box.centre.w), box.reach.w)};
    }
    return box;
}

static ClipBox mesh_box(const mote_batch *batch, size_t i, const Screen *screen) {
    const mote_mesh *mesh = batch->mesh;
    const float low[3] = {mesh->low.x, mesh->low.y, mesh->low.z};
    const float high[3] = {mesh->high.x, mesh->high.y, mesh->high.z};
    const mote_vector axes[3] = {entry_right(batch, i), entry_up(batch, i),
                                 entry_vector(batch->front, i)};
    ClipBox box = {.centre = screen_point(screen, entry_centre(batch, i))};
    for (int k = 0; k < 3; k++) {
        const Clip middle = screen_direction(screen, entry_scaled(axes[k], (low[k] + high[k]) / 2));
        box.centre =
            (Clip){box.centre.x + middle.x, box.centre.y + middle.y, box.centre.w + middle.w};
        screen_extend(screen, &box, axes[k], (high[k] - low[k]) / 2);
    }
    return box;
}

ClipBox entry_box(const mote_batch *batch, size_t i, const Screen *screen) {
    mote_vertex room[4];
    if (entries_are_segments(batch)) return segment_box(entry_corners(batch, i, room), screen);
    if (batch->mesh) return mesh_box(batch, i, screen);
    ClipBox box = {.centre = screen_point(screen, entry_centre(batch, i))};
    screen_extend(screen, &box, entry_right(batch, i), 0.5F);
    screen_extend(screen, &box, entry_up(batch, i), 0.5F);
    return box;
}

bool entry_is_mirrored(const mote_batch *batch, size_t i, const DrawPass *pass) {
    mat3 axes, view;
    for (int k = 0; k < 3; k++) {
        axes[0][k] = batch->right[k][i];
        axes[1][k] = batch->up[k][i];
        axes[2][k] = batch->front[k][i];
        glm_vec3_copy((float *)pass->view[k], view[k]);
    }
    const vec4 *lens = pass->projection;
    const bool flips = lens[0][0] * lens[1][1] < lens[0][1] * lens[1][0];
    return (glm_mat3_det(axes) * glm_mat3_det(view) < 0) != flips;
}
