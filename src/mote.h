/* libmote: plays particle effects written as .ini text, and hands back plain data to draw.
 *
 *     mote_effect *effect;
 *     mote_instance *fire;
 *     mote_effect_load("fire.ini", NULL, &effect, NULL);
 *     mote_instance_create(effect, NULL, &fire);
 *     for (;;) {
 *         const mote_batch *batch;
 *         mote_advance(fire, seconds_since_last_frame);
 *         mote_draw(fire, &view, &batch);
 *         for (; batch; batch = batch->next) { ... }
 *     }
 *
 * Units are seconds, world units and degrees. Axes are right-handed with y up. Text is UTF-8.
 *
 * Threads. An effect never changes and may be shared by any number of threads. An instance is used
 * by one thread at a time; separate instances may run on separate threads.
 *
 * Failure. Nothing here prints, exits or reads a clock. A call that can fail returns a mote_status;
 * a null handle or an impossible value gives MOTE_ERROR_ARGUMENT and changes nothing. A call that
 * returns a pointer or a number gives NULL or 0 instead.
 *
 * Growth. Later releases only add to this header. Start each options struct from its defaults
 * function, and reach the structs that the library owns only through the pointers it gives you.
 */
#ifndef MOTE_H
#define MOTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MOTE_VERSION "0.1.0"

#if defined(__GNUC__) && !defined(_WIN32)
#define MOTE_API __attribute__((visibility("default")))
#else
#define MOTE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Basics ---------------------------------------------------------------------------------- */

typedef enum mote_status {
    MOTE_OK,
    MOTE_ERROR_INPUT,    /* the effect's text, or a value given for it, has a mistake */
    MOTE_ERROR_ARGUMENT, /* misuse: a null handle, an unknown name, a NaN, a negative time */
    MOTE_ERROR_MEMORY,   /* the allocator said no */
    MOTE_ERROR_WORK,     /* reaching that time would take more than 1e10 particle-steps */
    MOTE_ERROR_LOOP,     /* the effect cannot loop at that length; mote_loop_check says why */
    MOTE_ERROR_GRAPHICS  /* from libmote_gl: the driver or the framebuffer cannot do it */
} mote_status;

/* A short English sentence for a status. */
MOTE_API const char *mote_status_text(mote_status status);

typedef struct mote_vector {
    float x, y, z;
} mote_vector;

/* sRGB, 0 to 1, with straight (not premultiplied) alpha. */
typedef struct mote_color {
    float red, green, blue, alpha;
} mote_color;

/* Null functions mean malloc and free. `allocate` returns memory aligned as malloc's is, or NULL.
 * Both are called only from the thread that called into the library. */
typedef struct mote_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;
} mote_allocator;

/* ---- Built-in files -------------------------------------------------------------------------- */

/* The effects and textures that ship inside the library. Their paths start with "builtin:", and any
 * such path may be loaded like a file. */
typedef enum mote_builtin_kind { MOTE_BUILTIN_EFFECT, MOTE_BUILTIN_TEXTURE } mote_builtin_kind;

typedef struct mote_builtin {
    mote_builtin_kind kind;
    const char *name;           /* "fire", "classic/fire", "dot" */
    const char *path;           /* "builtin:effects/fire.ini", "builtin:textures/dot.png" */
    const unsigned char *bytes; /* .ini text, or a PNG or BMP image; a 0 byte follows it */
    size_t size;
} mote_builtin;

/* Each built-in in turn, sorted by path; NULL past the last. */
MOTE_API const mote_builtin *mote_builtin_at(size_t index);

/* The built-in with this name or path, or NULL. */
MOTE_API const mote_builtin *mote_builtin_find(mote_builtin_kind kind, const char *name);

/* ---- Loading --------------------------------------------------------------------------------- */

typedef struct mote_effect mote_effect;
typedef struct mote_report mote_report;

/* A whole file, lent by a reader until its `close`. */
typedef struct mote_file {
    const void *bytes;
    size_t size;
    void *handle; /* the reader's own */
} mote_file;

/* Where files come from; a null `open` means the file system. `open` returns NULL on success, or
 * else the cause ("no such file"), which must stay valid until the next call. It should refuse a
 * file of more than `size_limit` bytes without reading it. `close` may be null. Built-in paths
 * never reach a reader. */
typedef struct mote_reader {
    const char *(*open)(void *user, const char *path, size_t size_limit, mote_file *file);
    void (*close)(void *user, mote_file *file);
    void *user;
} mote_reader;

/* The reader of the file system, for hosts that wrap it. It refuses folders, devices and pipes.
 * `allocator` may be null; if not, it must outlive the reader. */
MOTE_API mote_reader mote_file_reader(const mote_allocator *allocator);

typedef struct mote_mesh_vertex {
    mote_vector position, normal; /* the normal has length 1 */
    float u, v;                   /* 0, 0 is an image's top left */
} mote_mesh_vertex;

/* Triangles, with three indices each, counter-clockwise as seen from their fronts. */
typedef struct mote_geometry {
    const mote_mesh_vertex *vertices;
    const uint32_t *indices;
    size_t vertex_count, triangle_count;
} mote_geometry;

/* One byte for each pixel, row by row from the top. */
typedef struct mote_bitmap {
    const unsigned char *values;
    unsigned width, height;
} mote_bitmap;

/* Red, green, blue and straight alpha bytes for each pixel, row by row from the top. */
typedef struct mote_image {
    const unsigned char *pixels;
    unsigned width, height;
} mote_image;

/* Reads the kinds of file that libmote cannot. A function returns NULL on success, or else the
 * cause. What it gives is only lent, until the decoder's next call or the end of the load. Where a
 * function is null, a file of its kind is an error on its line. Start from a zeroed decoder. */
