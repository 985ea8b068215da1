/* The name of an export, which picks its format and may hold a frame number. */
#ifndef MOTE_APP_EXPORT_FILE_NAME_H
#define MOTE_APP_EXPORT_FILE_NAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum ExportFormat {
    EXPORT_PNG,
    EXPORT_GIF,
    EXPORT_APNG,
    EXPORT_WEBP,
    EXPORT_MP4,
    EXPORT_WEBM,
    EXPORT_RAW
} ExportFormat;

enum { FILE_NAME_BYTES = 4096 };

typedef struct FileName {
    ExportFormat format;
    char text[FILE_NAME_BYTES]; /* without the frame number, and with each %% made % */
    bool is_numbered;
    size_t number_at;
    int digits; /* the number is filled with zeros to this many */
} FileName;

/* Reads "-", or a name with a known extension and at most one %d or %04d. Returns NULL, or else
 * what is wrong with it. */
const char *file_name_parse(FileName *name, const char *typed);

enum { FILE_PATH_BYTES = FILE_NAME_BYTES + 32 };

/* The path of the file that holds a frame. */
void file_name_path(const FileName *name, int64_t number, char path[FILE_PATH_BYTES]);

#endif
