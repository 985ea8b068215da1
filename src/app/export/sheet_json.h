/* Describes a sprite sheet for game engines, in TexturePacker's "JSON (Hash)" format. */
#ifndef MOTE_APP_EXPORT_SHEET_JSON_H
#define MOTE_APP_EXPORT_SHEET_JSON_H

#include "app/export/settings.h"

/* The JSON text, for the caller to free; NULL if memory runs out. `covers` says that the effect
 * does more than add light. */
char *sheet_json_create(const ExportSettings *settings, bool covers);

/* Where the JSON file of the sheet called `name` goes. */
void sheet_json_path(const FileName *name, char path[FILE_PATH_BYTES]);

/* Whether this file is the JSON of a sheet that mote made, even if it has been reformatted. */
bool sheet_json_is_at(const char *path);

#endif