typedef struct mote_decoder {
    /* All of a model's parts, as they are placed in its file. */
    const char *(*model)(void *user, const char *path, mote_geometry *geometry);
    /* A text in the font at `path`, with a small margin. Lines end in a newline. */
    const char *(*text)(void *user, const char *path, const char *text, mote_bitmap *bitmap);
    void *user;
    /* An image that births depend on. mote_builtin_find has the bytes of a "builtin:" path. */
    const char *(*image)(void *user, const char *path, mote_image *image);
    void *reserved[4];
} mote_decoder;

typedef struct mote_load_options {
    mote_allocator allocator;
    mote_reader reader;
    const void *text; /* if not null, the effect's text: `path` then only names it */
    size_t text_size;
    const char *const *overrides; /* each "parameter=value" or "section.key=value" */
    size_t override_count;
    bool follows_links; /* `reader` takes the file system's paths; implied by a null `open` */
    bool surfaces;      /* the host draws meshes and materials: see "Surfaces" below */
    const mote_decoder *decoder; /* for `surfaces`, and for births in any host; may be null */
    void *reserved[6];
} mote_load_options;

MOTE_API mote_load_options mote_load_defaults(void);

/* Loads a whole effect or nothing. Includes and textures are named relative to `path`. Images to
 * draw are listed, not read: that is the host's job. `options` may be null. If `report` is not null
 * it receives what the load found, on success and on MOTE_ERROR_INPUT, and the caller frees it. If
 * `effect` is null the file is only checked.
 *
 * With `follows_links`, what is missing beside a symbolic link is sought beside its target. The
 * reader is asked for each such place with a `size_limit` of 0, and "no such file" moves on. */
MOTE_API mote_status mote_effect_load(const char *path, const mote_load_options *options,
                                      mote_effect **effect, mote_report **report);

/* Gives up the caller's hold on an effect. Its instances keep it alive. Null is allowed. */
MOTE_API void mote_effect_free(mote_effect *effect);

/* A spot in a file. Lines and columns count from 1, columns in characters; 0 means the whole. */
typedef struct mote_place {
    const char *file;
    size_t line, column;
    size_t length;    /* characters to underline */
    const char *text; /* the line, with control characters replaced; "" if there is none */
} mote_place;

/* Where a place lies among a file's bytes. To write an ASCII character there, write `unit_size`
 * bytes that are 0 but for the first, or the last if `big_endian`. */
typedef struct mote_byte_range {
    size_t offset, size;
    size_t unit_size; /* 4 in UTF-32, 2 in UTF-16, and otherwise 1 */
    bool big_endian;
} mote_byte_range;

/* Finds a place in the bytes of its file, read as a load reads them, for tools that edit files. A
 * whole line or file leaves out the line's end and the byte order mark. A place that the bytes do
 * not have gives MOTE_ERROR_ARGUMENT. */
MOTE_API mote_status mote_place_bytes(const mote_place *place, const void *bytes, size_t size,
                                      mote_byte_range *range);

typedef enum mote_severity { MOTE_SEVERITY_ERROR, MOTE_SEVERITY_WARNING } mote_severity;

typedef struct mote_diagnostic {
    mote_severity severity;
    mote_place place;
    const char *message;
    const char *hint; /* the likely fix, or "" */
} mote_diagnostic;

/* An image that an effect names. Several batches may share one. */
typedef struct mote_texture {
    size_t index;                     /* its position in the list */
    const char *path;                 /* ready for the reader; a "builtin:" path for a built-in */
    const mote_builtin *builtin;      /* or null */
    const char *written;              /* as the file spells it */
    mote_place place;                 /* where it is first named */
    const char *const *missing_paths; /* other places that lacked it, then NULL: watch them too */
} mote_texture;

/* A report's lists, by index; NULL past the last. Diagnostics come in file order. Files are every
 * effect, model, font, shader and image of births that the load read or tried to read: the ones to
 * watch for changes. Textures are the same list as mote_effect_texture gives, even if the load
 * failed. */
MOTE_API const mote_diagnostic *mote_report_diagnostic(const mote_report *report, size_t index);
MOTE_API const char *mote_report_file(const mote_report *report, size_t index);
MOTE_API const mote_texture *mote_report_texture(const mote_report *report, size_t index);
MOTE_API void mote_report_free(mote_report *report);

/* Writes "file:line:column: error: message", the line, a caret and the hint, ending in a newline,
 * with no control character from the file. Returns the full length, as snprintf does. */
MOTE_API size_t mote_diagnostic_format(const mote_diagnostic *diagnostic, char *text, size_t size);

/* ---- What an effect holds -------------------------------------------------------------------- */

typedef struct mote_camera {
    bool given;        /* false without a [camera] section: the host frames the effect */
    bool has_position; /* false if the section leaves the position to the host */
    mote_vector position, target, up;
    float fov;    /* vertical */
    float height; /* above 0: orthographic, this many world units from top to bottom */
} mote_camera;

/* What `lit` surfaces are multiplied by: ambient + color * max(0, normal . -direction). */
typedef struct mote_light {
    mote_vector direction; /* the way that it travels; of length 1 */
    mote_color color, ambient;
} mote_light;

typedef struct mote_settings {
    const char *name;
    uint64_t seed;
    double duration; /* length of the timeline */
    bool endless;    /* whether some particle is alive or to come at every time */
    double settled;  /* a time by which an endless effect has reached its full population */
    int dimensions;  /* 2 or 3 */
    mote_color background;
    bool hdr; /* blend linear light and tone-map, rather than blend sRGB values */
    float bloom, exposure;
    mote_camera camera;
    mote_light light;
    bool has_meshes; /* some batch may have a mesh */

    /* Pixel art, which is the host's to apply, as bloom is. With `pixels`, draw the picture that
     * large with no smoothing, and enlarge it by a whole factor. With a palette, make each finished
     * pixel the nearest of its colours, or else empty. It has a list or an image, never both. */
    unsigned pixels[2];        /* width and height, or 0, 0 */
    const mote_color *palette; /* opaque; an instance's lasts until a swap or a new parameter */
    size_t palette_count;      /* at most 256 */
    const mote_texture *palette_image; /* use its distinct opaque colours. It is null, and is not
                                          listed, unless the host loads with `surfaces` */
    bool dither;                       /* mix neighbouring colours in an ordered pattern */

    /* With `has_outline`, give `outline`, or the palette's nearest to it, to each pixel that is
     * less than half covered but shares a side with one that is not. It is opaque. */
    bool has_outline;
    mote_color outline;

    bool writes_depth; /* some material does */
} mote_settings;

