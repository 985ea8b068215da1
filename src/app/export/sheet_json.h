/* Describes a sprite sheet for game engines, in TexturePacker's "JSON (Hash)" format. */
#ifndef MOTE_APP_EXPORT_SHEET_JSON_H
#define MOTE_APP_EXPORT_SHEET_JSON_H

#include "app/export/settings.h"

/* The JSON text, for the caller to free; NULL if memory runs out. `covers` says that the effect
 * does more than add light. */
char *sheet_json_create(const ExportSettings *settings, bool covers);

#endif
