/* An index shows tools what a load saw: its files, lines, sections, keys, names and values, each
 * with its place, whether the effect has mistakes or not. It is internal, and no part of mote.h.
 *
 *     EffectIndex *index = index_create(path, &options);
 *     const IndexSection *section = index->emitters[0].section;
 *     const IndexKey *size = index_key(section, KEY_SIZE);
 *     ... size->value.numbers[0].text ...
 *     index_free(index);
 *
 * It is made by the loader's own code, in a load of its own that decodes no image, model or font
 * and builds no plan. It holds no diagnostics: those come from an ordinary load.
 *
 * Every place is a Span into a file's decoded text, which is UTF-8 with "\n" at the end of each
 * line. The span's own bytes have their comments blanked; index_written has them. A key or a
 * parameter that an override sets has a span whose source `is_override`. All lasts as long as the
 * index, and never changes. */
#ifndef MOTE_EFFECT_INDEX_INDEX_H
#define MOTE_EFFECT_INDEX_INDEX_H

#include "effect/syntax/value.h"

typedef struct IndexFile IndexFile;
typedef struct IndexSection IndexSection;

/* A value, with its literal parts. One that has a mistake has only those that come before it. */
typedef struct IndexValue {
    Span text; /* without quotes; it may go on over several lines */
    bool is_valid;
    bool has_expression; /* a parameter or arithmetic, anywhere in it */
    const NumberPart *numbers;
    const ColorPart *colors;
    const CurvePart *keys; /* of a curve, a gradient or a path */
    size_t number_count, color_count, key_count;
    CurveStyle style;
    const Curve *curve; /* what the keys come to, with their `repeat`; null unless it is valid */
} IndexValue;

typedef struct IndexKey {
    const KeyRow *row;
    const IndexSection *owner; /* the section that it is written in */
    Span name;
    IndexValue value; /* an empty one resets an inherited key */
    bool is_guessed;  /* the name is misspelt, and `row` is the likeliest key */
} IndexKey;

struct IndexSection {
    SectionKind kind;
    const char *name; /* its kind's word, if it has none */
    Span header;      /* within the brackets */
    Span name_text;   /* empty if it has no name */
    Span whole;       /* from its header's bracket to the end of its last line with a key */
    const IndexFile *file;
    const IndexSection *base;  /* what it extends, or null */
    const IndexFile *included; /* null unless it is an include that could be read */

    /* Its own keys as written, and then those that it inherits. Sections share an inherited one. */
    const IndexKey **keys;
    size_t key_count, own_count;
};

typedef struct IndexParameter {
    const char *name;
    Span name_text;
    const IndexFile *file;
    IndexValue value; /* as its own file has it, without the range */
    Span range_text;  /* from the word `in` on, or null */

    /* What it comes to, with any include's setting. These mean nothing unless `is_valid`. */
    bool is_valid, is_color;
    Quantity quantity;
    ParameterRange range;
} IndexParameter;

/* A header, or a `name = value` with the lines that it goes on in, understood or not. */
typedef struct IndexLine {
    bool is_header;
    bool is_broken;              /* it is no `name = value`, and the two are only guesses */
    Span name;                   /* of a header, all that is within its brackets */
    Span text;                   /* the value, without quotes; null for a header */
    const IndexSection *section; /* null before the first, and in one of an unknown kind */

    /* Both are null if the name is unknown or repeated. An include's `$name = value` has the
     * included file's parameter. */
    const IndexKey *key;
    const IndexParameter *parameter;
    const IndexValue *value; /* of the key, the parameter or that setting; or null */
} IndexLine;

/* An effect's file. One is listed again for each include that sets its parameters. */
struct IndexFile {
    const SourceText *source; /* has its path and its text */
    const IndexLine *lines;
    const IndexSection *sections;
    const IndexParameter *parameters;
    size_t line_count, section_count, parameter_count;
};

/* A name or a path, where it is used. At most one of the last three is set, and none if it is a
 * parameter or a section that does not exist. */
typedef struct IndexUse {
    Span text;             /* a parameter's is without its `$` and its member */
    const IndexFile *file; /* that it stands in, or that names the shader that it stands in */
    const IndexParameter *parameter;
    const IndexSection *section;
    const char *path; /* ready for a reader, or a "builtin:" path; the file may be missing */
} IndexUse;

typedef struct IndexShader {
    const SourceText *source;
    const IndexFile *file; /* that names it, and whose parameters it takes */
} IndexShader;

typedef struct IndexEmitter {
    const char *name; /* in full, as mote_effect_emitter gives it */
    const IndexSection *section;
} IndexEmitter;

/* A load that passed a limit, or could not read its main file, has empty lists. */
typedef struct EffectIndex {
    const IndexFile *files;       /* the main one first */
    const IndexEmitter *emitters; /* in the effect's order, so with its indices */
    const IndexUse *uses;         /* file by file */
    const IndexShader *shaders;   /* those that could be read, once for each file that names them */
    size_t file_count, emitter_count, use_count, shader_count;
} EffectIndex;

/* Takes what mote_effect_load does. NULL only if memory is out. */
EffectIndex *index_create(const char *path, const mote_load_options *options);

/* Null is allowed. */
void index_free(EffectIndex *index);

/* ---- recognise.c ---- */

/* Whether the main file has a section that only an effect would have. */
bool index_is_surely_effect(const EffectIndex *index);

/* False if the main file is plainly another program's. One that is past a limit may be an effect.
 */
bool index_may_be_effect(const EffectIndex *index);

/* ---- queries.c ---- */

/* A section's key, its own or inherited, or NULL. */
const IndexKey *index_key(const IndexSection *section, KeyId id);

/* The key that a section would inherit if it did not have its own, or NULL. */
const IndexKey *index_overridden_key(const IndexSection *section, KeyId id);

/* Whether a span is a part of the value of one of a section's keys, inherited or not. */
bool index_section_says(const IndexSection *section, Span text);

/* A section's name in its header, or the whole header if it has none. */
static inline Span index_section_name(const IndexSection *section) {
    return span_length(section->name_text) > 0 ? section->name_text : section->header;
}

/* Where a line's value ends, or a header's text. */
static inline const char *index_line_end(const IndexLine *line) {
    return line->is_header ? line->name.end : line->text.end;
}

/* The use that a place is in or at either end of, with a parameter's `$`; or NULL. */
const IndexUse *index_use_at(const EffectIndex *index, Span place);

/* How far into its file's decoded text a span starts, in bytes. */
static inline size_t index_offset(Span text) {
    return (size_t)(text.start - text.source->code);
}

/* The span's bytes with any comments among them. No 0 ends them. */
static inline const char *index_written(Span text) {
    return text.source->text + index_offset(text);
}

bool index_has_comment(Span text);

/* The last line that starts at or before an offset, and that line's section; or NULL. */
const IndexLine *index_line_at(const IndexFile *file, size_t offset);
const IndexSection *index_section_at(const IndexFile *file, size_t offset);

/* Finds a span, of any number of lines, in the bytes of its file as they were saved. False if they
 * do not have it. */
bool index_find_bytes(Span text, const void *bytes, size_t size, mote_byte_range *range);

#endif