/* A line of the main file's [params]. Three numbers may serve as a colour, a vector, or both. */
typedef struct mote_parameter {
    const char *name;
    bool is_color;          /* it is more than one number, so this is true of a vector too */
    double value[4];        /* as loaded: a number; red, green, blue, alpha; or x, y, z, 1 */
    bool is_derived;        /* its value is written in terms of other parameters */
    mote_place place;       /* of the value's text, without its range */
    size_t component_count; /* as written: 1, 2 or 3 numbers, or 4 for any other colour */
    bool is_vector;         /* it is used as a vector, or could not be a colour */
    bool has_range;         /* each component but alpha must be from `low` to `high` */
    double low, high;
    double step; /* for a slider, counted from `low`; 0 if none is given. It is not enforced */
} mote_parameter;

/* All of these live as long as the effect. Lists go by index, with NULL past the last. Emitters
 * are in drawing order; those of an include are named "include.emitter". */
MOTE_API const mote_settings *mote_effect_settings(const mote_effect *effect);
MOTE_API const char *mote_effect_emitter(const mote_effect *effect, size_t index);
MOTE_API const mote_parameter *mote_effect_parameter(const mote_effect *effect, size_t index);
MOTE_API const mote_texture *mote_effect_texture(const mote_effect *effect, size_t index);

/* ---- Surfaces -------------------------------------------------------------------------------- */

/* Only a host that loads with `surfaces` meets what is here, or the last three blends. For any
 * other, `opaque` is `alpha`, the steps of a material are left out, and an emitter that needs more
 * than sprites and ribbons runs undrawn, with a warning.
 *
 * An `id` stands for content: things with the same one are the same, in any effect and after any
 * reload, so keep what you upload under it. The pointers last only as long as their batch. */

/* A curve or a gradient over 0 to 1. A curve's value is in all four channels. */
typedef struct mote_curve mote_curve;
MOTE_API mote_color mote_curve_at(const mote_curve *curve, double at);
MOTE_API uint64_t mote_curve_id(const mote_curve *curve);

typedef struct mote_mesh {
    uint64_t id;
    mote_geometry geometry;
    const mote_mesh_vertex *ends; /* if not null, each vertex where MOTE_VALUE_MORPH is 1 */
    mote_vector low, high;        /* a box around the vertices and their ends */
} mote_mesh;

/* A generated texture. It is white, with its value as alpha. */
typedef struct mote_pattern {
    uint64_t id;
    unsigned width, height;
} mote_pattern;

/* Writes a pattern's width * height values, from 0 to 1, row by row from the top. `pattern` must
 * be a map's own pointer, not a copy. `allocator` gives scratch memory, and may be null. */
MOTE_API mote_status mote_pattern_paint(const mote_pattern *pattern,
                                        const mote_allocator *allocator, float *values);

typedef enum mote_map_source {
    MOTE_SOURCE_NONE, /* the material has no such map */
    MOTE_SOURCE_IMAGE,
    MOTE_SOURCE_PATTERN,
    MOTE_SOURCE_RAMP_U, /* white, with u as its alpha */
    MOTE_SOURCE_RAMP_V
} mote_map_source;

typedef enum mote_wrap {
    MOTE_WRAP_NONE, /* empty outside 0 to 1 */
    MOTE_WRAP_REPEAT,
    MOTE_WRAP_CLAMP,
    MOTE_WRAP_MIRROR
} mote_wrap;

/* A texture as a material reads it: at uv * tile - shift, where the shift is one of the batch's
 * values. Its value at a point is its alpha times its brightest channel. */
typedef struct mote_map {
    mote_map_source source;
    const mote_texture *image;
    const mote_pattern *pattern;
    unsigned region[4];       /* of the image: x, y, width and height; all 0 for the whole */
    mote_place region_place;  /* to report a region that the image does not hold */
    const mote_curve *levels; /* if not null, gives each value a new one */
    float tile[2];
    mote_wrap wrap[2];
} mote_map;

typedef enum mote_map_role {
    MOTE_MAP_TEXTURE, /* the batch's flipbook cuts this one alone */
    MOTE_MAP_WARP,
    MOTE_MAP_MASK, /* and the next two */
    MOTE_MAP_DISSOLVE = MOTE_MAP_MASK + 3,
    MOTE_MAP_NORMAL,
    MOTE_MAP_COUNT
} mote_map_role;

typedef enum mote_curve_role {
    MOTE_CURVE_ALPHA_OVER_U,
    MOTE_CURVE_ALPHA_OVER_V,
    MOTE_CURVE_COLOR_OVER_U,
    MOTE_CURVE_COLOR_OVER_V,
    MOTE_CURVE_COLOR_MAP,
    MOTE_CURVE_DISSOLVE_OVER_U,
    MOTE_CURVE_DISSOLVE_OVER_V,
    MOTE_CURVE_ALPHA_OVER_RIM,
    MOTE_CURVE_COLOR_OVER_RIM,
    MOTE_CURVE_COUNT
} mote_curve_role;

/* What a material may need to know of each sprite, mesh or corner of a ribbon. */
typedef enum mote_value {
    MOTE_VALUE_DISSOLVE, /* the amount, from 0 to 1 */
    MOTE_VALUE_MORPH,    /* how far a mesh has gone to its `ends` */
    MOTE_VALUE_REPEATS,  /* of a ribbon with `trail_repeat`: the v at which maps are read */
    MOTE_VALUE_AGE,      /* for a shader: age and life in seconds, and a number from 0 to 1 */
    MOTE_VALUE_LIFE,
    MOTE_VALUE_RANDOM,
    MOTE_VALUE_SHIFT, /* u and then v, for each mote_map_role in turn */
    MOTE_VALUE_COUNT = MOTE_VALUE_SHIFT + 2 * MOTE_MAP_COUNT
} mote_value;

