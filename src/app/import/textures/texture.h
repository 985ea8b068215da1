/* Loads or composes an emitter's texture, adds it to the result, and names it in the text. An image
 * that cannot be read is a warning, and the built-in dot stands in. */
#ifndef MOTE_APP_IMPORT_TEXTURES_TEXTURE_H
#define MOTE_APP_IMPORT_TEXTURES_TEXTURE_H

#include "app/import/common/job.h"

typedef struct TextureRequest {
    const char *const *names; /* as the source spells them; several make a flipbook */
    size_t count;
    const char *data; /* an embedded image, or "" */
    bool data_first;  /* the embedded image wins over the named file */
    size_t line;

    bool shared_scale; /* a flipbook's images keep their relative sizes, not one width */
    bool free_height;  /* the sprite's height does not follow its width */
    bool opaque;       /* the colours hold their alpha already, so drop the channel */
} TextureRequest;

typedef struct TextureInfo {
    bool found; /* if not, the dot stands in */
    size_t cells;
    double width_scale, height_scale; /* from the source's sprite to one that shows a whole cell */
    double aspect;                    /* of such a sprite, unless its height is free */
    double brightness;                /* 0 to 1 */
} TextureInfo;

/* Writes `texture` and, for a flipbook, `sheet`. */
TextureInfo texture_write(ImportJob *job, const TextureRequest *request);

/* Notes how an emitter of this blend and peak brightness would show on a black background. */
void texture_note_light(ImportJob *job, mote_blend blend, double brightness);

#endif
