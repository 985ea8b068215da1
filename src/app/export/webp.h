/* Mends what ffmpeg cannot be told to write in an animated WebP file. */
#ifndef MOTE_APP_EXPORT_WEBP_H
#define MOTE_APP_EXPORT_WEBP_H

/* Marks each frame as replacing the one before, rather than being laid over it. Returns 0, or else
 * an errno value. */
int webp_unblend_frames(const char *path);

#endif
