/* A document is one effect file, as sections of keys, with every name tied to what it names. It
 * holds what no parameter can change; its values stay text until resolve.c works them out.
 * A document lives in the load's arena, and mistakes go to the load's log. */
#ifndef MOTE_EFFECT_DOCUMENT_DOCUMENT_H
#define MOTE_EFFECT_DOCUMENT_DOCUMENT_H

#include "effect/syntax/value.h"
#include "effect/text/files.h"

/* A key and its value. The emitters that inherit it share it. */
typedef struct KeyEntry {
    const KeyRow *key;
    Span name, text; /* an empty text resets the key */
    struct KeyEntry *next;
    const struct Section *owner;
    size_t index;    /* among the document's entries */
    bool is_broken;  /* its mistake is reported, and nothing should be concluded from it */
    bool is_guessed; /* it stands for a line that was probably meant to be this key */

    /* What the text names, by the key's kind. */
    struct Section *target;
    IndexList list;              /* indices among the document's forces or colliders */
    FoundFile texture_file;      /* its path is null for none */
    const mote_texture *texture; /* null too until an emitter uses it */
    uint32_t layer;
    bool connects; /* it is `connect = yes` */
} KeyEntry;

typedef struct Section {
    SectionKind kind;
    const char *name;
    Span header; /* within its brackets */
    struct Section *next;
    KeyEntry *own; /* the first of the entries that are written in it */

    /* Its own entries and those that it inherits, less those that are reset. */
    KeyEntry **entries;
    size_t entry_count;

    uint32_t index;                /* among the document's sections of its kind */
    uint32_t first_emitter;        /* emitters before it in the document, with includes expanded */
    struct Section *base, *parent; /* what its `extends` and `parent` name */
    const struct Document *included;
    const mote_texture *texture, *trail_texture;
    const struct Section *listed_by; /* to catch a name twice in one list */
    bool is_used, is_respawned;
    bool is_incomplete; /* what it extends is unknown, so any key may be missing */
} Section;

/* What a document comes to with its includes expanded. */
typedef struct DocumentTotals {
    size_t bytes, emitters, forces, colliders, includes;
    size_t depth; /* of the includes within it */
} DocumentTotals;

typedef struct Document {
    SourceText source;
    size_t index; /* among the definition's */
    Section *sections, *last_section;
    Section *singles[SECTION_PARAMS + 1]; /* [effect], [camera] and [params], or null */
    uint32_t counts[SECTION_KINDS];
    size_t entry_count;
    NameTable section_names;

    Array parameters; /* of ParameterLine *, in file order */
    NameTable parameter_names;
    ParameterLine **parameter_order; /* each after those that it uses */

    DocumentTotals totals;
    bool may_lack_sections; /* some line or include could not be read */
} Document;

/* A document's sections as the model wants them, but for the fields that name something, which
 * expand.c fills in. Arrays go by the sections' `index`. */
typedef struct DocumentValues {
    ParameterValue *parameters;
    KeyValue *entries; /* by index */
    EffectFields effect;
    CameraFields camera;
    ModelEmitter *emitters;
    ModelForce *forces;
    ModelCollider *colliders;
    ModelScope *includes;
} DocumentValues;

/* The state of one load, shared by all its documents. */
typedef struct LoadState {
    Arena *memory; /* the definition's */
    LoadLog log;
    FileSearch files;
    Array documents; /* of Document *; the main file's is first, unless it could not be read */
    Array paths;     /* of const char *: every file tried, the main one first */
    size_t section_counts[SECTION_KINDS];
    NameTable layers;
    Array textures; /* of mote_texture * */
    NameTable texture_paths;
    bool is_past_limit; /* reading has stopped, and what was read is not worth checking */
} LoadState;

/* "--set emitter.key=value", less the includes that the path has already led through. */
typedef struct KeyOverride {
    Span path, text;
} KeyOverride;

/* ---- document.c ---- */

/* Reads the sections and keys of the document's source. */
void document_read(LoadState *load, Document *document);

/* NULL if memory is out or a limit has been reported. */
Section *document_add_section(LoadState *load, Document *document, SectionKind kind, Span header,
                              Span name);

/* Adds the section's own entry for a key, or replaces it. NULL if memory is out. */
KeyEntry *document_set_entry(LoadState *load, Document *document, Section *section,
                             const KeyRow *key, Span name, Span text);

/* Reports a key that the section does not have, and returns the one that may be meant. */
const KeyRow *document_reject_key(LoadState *load, const Section *section, Span name);

/* Reports a bad name, of a parameter or else of a section or layer. */
bool document_check_name(LoadState *load, Span name, bool is_parameter);

/* A key's entry, or NULL. section_entry finds inherited ones too, once the document is linked, and
 * allows a null section. */
KeyEntry *section_own_entry(const Section *section, KeyId id);
KeyEntry *section_entry(const Section *section, KeyId id);

/* The name, nearest to `typed`, of a section whose kind's bit is in `kinds`; or NULL. */
const char *document_nearest_section(const LoadState *load, const Document *document, Span typed,
                                     unsigned kinds);

/* ---- parameter_order.c ---- */

/* Fills in `parameter_order`. */
void document_order_parameters(LoadState *load, Document *document);

/* ---- overrides.c ---- */

/* Reads the host's text. False if it is out of memory, or has reported a mistake. */
bool override_read(LoadState *load, const char *text, size_t order, KeyOverride *override);

/* Applies an override, unless it is for the inside of an include. */
void override_apply(LoadState *load, Document *document, KeyOverride override);

/* The include whose inside the override is for, or NULL. It then drops that name from the path. */
const Section *override_descend(const Document *document, KeyOverride *override);

/* ---- links.c ---- */

/* Ties names to sections, and gives each section its `entries`. */
void document_link(LoadState *load, Document *document);

/* ---- textures.c ---- */

/* Checks every texture's name, and lists and hands out those that emitters use. */
void document_find_textures(LoadState *load, Document *document);

/* ---- file_tree.c ---- */

/* Reads an effect's file and those that it includes into the load's `documents`. */
void file_tree_read(LoadState *load, const char *path, const mote_load_options *options);

#endif
