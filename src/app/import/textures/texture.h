/* An emitter's texture: found, unwrapped or composed, added to the result, and named in the text.
 * Whatever cannot be had is a warning, and the built-in dot stands in. */
#ifndef MOTE_APP_IMPORT_TEXTURES_TEXTURE_H
#define MOTE_APP_IMPORT_TEXTURES_TEXTURE_H

#include "app/import/common/job.h"

typedef struct TextureRequest {
    const char *const *names; /* as the source spells them; several make a flipbook */
    size_t count;
    const char *data; /* an embedded image, or "" */
    bool data_first;  /* prefer that to the named file */
    size_t line;

    bool one_scale; /* a flipbook's images keep their relative sizes, not one width */
    bool stretched; /* the sprite's height does not follow its width */
    bool opaque;    /* the colours hold their alpha already, so drop the channel */
} TextureRequest;

typedef struct TextureFacts {
    bool found; /* if not, the dot stands in */
    size_t cells;
    double widen, heighten; /* from the source's sprite to one that shows a whole cell */
    double aspect;          /* of such a sprite, unless it is stretched */
    double brightness;      /* 0 to 1 */
} TextureFacts;

/* Writes `texture` and, for a flipbook, `sheet`. */
TextureFacts texture_write(ImportJob *job, const TextureRequest *request);

/* Notes how an emitter of this blend and peak brightness would show on a black background. */
void texture_note_light(ImportJob *job, mote_blend blend, double brightness);

#endif