/* A parameter that a shader reads: a float, or a vec4 if it is a colour or a vector. */
typedef struct mote_uniform {
    const char *name;
    bool is_color;
    float value[4];
} mote_uniform;

/* The user's GLSL ES 3.00, which defines `shade` and may define `displace`. */
typedef struct mote_shader {
    uint64_t id;        /* of `source` and the uniforms' types; their values are no part of it */
    const char *source; /* the file, line for line, with a uniform's name for each $parameter */
    const char *path;
    const char *written; /* the file's text as it was, for messages */
    mote_place place;    /* where the effect names it */
    bool displaces;
    size_t uniform_count;
    const mote_uniform *uniforms;
} mote_shader;

typedef enum mote_faces { MOTE_FACES_BOTH, MOTE_FACES_FRONT, MOTE_FACES_BACK } mote_faces;

/* How the pixels of a sprite, a mesh or a ribbon are worked out. The fields are named after their
 * keys, whose steps the manual's page on surfaces gives. */
typedef struct mote_material {
    mote_map maps[MOTE_MAP_COUNT];
    const mote_curve *curves[MOTE_CURVE_COUNT]; /* any may be null */
    const mote_shader *shader;                  /* or null */
    float warp_strength;
    bool dissolves;
    float dissolve_softness, dissolve_edge, dissolve_intensity;
    mote_color dissolve_color;
    bool lit;
    float soft, distortion; /* in the file's units: multiply them by the batch's `scale` */
    mote_faces faces;
    bool writes_depth; /* it is opaque, and no sprite or ribbon of a 2D effect */

    /* Which of the batch's `value_count` values each mote_value is, or -1 if it is always 0. */
    int value_count, value_index[MOTE_VALUE_COUNT];
} mote_material;

/* Each material that the effect's batches can have, as loaded; NULL past the last. If `mesh` is not
 * null it receives the first mesh that is drawn with it, or NULL. */
MOTE_API const mote_material *mote_effect_material(const mote_effect *effect, size_t index,
                                                   const mote_mesh **mesh);

/* ---- Playing --------------------------------------------------------------------------------- */

typedef struct mote_instance mote_instance;

/* Where a function allows it, this stands for each of an effect's emitters. */
#define MOTE_ALL_EMITTERS ((size_t)-1)

/* Must call task(context, i) once for each i below `count`, on any threads and in any order, and
 * return when all have returned. Tasks neither block nor allocate. */
typedef void mote_task(void *context, size_t index);
typedef void mote_parallel_for(void *user, mote_task *task, void *context, size_t count);

/* The widest instructions to use, if the processor has them. Every choice gives the same bits. */
typedef enum mote_simd {
    MOTE_SIMD_BEST,
    MOTE_SIMD_OFF,
    MOTE_SIMD_BASELINE, /* SSE2 or NEON */
    MOTE_SIMD_AVX2,
    MOTE_SIMD_AVX512
} mote_simd;

typedef struct mote_instance_options {
    bool has_seed; /* false: use the effect's own */
    uint64_t seed;
    size_t max_particles;            /* live particles plus trail points; 2^24 */
    unsigned threads;                /* how many share large work, the caller included; 1 */
    mote_parallel_for *parallel_for; /* null: the instance starts its own threads when needed */
    void *parallel_user;
    mote_simd simd;      /* from the environment's MOTE_SIMD (off, baseline, avx2), else the best */
    double loop;         /* above 0: the state at t + loop is the state at t, from time 0 on */
    bool defers_replays; /* creating, swapping, and inputs before the first advance only begin their
                            seek (a prewarm can be long), and leave it to mote_seek_continue */
    size_t thinned_to;   /* above 0: the most crowded emitters keep only an even share of their
                            births, so that about this many particles plus trail points are alive */
    void *reserved[7];
} mote_instance_options;

MOTE_API mote_instance_options mote_instance_defaults(void);

/* Starts an instance at time 0, at the origin, using the effect's allocator. `options` may be
 * null. */
MOTE_API mote_status mote_instance_create(const mote_effect *effect,
                                          const mote_instance_options *options,
                                          mote_instance **instance);
MOTE_API void mote_instance_free(mote_instance *instance);

/* The effect that an instance plays. It lasts at least until the instance is swapped or freed. */
MOTE_API const mote_effect *mote_instance_effect(const mote_instance *instance);

/* How many instances play an effect. One that another thread is just then creating, swapping or
 * giving a parameter may count once too often, but is never missed. */
MOTE_API size_t mote_effect_instances(const mote_effect *effect);

/* Moves time on by any amount. The state at a time does not depend on the steps taken to reach it.
 * After MOTE_ERROR_MEMORY, here or in a seek, the instance is usable but may have lost births until
 * the next seek. */
MOTE_API mote_status mote_advance(mote_instance *instance, double seconds);

/* Goes to any time from 0 to 1e9, as if the present placement, parameters, steering and density
 * had always held. Bursts fired by the host are forgotten. MOTE_ERROR_WORK comes at once and
 * changes nothing, unless the work grows only late on the way: then the instance stops where
 * mote_time says. */
MOTE_API mote_status mote_seek(mote_instance *instance, double time);

/* The same seek in slices. Begin, then continue until `progress` reaches 1; each call does about
 * `work` particle-steps. Until then nothing is drawn, and mote_advance finishes the job. */
MOTE_API mote_status mote_seek_begin(mote_instance *instance, double time);
MOTE_API mote_status mote_seek_continue(mote_instance *instance, double work, double *progress);

MOTE_API double mote_time(const mote_instance *instance);

typedef struct mote_placement {
    mote_vector position;
    mote_vector rotation; /* degrees counter-clockwise about x, then y, then z */
    float scale;          /* above 0 */
} mote_placement;

