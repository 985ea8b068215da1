/* A host that every release must compile and satisfy, unchanged. It drops a particle past its
 * file's floor, onto a box and then onto a level, and exits with 0 if the events say where and
 * when. */
#include <mote.h>

#include <stdlib.h>
#include <string.h>

static const char text[] = "[emitter]\nburst = 1\nlife = 9\ngravity = 0, -10, 0\ncolliders = c\n"
                           "[collider c]\ntype = plane\nposition = 0, -1, 0";

/* The level is the plane y = -20. */
static bool cast(void *user, const mote_ray *ray, mote_hit *hit) {
    (void)user;
    if (ray->from.y < -20 || ray->to.y >= -20) return false;
    hit->fraction = (ray->from.y + 20) / (ray->from.y - ray->to.y);
    hit->normal.y = 1;
    hit->tag = 8;
    return true;
}

static bool dies_at(mote_instance *instance, double time, uint64_t tag) {
    mote_event events[4];
    uint64_t lost;
    return mote_seek(instance, 0) == MOTE_OK && mote_advance(instance, 3) == MOTE_OK &&
           mote_take_events(instance, events, 4, &lost) == 2 && lost == 0 &&
           events[0].kind == MOTE_EVENT_COLLISION && events[1].kind == MOTE_EVENT_DEATH &&
           events[0].tag == tag && events[0].time > time - 0.001 && events[0].time < time + 0.001 &&
           events[0].normal.y > 0.99F && events[0].velocity.y < -9.9 * time;
}

int main(void) {
    mote_load_options loading = mote_load_defaults();
    mote_effect *effect;
    mote_instance *instance;
    mote_collider box;
    memset(&box, 0, sizeof box);
    box.type = MOTE_COLLIDER_BOX;
    box.position.y = -6;
    box.size.x = box.size.y = box.size.z = 2;
    box.tag = 7;
    loading.text = text;
    loading.text_size = sizeof text - 1;
    if (mote_effect_load("a.ini", &loading, &effect, NULL) != MOTE_OK ||
        mote_instance_create(effect, NULL, &instance) != MOTE_OK)
        return EXIT_FAILURE;
    const bool passes =
        mote_listen(instance, 0, MOTE_EVENT_COLLISION | MOTE_EVENT_DEATH) == MOTE_OK &&
        mote_set_file_colliders(instance, false) == MOTE_OK &&
        mote_set_meeting(instance, MOTE_ALL_EMITTERS, MOTE_MEET_AND_DIE) == MOTE_OK &&
        mote_set_ray_caster(instance, cast, NULL) == MOTE_OK &&
        mote_set_colliders(instance, &box, 1) == MOTE_OK && dies_at(instance, 1, 7) &&
        mote_set_colliders(instance, NULL, 0) == MOTE_OK && dies_at(instance, 2, 8);
    mote_instance_free(instance);
    mote_effect_free(effect);
    return passes ? EXIT_SUCCESS : EXIT_FAILURE;
}
