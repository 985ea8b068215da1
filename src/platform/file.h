/* Looks at files and opens them, by paths in UTF-8. Both return 0, or else an errno value. */
#ifndef MOTE_PLATFORM_FILE_H
#define MOTE_PLATFORM_FILE_H

/* Finds the `st_mode` of what is at a path, for S_ISREG and its like, without opening it. */
int platform_file_mode(const char *path, unsigned *mode);

/* Opens a file to read its bytes as they are. It never waits, and no child inherits it. */
int platform_file_open(const char *path, int *descriptor);

#endif
