/* One effect file, as sections of keys, with every name tied to what it names. A document holds
 * what no parameter can change; its values stay text until resolve.c works them out. */
#ifndef MOTE_EFFECT_DOCUMENT_H
#define MOTE_EFFECT_DOCUMENT_H

#include "effect/value.h"

/* A key and its value. The emitters that inherit it share it. */
typedef struct key_entry {
    const key_row *key;
    span name, text; /* an empty text resets the key */
    struct key_entry *next;
    const struct section *owner;
    size_t index;    /* among the document's entries */
    bool is_broken;  /* its mistake is reported, and nothing should be concluded from it */
    bool is_guessed; /* it stands for a line that was probably meant to be this key */

    /* What the text names, by the key's kind. */
    struct section *target;
    index_list list;             /* positions among the document's forces or colliders */
    const mote_texture *texture; /* null for none */
    uint32_t layer;
    bool connects; /* it is `connect = yes` */
} key_entry;

typedef struct section {
    section_kind kind;
    const char *name;
    span header; /* within its brackets */
    struct section *next;
    key_entry *own; /* a list */

    /* Its own entries and those that it inherits, less those that are reset. */
    key_entry **entries;
    size_t entry_count;

    uint32_t position;      /* among the document's sections of its kind */
    uint32_t first_emitter; /* emitters before it in the document, with includes expanded */
    struct section *base, *parent;
    const struct document *included;
    const mote_texture *texture, *trail_texture;
    const struct section *listed_by; /* to catch a name twice in one list */
    bool is_used, is_respawned;
    bool is_incomplete; /* what it extends is unknown, so any key may be missing */
} section;

/* What a document comes to with its includes expanded. */
typedef struct document_totals {
    size_t bytes, emitters, forces, colliders, includes;
    size_t depth; /* of the includes within it */
} document_totals;

typedef struct document {
    source_text source;
    const char *normal_path;
    size_t index; /* among the definition's */
    section *sections, *last_section;
    section *singles[SECTION_PARAMS + 1]; /* [effect], [camera] and [params], or null */
    uint32_t counts[SECTION_KINDS];
    size_t entry_count;
    name_table section_names;

    array parameters; /* of parameter_line *, in file order */
    name_table parameter_names;
    parameter_line **parameter_order; /* each after those that it uses */

    document_totals totals;
    bool may_lack_sections; /* some line or include could not be read */
} document;

/* The state of one load, shared by all its documents. */
typedef struct load_state {
    arena *memory; /* the definition's */
    load_notes notes;
    size_t section_counts[SECTION_KINDS];
    name_table layers;
    array textures; /* of mote_texture * */
    name_table texture_paths;
    bool is_past_limit; /* reading has stopped, and what was read is not worth checking */
} load_state;

/* "--set emitter.key=value", less the includes that the path has already led through. */
typedef struct key_override {
    span path, text;
} key_override;

/* ---- document.c ---- */

/* Reads the sections and keys of the document's source. */
void document_read(load_state *load, document *file);

/* Each is NULL if it is out of memory, or has reported why not. */
section *document_add_section(load_state *load, document *file, section_kind kind, span header,
                              span name);
key_entry *document_add_entry(load_state *load, document *file, section *owner, const key_row *key);

/* Reports a key that the section does not have, and returns the one that may be meant. */
const key_row *document_reject_key(load_state *load, const section *owner, span name);

/* Reports a bad name, of a parameter or else of a section or layer. */
bool document_check_name(load_state *load, span name, bool is_parameter);

/* An entry of the section's own; and, once it is linked, one that it has by any means. */
key_entry *section_own_entry(const section *owner, const key_row *key);
key_entry *section_entry(const section *owner, const char *name);

/* The name, nearest to `typed`, of a section whose kind's bit is in `kinds`; or NULL. */
const char *document_nearest_section(const load_state *load, const document *file, span typed,
                                     unsigned kinds);

/* ---- parameter_lines.c ---- */

void document_add_parameter(load_state *load, document *file, span name, span text, bool is_broken);
void document_order_parameters(load_state *load, document *file);

/* ---- overrides.c ---- */

/* Reads the host's text. False if it is out of memory, or has reported a mistake. */
bool key_override_read(load_state *load, const char *text, size_t order, key_override *override);

/* Applies an override, unless it is for the inside of an include. */
void key_override_apply(load_state *load, document *file, key_override override);

/* The include whose inside the override is for, or NULL. It then drops that name from the path. */
const section *key_override_descend(const document *file, key_override *override);

/* ---- links.c ---- */

/* Ties names to sections, and gives each section its `entries`. */
void document_link(load_state *load, document *file);

/* ---- texture_list.c ---- */

/* Checks every texture's name, and lists and hands out those that emitters use. */
void document_find_textures(load_state *load, document *file);

#endif
