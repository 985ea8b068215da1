/* Gives a vertex shader a chunk of records to read, through shaders/records.glsl. */
#ifndef MOTE_RENDER_SPRITES_RECORDS_H
#define MOTE_RENDER_SPRITES_RECORDS_H

#include "render/driver/gl.h"
#include "render/sprites/pack.h"

/* A chunk stays in the cache, and fits the smallest texture that OpenGL allows. */
enum { RECORDS_MOST_BYTES = 512 * 1024 };

enum { UNIT_IMAGE, UNIT_RECORDS }; /* texture units */

typedef struct Records {
    GLuint texture;
    GLuint buffer; /* which holds the texture's texels; 0 on ES, where the texture is 2D */
} Records;

void records_create(Records *records);
void records_free(Records *records);

/* Replaces the chunk with whole texels, and binds it. Earlier draws still read the old one. */
void records_upload(const Records *records, const void *bytes, size_t size);

/* Binds the chunk to UNIT_RECORDS, and leaves UNIT_IMAGE active. */
void records_bind(const Records *records);

/* Sets all the uniforms of records.glsl in the current program. */
void records_set_uniforms(GLuint program, const DrawPass *pass);

#endif