/* The origin, unturned, at scale 1. */
MOTE_API mote_placement mote_placement_defaults(void);

/* mote_move travels to a placement during the next advance, leaving births along the way.
 * mote_teleport arrives at once and leaves none. The file's emitters, forces and colliders go
 * along; live particles do only with `space = local`, and gravity and wind keep the world's axes. A
 * new scale resizes everything at once; see mote_set_scaling. Before the first advance, either one
 * sets where the effect starts. */
MOTE_API mote_status mote_move(mote_instance *instance, const mote_placement *placement);
MOTE_API mote_status mote_teleport(mote_instance *instance, const mote_placement *placement);

/* Puts a placement at `from`, and turns it so that the effect's `axis` points at `to`. Its scale is
 * kept, and so is its rotation if the two points are the same. A null `axis` is +y, along which
 * particles are launched by default; the built-in laser and flamethrower lie along +x, and beam
 * along its `aim`.
 *
 * The effect is rolled so that `up` stays as near as it can to where it was. Null is +y, and a 2D
 * game gives +z. If the axis or the aim lies along `up`, the turn is the shortest one. */
MOTE_API mote_status mote_placement_aim(mote_placement *placement, const mote_vector *from,
                                        const mote_vector *to, const mote_vector *axis,
                                        const mote_vector *up);

/* What a new scale does to the places of trails, and of particles without `space = local`. Either
 * way, their sizes and speeds change with it at once. */
typedef enum mote_scaling {
    MOTE_SCALING_ABOUT_INSTANCE, /* their distances from the instance change too; the default */
    MOTE_SCALING_IN_PLACE        /* they stay where they are. Each new scale then costs a pass over
                                    them, and can give MOTE_ERROR_MEMORY, which changes nothing */
} mote_scaling;

MOTE_API mote_status mote_set_scaling(mote_instance *instance, mote_scaling scaling);

/* Sets a [params] value: one number, three or four for a colour, or two or three for a vector.
 * Values that are drawn at birth change for later births, and the rest at once, in includes too. A
 * value that would put a parameter or a key out of its range gives MOTE_ERROR_INPUT and changes
 * nothing. It may be called in every frame: it works out only what depends on the parameter, which
 * is cheap unless that is a mesh, a generated texture or the births on one. */
MOTE_API mote_status mote_set_parameter(mote_instance *instance, const char *name,
                                        const double *values, size_t count);

/* Adds `velocity` to the launch of every new particle, and `gravity` to the pull on all. Each call
 * replaces the last. */
MOTE_API mote_status mote_steer(mote_instance *instance, mote_vector velocity, mote_vector gravity);

/* Fires `count` extra births from the named emitter at the present placement, on the next tick.
 * An emitter that rides on a parent gives MOTE_ERROR_ARGUMENT. */
MOTE_API mote_status mote_burst(mote_instance *instance, const char *emitter, uint32_t count);

/* Stops or resumes the births of emitters that have no parent. Live particles play out, and those
 * that live for ever stay: see mote_stop. */
MOTE_API mote_status mote_set_emitting(mote_instance *instance, bool emitting);

/* Puts an effect out for good. Births end as with mote_set_emitting, respawns and loops included,
 * and what is alive plays out. But an emitter whose particles or trails could last for more than
 * MOTE_STOP_SECONDS, and for more than `fade_seconds`, fades away over `fade_seconds`, and so do
 * its children. What is opaque shrinks instead. So mote_finished is true once the instance has
 * advanced by the longer of those two times, and most often much sooner.
 *
 * Stopping again can only hasten the end. Until mote_restart, mote_set_emitting and mote_burst do
 * nothing, and a seek finds nothing alive. */
#define MOTE_STOP_SECONDS 10
MOTE_API mote_status mote_stop(mote_instance *instance, double fade_seconds);

/* The same in a hurry: all that could outlast `seconds` fades away over that time, and then
 * mote_finished is true. With 0, the instance is empty at once. */
MOTE_API mote_status mote_stop_within(mote_instance *instance, double seconds);

/* Keeps only an even share of the births, from 0 to 1, as for an effect that is far away. It starts
 * at 1, and may change in any frame. Rates, bursts, mote_burst and an emitter's min_particles and
 * max_particles all follow it. Children are thinned only as far as their parents were not.
 *
 * Even at 0, a burst keeps three particles, and a rate about three alive, so a lone flash is never
 * lost. A `connect` ribbon keeps all of its points. What is already alive stays, so particles that
 * live or respawn for ever keep the density that they began with, until a seek or a restart. */
MOTE_API mote_status mote_set_density(mote_instance *instance, float density);

/* Starts again at time 0, emitting, with the same bits as a new instance that has this seed and
 * placement. A null placement is the present one. Parameters, steering, density, the world and
 * the other settings are kept, and waiting events are not. It fails as a seek does.
 *
 * The instance keeps its memory, so neither this nor the play that follows allocates, unless that
 * needs more than any earlier play did: for more particles, or because the instance is turned,
 * moved or steered for the first time. An instance with a `loop` is the exception: for another seed
 * it must record the loop again, and is made anew. */
MOTE_API mote_status mote_restart(mote_instance *instance, uint64_t seed,
                                  const mote_placement *placement);

/* Whether nothing is alive, nothing more will be born, and no event is still to come due. */
MOTE_API bool mote_finished(const mote_instance *instance);

/* A box around every live sprite, mesh and ribbon, from any view. False if there is none. */
MOTE_API bool mote_bounds(const mote_instance *instance, mote_vector *low, mote_vector *high);

/* Carries on with another effect, such as the same file reloaded, at the same time and with the
 * parameters that were set and still fit. It replays as a seek does, so what the instance left
 * along its way, and the bursts that the host fired, are gone: all is at the present placement.
 * An instance that has ceased to emit keeps its remains, replayed up to that moment, unless it
 * has `defers_replays`. One that is stopped keeps its fades and gains no emitter, and one that
 * has also finished stays so. On failure the old effect plays on. */
