/* One flag of a command: its table row, and the strict reading of its value. */
#ifndef MOTE_APP_CLI_ARGUMENTS_FLAG_H
#define MOTE_APP_CLI_ARGUMENTS_FLAG_H

#include "app/cli/print/say.h"
#include "base/limits.h"

typedef enum FlagKind {
    FLAG_SWITCH, /* takes no value */
    FLAG_TEXT,
    FLAG_PAIR,    /* text of the form NAME=VALUE */
    FLAG_PATH,    /* text that the shell completes as a file name */
    FLAG_NUMBER,  /* decimal, from `low` to `high` */
    FLAG_WHOLE,   /* digits, from `low` to `high`; a `high` of 0 means any of 64 bits */
    FLAG_SIZE,    /* two whole numbers as in 640x480, each from `low` to `high` */
    FLAG_COLOR,   /* one colour of the effect language */
    FLAG_BUILTIN, /* the name of a built-in effect */
    FLAG_WORD     /* only one of `words` */
} FlagKind;

enum { FLAG_MOST_WORDS = 8 };

typedef struct Flag {
    const char *name; /* "--time" */
    char letter;      /* 'o' for -o; 0 if it has none */
    FlagKind kind;
    const char *value_name; /* "SECONDS"; null for a switch */
    double low, high;
    bool above_low;                     /* `low` itself is refused */
    const char *words[FLAG_MOST_WORDS]; /* taken by any kind instead of a value: "transparent" */
    bool repeats;                       /* may be given many times */
    const char *fallback; /* the default, read as if typed, and shown in help; or null */
    const char *help;     /* a phrase in lower case, with no full stop */
} Flag;

/* The fields of a flag that takes a time, the size of a picture, or a count from 1. */
#define TAKES_SECONDS .kind = FLAG_NUMBER, .value_name = "SECONDS", .high = LIMIT_NUMBER
#define TAKES_PIXELS .kind = FLAG_SIZE, .value_name = "WxH", .low = 1, .high = LIMIT_IMAGE_SIDE
#define TAKES_COUNT(most) .kind = FLAG_WHOLE, .value_name = "N", .low = 1, .high = (most)

/* What a flag was set to, or else its fallback; zero if it has neither. */
typedef struct FlagValue {
    bool given;
    const char *text; /* as typed */
    bool is_word;     /* the text is the flag's words[word] */
    size_t word;
    double number;  /* FLAG_NUMBER */
    uint64_t whole; /* FLAG_WHOLE */
    int width, height;
    mote_color color;
    const char **texts; /* of a flag that repeats: every value, in order */
    size_t count;
} FlagValue;

/* Reads `text` into the value, or says what the flag takes and gives EXIT_BAD_USAGE. */
ExitStatus flag_read(const Flag *flag, const char *text, FlagValue *value);

/* The parsers behind flag_read. Each takes the whole text or nothing: no spaces, no hexadecimal,
 * no NaN or infinity, and always a decimal point. */
bool flag_parse_number(const char *text, double *number);
bool flag_parse_whole(const char *text, uint64_t *whole);
bool flag_parse_size(const char *text, uint64_t *width, uint64_t *height);
bool flag_parse_color(const char *text, mote_color *color);

#endif
