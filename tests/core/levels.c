#include "core/levels.h"

static mote_vector plus(mote_vector a, mote_vector b, float times) {
    return (mote_vector){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static mote_vector cross(mote_vector a, mote_vector b) {
    return (mote_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static float dot(mote_vector a, mote_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

void level_add_quad(TestLevel *level, mote_vector corner, mote_vector first, mote_vector second) {
    const mote_vector far = plus(plus(corner, first, 1), second, 1);
    const mote_vector halves[2][3] = {{corner, plus(corner, first, 1), far},
                                      {corner, far, plus(corner, second, 1)}};
    assert_true(level->count + 2 <= MOST_TRIANGLES);
    memcpy(level->corners[level->count], halves, sizeof halves);
    level->count += 2;
}

void level_add_floor(TestLevel *level, mote_vector centre, float width) {
    level_add_quad(level, plus(centre, (mote_vector){1, 0, 1}, -width / 2),
                   (mote_vector){0, 0, width}, (mote_vector){width, 0, 0});
}

void level_add_room(TestLevel *level, mote_vector centre, float width) {
    const mote_vector sides[] = {{width, 0, 0}, {0, width, 0}, {0, 0, width}};
    const mote_vector low = plus(centre, (mote_vector){1, 1, 1}, -width / 2);
    for (int i = 0; i < 3; i++) {
        level_add_quad(level, low, sides[(i + 1) % 3], sides[(i + 2) % 3]);
        level_add_quad(level, plus(low, sides[i], 1), sides[(i + 2) % 3], sides[(i + 1) % 3]);
    }
}

/* Triangles overlap a little, so that no ray slips between two. */
static bool meets(const mote_vector *corners, const mote_ray *ray, mote_hit *hit) {
    const mote_vector first = plus(corners[1], corners[0], -1),
                      second = plus(corners[2], corners[0], -1), normal = cross(first, second),
                      along = plus(ray->to, ray->from, -1),
                      offset = plus(ray->from, corners[0], -1);
    const float closing = -dot(along, normal), fraction = dot(offset, normal) / closing;
    if (!(closing > 0 && fraction >= 0 && fraction <= hit->fraction)) return false;
    const mote_vector point = plus(offset, along, fraction);
    const float u = dot(cross(point, second), normal) / dot(normal, normal),
                v = dot(cross(first, point), normal) / dot(normal, normal);
    if (u < -1e-5F || v < -1e-5F || u + v > 1 + 1e-5F) return false;
    hit->fraction = fraction;
    hit->normal = normal;
    return true;
}

static bool cast(void *user, const mote_ray *ray, mote_hit *hit) {
    TestLevel *level = user;
    level->rays++;
    level->stray_rays += !pthread_equal(pthread_self(), level->owner);
    hit->fraction = 1;
    hit->response = level->response;
    for (size_t i = 0; i < level->count; i++) {
        if (meets(level->corners[i], ray, hit)) hit->tag = i / 2 + 1;
    }
    return hit->tag != 0;
}

void level_enter(TestLevel *level, mote_instance *instance) {
    level->owner = pthread_self();
    assert_ok(mote_set_file_colliders(instance, false));
    assert_ok(mote_set_ray_caster(instance, cast, level));
}