MOTE_API mote_status mote_swap(mote_instance *instance, const mote_effect *effect);

/* ---- The host's world ------------------------------------------------------------------------ */

/* A file's colliders go along with the instance. The world stays where it is: it is the host's
 * colliders, and a level that the host casts rays at. Each emitter that has `colliders` meets both,
 * unless it rides on a parent.
 *
 * These settings act from the next tick, and last through seeks, swaps and new parameters. A seek
 * goes as if the present world had always been there. */

typedef enum mote_override {
    MOTE_OVERRIDE_BOUNCE = 1,
    MOTE_OVERRIDE_FRICTION = 2,
    MOTE_OVERRIDE_SPIN_FRICTION = 4, /* acts only on an emitter whose own colliders have some */
    MOTE_OVERRIDE_KILL = 8
} mote_override;

/* What a surface does to a particle. The fields are the keys of [collider], and the numbers are
 * from 0 to 1. Only those named in `overrides` count: each emitter takes the rest from the first of
 * its own `colliders`. So a zeroed response leaves all to the effect's author. */
typedef struct mote_response {
    unsigned overrides; /* mote_override bits */
    float bounce, friction, spin_friction;
    bool kill;
} mote_response;

typedef enum mote_collider_type {
    MOTE_COLLIDER_PLANE,
    MOTE_COLLIDER_SPHERE,
    MOTE_COLLIDER_BOX
} mote_collider_type;

/* A solid in world space. Start from a zeroed one. */
typedef struct mote_collider {
    mote_collider_type type;
    mote_vector position; /* a point on the plane, or the centre */
    mote_vector normal;   /* of a plane: it points to the open side, and is not zero */
    float radius;         /* of a sphere; above 0 */
    mote_vector size;     /* of a box, in full; 0 or more */
    mote_vector rotation; /* of a box: degrees counter-clockwise about x, then y, then z */
    mote_response response;
    uint64_t tag; /* the host's own, which events give back */
    uint64_t reserved[2];
} mote_collider;

#define MOTE_MAX_COLLIDERS 256

/* Copies up to MOTE_MAX_COLLIDERS colliders, in place of the last ones. It may be called in every
 * frame: a solid that has moved pushes particles out, but gives them no speed. Each particle is
 * tested against each collider, so give only those that are near. */
MOTE_API mote_status mote_set_colliders(mote_instance *instance, const mote_collider *colliders,
                                        size_t count);

/* A line segment in world space, along which a particle of that emitter wants to know the way. */
typedef struct mote_ray {
    mote_vector from, to;
    size_t emitter;
} mote_ray;

typedef struct mote_hit {
    float fraction;     /* of the way from `from` to `to` */
    mote_vector normal; /* of the face itself, to its open side; of any length */
    mote_response response;
    uint64_t tag; /* the host's own, which events give back */
} mote_hit;

/* Returns whether the ray meets the level. If so, it fills in the nearest hit, which comes zeroed.
 * A hit at fraction 0, on the back of a face, or with an impossible value counts as a miss. */
typedef bool mote_ray_caster(void *user, const mote_ray *ray, mote_hit *hit);

/* Sets the level, or with a null `cast` removes it. `cast` is called once or twice a tick for a
 * particle in flight and a few times for one on the ground, and only on the thread that called into
 * the library, while ticks run: in an advance, a seek or a swap, or when an input makes the
 * instance start again. Drawing and inspecting never call it. It must not use the instance.
 *
 * The level should stand still. Particles stay about 0.0005 of the effect's units clear of it. */
MOTE_API mote_status mote_set_ray_caster(mote_instance *instance, mote_ray_caster *cast,
                                         void *user);

/* With false, the world stands in for the file's colliders: the emitters that meet it no longer
 * meet those, but still take their bounce, friction and the like from them. It is true at first. */
MOTE_API mote_status mote_set_file_colliders(mote_instance *instance, bool are_solid);

typedef enum mote_meeting {
    MOTE_MEET_AS_WRITTEN, /* it meets the world if it has `colliders`; this holds at first */
    MOTE_MEET_NEVER,      /* it meets only its file's colliders, and always does */
    MOTE_MEET_AND_BOUNCE, /* these two need no `colliders`, and stand in for their `kill` */
    MOTE_MEET_AND_DIE
} mote_meeting;

/* Chooses how an emitter, or MOTE_ALL_EMITTERS, meets the world. One with no `colliders` has a
 * bounce of 0.5 and no friction. A swap keeps the choice by the emitter's name. */
MOTE_API mote_status mote_set_meeting(mote_instance *instance, size_t emitter,
                                      mote_meeting meeting);

/* ---- Events ---------------------------------------------------------------------------------- */

typedef enum mote_event_kind {
    MOTE_EVENT_COLLISION = 1, /* a bounce or a kill; resting and sliding are neither */
    MOTE_EVENT_DEATH = 2      /* of age, or after the collision that killed it; not by mote_stop */
} mote_event_kind;

/* Vectors are in world space. A death of age has a `normal` and a `tag` of 0. */
typedef struct mote_event {
    mote_event_kind kind;
    size_t emitter;
    uint64_t id;          /* of the particle */
    double time;          /* on mote_time's clock, and exact within the tick */
    mote_vector position; /* of the contact, or of the death */
    mote_vector normal;   /* of the surface; of length 1 */
    mote_vector velocity; /* as the particle arrived */
    float size;           /* of the particle */
    uint64_t tag;         /* of the host's collider or hit; 0 for a file's collider */
    uint64_t reserved[2];
} mote_event;

/* Chooses the kinds of event that an emitter, or MOTE_ALL_EMITTERS, gives from the next tick on:
 * a sum of mote_event_kind values, or 0 for none, as at first. A swap keeps the choice by the
 * emitter's name. Listening never changes the particles. */
