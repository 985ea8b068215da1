/* Gives a vertex shader a chunk of entries to read, through shaders/records.glsl: either packed
 * records, or the streams of one batch just as they are. */
#ifndef MOTE_RENDER_SPRITES_RECORDS_H
#define MOTE_RENDER_SPRITES_RECORDS_H

#include "render/driver/data_texture.h"
#include "render/sprites/pack.h"

/* A chunk stays in the cache, and its records fit the smallest texture that OpenGL allows. */
enum { RECORDS_MOST_BYTES = 1 << 20, STREAM_MOST_VALUES = 1 << 15, STREAM_COUNT = 17 };

enum { UNIT_IMAGE, UNIT_RECORDS }; /* texture units */

typedef struct Records {
    DataTexture packed, streams;
} Records;

void records_create(Records *records);
void records_free(Records *records);

/* Where uploaded streams lie, in words: the start of the first, and how far on each next one is. */
typedef struct StreamPlaces {
    GLint first, stride;
} StreamPlaces;

/* These replace the chunk and bind it. Earlier draws still read the old one. The first takes whole
 * texels. The second takes fewer than STREAM_MOST_VALUES sprites or segments of a strip, and needs
 * `streams.is_usable`. */
void records_upload(Records *records, const void *bytes, size_t size);
StreamPlaces records_upload_streams(Records *records, const Entries *entries);

/* Binds the chunk to UNIT_RECORDS, and leaves UNIT_IMAGE active. */
void records_bind(const Records *records, bool are_streams);

/* Sets all the uniforms of records.glsl in the current program. */
void records_set_uniforms(GLuint program, const DrawPass *pass);

#endif
