/* The layout of a sprite sheet, and its description in TexturePacker's "JSON (Hash)" format. */
#ifndef MOTE_APP_EXPORT_SHEET_JSON_H
#define MOTE_APP_EXPORT_SHEET_JSON_H

#include "app/export/settings.h"

/* Every cell has its own padding on all sides, so the sheet is still an even grid of tiles. */
typedef struct AtlasTile {
    int left, top, width, height;
} AtlasTile;

AtlasTile atlas_tile_of(const ExportPlan *plan, int64_t index);

/* The JSON text, for the caller to free; NULL if memory runs out. `covers` says that the effect
 * does more than add light. */
char *atlas_describe(const ExportPlan *plan, bool covers);

#endif
