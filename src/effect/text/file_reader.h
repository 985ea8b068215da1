/* What the loader needs to know of the file system's reader beyond mote.h. */
#ifndef MOTE_EFFECT_TEXT_FILE_READER_H
#define MOTE_EFFECT_TEXT_FILE_READER_H

/* The very causes that it returns, so that they can be told apart by address. */
extern const char file_reader_no_memory[];
extern const char file_reader_too_large[];

#endif
