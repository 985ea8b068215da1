/* A document is one effect file, as sections of keys, with every name tied to what it names. It
 * holds what no parameter can change; its values stay text until resolve.c works them out.
 * A document lives in the load's arena, and mistakes go to the load's log. */
#ifndef MOTE_EFFECT_DOCUMENT_DOCUMENT_H
#define MOTE_EFFECT_DOCUMENT_DOCUMENT_H

#include "effect/syntax/value.h"
#include "effect/text/files.h"

/* A model file, as the host's decoder gave it, checked and copied. */
typedef struct ModelFile {
    const char *fault; /* why it cannot be used, or null */
    mote_geometry geometry;
    uint64_t id;
} ModelFile;

/* The same for an image that births depend on. */
typedef struct ImageFile {
    const char *fault;
    mote_image image;
} ImageFile;

/* A $name of a shader, and the uniform that stands for it. */
typedef struct ShaderParameter {
    Span name; /* where it is first used, without its `$` */
    const char *uniform;
} ShaderParameter;

typedef struct ShaderFile {
    const char *fault; /* why it cannot be read, or null */
    SourceText source;
    const char *glsl; /* with uniforms for parameters; null if it has a mistake */
    uint64_t id;      /* of that */
    Span displace;    /* where it defines that function, if it does */
    size_t parameter_count;
    ShaderParameter parameters[LIMIT_SHADER_PARAMETERS];
} ShaderFile;

/* What one name of a texture, a mesh, a shader or a font leads to. */
typedef struct Reference {
    Span text;
    struct Section *section; /* a [texture] or a [mesh], or null */
    FoundFile file;          /* its path is null for a section, `none` or a built-in mesh */
    MeshShape shape;         /* of a mesh that is no section */

    /* These are null until an emitter that the host can draw uses them. */
    const mote_texture *image;
    const ModelFile *model;
    const ShaderFile *shader;
    const mote_place *place; /* of a shader's name */

    const ImageFile *decoded; /* null until an emitter is born on it */
} Reference;

/* A key and its value. The emitters that inherit it share it. */
typedef struct KeyEntry {
    const KeyRow *key;
    Span name, text; /* an empty text resets the key */
    struct KeyEntry *next;
    const struct Section *owner;
    size_t index;      /* among the document's entries */
    bool is_broken;    /* its mistake is reported, and nothing should be concluded from it */
    bool is_guessed;   /* it stands for a line that was probably meant to be this key */
    bool is_inherited; /* some section has it through `extends` */

    /* What the text names, by the key's kind. */
    struct Section *target;
    IndexList list;        /* indices among the document's forces or colliders */
    Reference *references; /* in the order written; all are there unless it is broken */
    uint32_t reference_count;
    uint32_t layer;
    uint32_t setting; /* the value of `connect`, `blend`, `shape` or a texture's `type` */
    bool is_fetched;  /* its files have been read, or listed */
} KeyEntry;

/* A line of [include] that sets a parameter of the included file. */
typedef struct IncludeSetting {
    Span name, text; /* the name is without its `$` */
    struct IncludeSetting *next;
} IncludeSetting;