MOTE_API mote_status mote_listen(mote_instance *instance, size_t emitter, unsigned kinds);

#define MOTE_MAX_EVENTS 16384

/* Moves up to `capacity` of the events that mote_time has reached into `events`, earliest first,
 * and returns how many. The rest wait for the next call. Each event comes once, and they are the
 * same at any frame rate.
 *
 * Only mote_advance makes events, and not when it is so long that it has to seek. A seek also
 * forgets those that were waiting; a swap keeps them, if their emitter is still there.
 *
 * At most MOTE_MAX_EVENTS wait, and later ones are lost. If `lost` is not null, it receives how
 * many have been since it was last asked for. */
MOTE_API size_t mote_take_events(mote_instance *instance, mote_event *events, size_t capacity,
                                 uint64_t *lost);

/* ---- Drawing --------------------------------------------------------------------------------- */

/* The eye that sprites face and are sorted for. The three axes are unit vectors at right angles. */
typedef struct mote_view {
    mote_vector position, right, up, forward;
    bool orthographic;
} mote_view;

/* With s the sprite's colour times its alpha, a its alpha, and d what is already drawn: */
typedef enum mote_blend {
    MOTE_BLEND_ADDITIVE,      /* d + s */
    MOTE_BLEND_ALPHA,         /* d (1 - a) + s */
    MOTE_BLEND_PREMULTIPLIED, /* the same, for an image whose colours already hold its alpha */
    MOTE_BLEND_MULTIPLY,      /* d (1 - a + s) */
    MOTE_BLEND_SCREEN,        /* d (1 - s) + s */
    MOTE_BLEND_OPAQUE,        /* the colour itself, where a is at least a half */
    MOTE_BLEND_SUBTRACT,      /* d - s */
    MOTE_BLEND_DISTORT        /* d from a little way off; see the material's `distortion` */
} mote_blend; /* With hdr, an additive or screen texture is linearised after it is multiplied by its
                 alpha. */

typedef struct mote_vertex {
    mote_vector position;
    float u, v; /* in the whole image: 0, 0 is its top left */
    mote_color color;
    float intensity; /* multiplies red, green and blue, after conversion to linear light if hdr */
} mote_vertex;

/* A run of sprites, or of ribbon segments, that share a texture and a blend. Each array has `count`
 * entries, in drawing order, in world space, and finite. What would be invisible is left out. */
typedef struct mote_batch {
    const struct mote_batch *next;
    size_t emitter;
    const mote_texture *texture; /* null: plain white */
    mote_blend blend;
    bool nearest;           /* do not smooth the texture */
    unsigned columns, rows; /* cells of the flipbook; 1, 1 for a single image */
    size_t count;

    /* Ribbons: four corners a segment, to be drawn as triangles 0 1 2 and 2 1 3. Null for sprites.
     * The texture's top is at the head, and its width lies across the ribbon. At a tight bend a
     * segment may span only part of that width, and two of its corners may be the same. */
    const mote_vertex *corners;

    /* Sprites: a sprite covers its centre, plus or minus half of `right`, plus or minus half of
     * `up`. If `size` is not null, those edges are size * view_right and size * view_up. */
    const float *x, *y, *z;
    const float *size;
    mote_vector view_right, view_up;
    const float *right[3], *up[3]; /* x, y and z of the edges, if `size` is null */
    const uint32_t *color;  /* sRGB, straight alpha: red | green << 8 | blue << 16 | alpha << 24 */
    const float *alpha;     /* if not null, finer than the colour's alpha and replaces it */
    const float *intensity; /* null: 1 */
    const float *frame;     /* null: 0. The whole part is the cell, row by row from the top left;
                               the rest is how far to blend to the next cell, wrapping to cell 0 */
    const float *rgb[3];    /* if not null, finer than the colour's red, green and blue, and replace
                               them. These and `alpha` come where many faint sprites must add up */

    /* The rest is for a host that loads with `surfaces`. Batches that write depth come first. */
    const mote_material *material; /* if not null, its maps stand in for `texture`. A mesh, and the
                                      last three blends, always have one */

    /* Meshes have the arrays of sprites, but never `size`. A vertex at (a, b, c) is drawn at the
     * centre + a * right + b * up + c * front. */
    const mote_mesh *mesh;
    const float *front[3];

    /* These are set only with a material. Its value number k, for sprite, mesh or ribbon corner
     * number i, is values[k * value_stride + i * entry_stride]. */
    const float *values;
    size_t value_stride, entry_stride;
    float scale; /* the world's size of a unit of the emitter's file */
    float time;  /* the instance's, which wraps at a loop's length */

    /* If not null, the batch is a strip and not sprites: see mote_allow_strips. */
    const float *along;
} mote_batch;

/* Gives the first batch to draw, or null if there is none. Batches belong to the instance and last
 * until its next mote_draw, mote_swap, mote_set_parameter or mote_instance_free. Drawing never
 * changes the simulation. A null view looks along -z, orthographic, with y up. */
MOTE_API mote_status mote_draw(mote_instance *instance, const mote_view *view,
                               const mote_batch **first);

/* Expands up to `count` of a batch's sprites or segments, from number `first` on, to two triangles
 * each, for renderers without instancing. `vertices` needs room for 6 * count. Flipbook cells are
 * not blended, and a batch of meshes gives nothing. Returns the number of vertices written. */
MOTE_API size_t mote_batch_triangles(const mote_batch *batch, size_t first, size_t count,
                                     mote_vertex *vertices);

/* Lets mote_draw give ribbons as strips, which take a quarter of the memory of `corners` and can be
 * uploaded as they are. It is off at first, and lasts through swaps. Strips come where the order of
 * drawing does not show: for additive, multiply and screen ribbons that have no material and are
 * not sorted. The few segments at their tight bends follow as `corners`.
 *
 * A strip's `count` is of points, which have the arrays of sprites but for `size`, `up` and
 * `frame`. Its `alpha` is never null. A point has two corners: u is 0 at the point minus half of
 * `right`, and 1 at the point plus half. Their v is the magnitude of `along`. A segment leads from
 * each point to the next unless its `along` is below 0, as the last one's always is. So
 * mote_batch_triangles may write fewer than six vertices for each point. */
