/* Playing effects in tests. What these return lasts until the program ends, and any failure fails
 * the test. Effects are given as printf formats. */
#ifndef MOTE_TESTS_PLAYBACK_H
#define MOTE_TESTS_PLAYBACK_H

#include "core/scratch.h"
#include "mote.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define PRINTF_LIKE(text) __attribute__((format(printf, text, (text) + 1)))
#define EACH(item, list) for (size_t item = 0; (item) < sizeof(list) / sizeof *(list); (item)++)

const mote_effect *effect_of(const char *format, ...) PRINTF_LIKE(1);

/* The same, for a host that draws surfaces. Any .glsl file is a shader that changes nothing. */
mote_load_options surface_load_options(void);
const mote_effect *surface_effect_of(const char *format, ...) PRINTF_LIKE(1);

/* `options` may be null. */
mote_instance *instance_of(const mote_effect *effect, const mote_instance_options *options);

#define play(...) instance_of(effect_of(__VA_ARGS__), NULL)
#define play_surfaces(...) instance_of(surface_effect_of(__VA_ARGS__), NULL)

typedef struct Crowd {
    size_t count;
    mote_particle *at;
} Crowd;

/* The live particles of one emitter or MOTE_ALL_EMITTERS, now or after a seek. */
Crowd crowd_now(const mote_instance *instance, size_t emitter);
Crowd crowd_at(mote_instance *instance, double time, size_t emitter);

/* The one particle that is alive after a seek. */
mote_particle only_particle(mote_instance *instance, double time);

size_t count_at(mote_instance *instance, double time, size_t emitter);

/* In steps of a sixtieth of a second. */
void advance_by(mote_instance *instance, double seconds);

/* The first batch, seen from the front. */
const mote_batch *batches_at(mote_instance *instance, double time);

/* A value of a batch's material, which must have it, for a sprite, a mesh or a ribbon's corner. */
float batch_value(const mote_batch *batch, mote_value value, size_t entry);

double length_of(mote_vector v);
double distance_between(mote_vector a, mote_vector b);

void check_near(double found, double expected, double tolerance, const char *text, const char *file,
                int line);

#define assert_near(found, expected, tolerance)                                                    \
    check_near(found, expected, tolerance, #found, __FILE__, __LINE__)

#define assert_vector(found, expected_x, expected_y, expected_z, tolerance)                        \
    do {                                                                                           \
        const mote_vector checked = (found);                                                       \
        assert_near(checked.x, expected_x, tolerance);                                             \
        assert_near(checked.y, expected_y, tolerance);                                             \
        assert_near(checked.z, expected_z, tolerance);                                             \
    } while (0)

#define assert_ok(call) assert_int_equal(call, MOTE_OK)

#endif
