/* A fix is a hint as data: a change to the text that an editor can make for its user. */
#ifndef MOTE_EFFECT_TEXT_FIX_H
#define MOTE_EFFECT_TEXT_FIX_H

#include <stddef.h>

typedef enum FixKind {
    FIX_REPLACE,      /* the place, which may be empty, gives way to the text, which may be too */
    FIX_REMOVE_KEY,   /* the `name = value` at the place goes, with all its lines */
    FIX_SET_KEY,      /* the section of the place gets this `name = value`, in place of any */
    FIX_ADD_SECTION,  /* the text is a section for the file of the place */
    FIX_ADD_PARAMETER /* the text is a `name = value` for that file's [params] */
} FixKind;

/* Its place is in the decoded text of its diagnostic's file, in bytes. */
typedef struct Fix {
    FixKind kind;
    size_t offset, size;
    const char *text;
    struct Fix *next; /* another way to mend the same mistake, which is less likely */
} Fix;

#endif