MOTE_API mote_status mote_allow_strips(mote_instance *instance, bool allowed);

/* Leaves an emitter out of mote_draw, or puts it back. It still runs. */
MOTE_API mote_status mote_set_visible(mote_instance *instance, size_t emitter, bool visible);

/* ---- Looking inside, for tools --------------------------------------------------------------- */

/* The effect's settings under the instance's present parameters and seed. */
MOTE_API const mote_settings *mote_instance_settings(const mote_instance *instance);

/* The instructions in use: "off", "sse2", "neon", "avx2" or "avx512". */
MOTE_API const char *mote_instance_simd(const mote_instance *instance);

/* Has an instance call `turn` whenever a step or mote_draw goes on to work for another emitter, and
 * with MOTE_ALL_EMITTERS when that work ends, so that a host with a clock can time each. A
 * child's births count for its parent, and a layer's sort for its last emitter. It is called on the
 * host's own thread, and must not call into the instance. Null ends it. */
MOTE_API mote_status mote_set_profiler(mote_instance *instance,
                                       void (*turn)(void *user, size_t emitter), void *user);

typedef struct mote_counts {
    uint64_t live;
    uint64_t dropped;    /* births refused since time 0, by either limit */
    uint64_t over_limit; /* those of them refused by the instance's max_particles */
} mote_counts;

MOTE_API mote_counts mote_count(const mote_instance *instance, size_t emitter);

/* How many particles of the whole effect each of an emitter's stands for. It is 1 but for
 * `thinned_to` or a density. */
MOTE_API double mote_thinning(const mote_instance *instance, size_t emitter);

/* A live particle, in world space, with its curves applied. */
typedef struct mote_particle {
    size_t emitter;
    uint64_t id; /* below 2^53 */
    float age, life;
    mote_vector position, velocity;
    float size, rotation;
    mote_color color;
    unsigned frame;
} mote_particle;

/* Visits every live particle, by emitter and oldest first. */
MOTE_API mote_status mote_each_particle(const mote_instance *instance,
                                        void (*visit)(void *user, const mote_particle *particle),
                                        void *user);

/* Writes the first `capacity` live particles of an emitter, or of MOTE_ALL_EMITTERS, in the order
 * of mote_each_particle. Returns how many there are in all, so a null array asks for the count. */
MOTE_API size_t mote_list_particles(const mote_instance *instance, size_t emitter,
                                    mote_particle *particles, size_t capacity);

/* Writes the first of those, which is its emitter's oldest, and says whether there is one. It
 * counts none of the rest, and so is far cheaper for a large effect. */
MOTE_API bool mote_first_particle(const mote_instance *instance, size_t emitter,
                                  mote_particle *particle);

/* A stretch of time in which an emitter's rate runs, or, if `is_burst`, the moment of a burst. */
typedef struct mote_span {
    double from, to;
    bool is_burst;
    bool is_forecast; /* the emitter is fed by others, and only may have births in this time */
} mote_span;

/* Writes the first spans of an emitter that touch the times `from` to `to`, and returns how many.
 * An emitter that is fed by others has one span: the time in which it can be triggered. */
MOTE_API size_t mote_spans(const mote_instance *instance, size_t emitter, double from, double to,
                           mote_span *spans, size_t capacity);

typedef enum mote_outline {
    MOTE_OUTLINE_SHAPE,
    MOTE_OUTLINE_CONE,
    MOTE_OUTLINE_PATH,
    MOTE_OUTLINE_FORCE,
    MOTE_OUTLINE_COLLIDER,
    MOTE_OUTLINE_GOAL
} mote_outline;

/* Visits world-space line segments that show an emitter's shape, launch cone, path and goal, and
 * the forces and colliders it uses. What has no size of its own is about `reach` units large.
 * MOTE_ALL_EMITTERS is not allowed. */
MOTE_API mote_status mote_each_outline(const mote_instance *instance, size_t emitter, float reach,
                                       void (*visit)(void *user, mote_outline kind,
                                                     mote_vector from, mote_vector to),
                                       void *user);

typedef struct mote_outline_segment {
    mote_outline kind;
    mote_vector from, to;
} mote_outline_segment;

/* Writes the first `capacity` of those segments, and returns how many there are in all. */
MOTE_API size_t mote_list_outline(const mote_instance *instance, size_t emitter, float reach,
                                  mote_outline_segment *segments, size_t capacity);

typedef struct mote_loop_fit {
    double nearest;      /* the nearest length that fits, or 0 if none does */
    const char *emitter; /* the emitter in the way, or null */
    const char *reason;  /* completes "emitter NAME ...", or "the length ..." if there is none */
} mote_loop_fit;

/* Whether an effect can loop seamlessly in `length` seconds, and that is a whole number of frames
 * at `frame_rate` (0: any). Gives MOTE_OK or MOTE_ERROR_LOOP, and fills `fit` if it is not null. */
MOTE_API mote_status mote_loop_check(const mote_effect *effect, double length, double frame_rate,
                                     mote_loop_fit *fit);

/* One key of the language, for help and completion. */
typedef struct mote_key {
    const char *section; /* the word in a section's header, such as "emitter", "mesh" or "light" */
    const char *topic;   /* a heading to list it under, such as "Timing" */
    const char *name;
    const char *kind;     /* "number", "range", "vector", "colour", "curve", "keyword", ... */
    const char *fallback; /* the default, in the language or in words; "" if it has none */
    const char *allowed;  /* "0 to 180", "additive, alpha, ..."; "" if its kind says all */
    const char *unit;     /* or "" */
    const char *help;
} mote_key;

/* Each key in turn; NULL past the last. */
MOTE_API const mote_key *mote_key_at(size_t index);

#ifdef __cplusplus
}
#endif

#endif
