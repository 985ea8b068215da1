/* What each built-in texture shows, for `mote list --textures`. */
#ifndef MOTE_APP_CLI_COMMANDS_TEXTURE_NOTES_H
#define MOTE_APP_CLI_COMMANDS_TEXTURE_NOTES_H

#include <stdbool.h>

typedef struct TextureNote {
    const char *name, *description;
    bool has_color; /* of its own; otherwise it is grey until an emitter's colour tints it */
} TextureNote;

/* The note on the built-in of this name. It is blank if there is none. */
TextureNote texture_note_find(const char *name);

#endif