typedef struct Section {
    SectionKind kind;
    const char *name;
    Span header; /* within its brackets */
    Span name_text;
    struct Section *next;
    KeyEntry *own; /* the first of the entries that are written in it */

    /* Its own entries and those that it inherits, less those that are reset. */
    KeyEntry **entries;
    size_t entry_count;

    uint32_t index;                /* among the document's sections of its kind */
    uint32_t first_emitter;        /* emitters before it in the document, with includes expanded */
    struct Section *base, *parent; /* what its `extends` and `parent` name */
    const struct Document *included;
    IncludeSetting *settings; /* of an [include], the last line first */
    const mote_texture *texture, *trail_texture;
    const char *words;               /* of a [texture]: its `text`, with real newlines, or null */
    mote_bitmap lettering;           /* those in its `font`, once an emitter uses it */
    const struct Section *listed_by; /* to catch a name twice in one list */
    bool is_used, is_respawned;
    bool is_undrawn;    /* it is an emitter that the host cannot draw */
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
    Section *singles[SECTION_PARAMS + 1]; /* [effect], [camera], [light], [params], or null */
    uint32_t counts[SECTION_KINDS];
    size_t entry_count;
    NameTable section_names; /* of all but these two kinds, which may share a name with those */
    NameTable mesh_names, texture_names;

    Array parameters; /* of ParameterLine *, in file order */
    NameTable parameter_names;
    ParameterLine **parameter_order; /* each after those that it uses */
    const struct Document *setter;   /* whose include sets some of them, or null; it comes first */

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
    LightFields light;
    MeshFields *meshes;
    TextureFields *textures;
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
    bool has_surfaces; /* the host draws them */
    mote_decoder decoder;
    Array documents; /* of Document *; the main file's is first, unless it could not be read */
    Array paths;     /* of const char *: every file tried, the main one first */
    NameTable tried; /* the same, by name */
    size_t section_counts[SECTION_KINDS];
    NameTable layers;
    Array textures; /* of mote_texture * */
    NameTable texture_paths, image_paths, model_paths, shader_paths;
    size_t model_triangles, image_pixels, lettering_pixels; /* copied so far */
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

/* Reports that a key or a parameter is given in two places. */
void document_reject_repeat(LoadState *load, const char *name, Span first, Span second);

/* Reports a bad name, of a parameter or else of a section or layer. */
bool document_check_name(LoadState *load, Span name, bool is_parameter);

/* A key's entry, or NULL. section_entry finds inherited ones too, once the document is linked, and
 * allows a null section. */
KeyEntry *section_own_entry(const Section *section, KeyId id);
KeyEntry *section_entry(const Section *section, KeyId id);

/* Whether the section has, or inherits, any of these keys. */
bool section_has_any(const Section *section, const KeyId *keys);

/* Whether an emitter has a key that dissolves its particles, or else its trails. */
bool section_dissolves(const Section *emitter, bool is_trail);

/* The table that holds the names of a kind of section. */
NameTable *document_names(Document *document, SectionKind kind);

/* The name, nearest to `typed`, of a section whose kind's bit is in `kinds`; or NULL. */
const char *document_nearest_section(const LoadState *load, const Document *document, Span typed,
                                     unsigned kinds);

/* ---- parameter_order.c ---- */

/* Fills in `parameter_order`. */
void document_order_parameters(LoadState *load, Document *document);

/* ---- include_settings.c ---- */

/* Hands the `$name = value` lines to the parameters of a document that no other include shares. */
void include_apply_settings(LoadState *load, const Section *include, Document *included);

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

/* ---- watched_paths.c ---- */

/* Lists a path among those that a host should watch. False if memory is out. */
bool load_note_path(LoadState *load, const char *path);

/* Notes a file and the places that lacked it. */
void load_note_file(LoadState *load, FoundFile file);

/* ---- references.c ---- */

/* Checks the name of every texture, mesh, shader and font, and gives entries their `references`. */
void document_find_references(LoadState *load, Document *document);

/* Takes the next name from the value of a key that names textures, meshes or a file. */
Span references_take_name(const KeyRow *key, Span *rest);

/* A key's first reference; NULL if the key is left out or broken. */
Reference *section_reference(const Section *section, KeyId id);

/* ---- assets.c ---- */

/* Lists the images, and reads the other files, that the emitters are born on, or need and the host
 * can draw. */
void document_fetch_assets(LoadState *load, Document *document);

/* The entry that names the texture of an emitter's sprites, meshes or `connect` ribbon. */
KeyEntry *section_texture_entry(const Section *emitter);

/* ---- image_files.c, model_files.c, lettering.c, shader_files.c. Each reports a failure. ---- */

/* Gives a reference its `decoded`. */
bool image_file_read(LoadState *load, const KeyEntry *entry, Reference *reference);

/* Gives a reference its `model`. */
bool model_file_read(LoadState *load, const KeyEntry *entry, Reference *reference);

/* The words of a `text` entry, or NULL. */
const char *lettering_read(LoadState *load, KeyEntry *entry);

/* Gives a [texture] its `lettering`, from its `words` and its font. */
bool lettering_draw(LoadState *load, Section *texture, const Reference *font);

/* Gives a reference its `shader` and its `place`. */
bool shader_file_read(LoadState *load, const KeyEntry *entry, Reference *reference);

/* ---- file_tree.c ---- */

/* Reads an effect's file and those that it includes into the load's `documents`. */
void file_tree_read(LoadState *load, const char *path, const mote_load_options *options);

#endif
