/* Gives an emitter whose shape is an image or a mesh its table and its stipples. Like meshes, those
 * with the same content are built once, and kept in the stock. */
#include "effect/surfaces/builder.h"

#include "base/pen.h"
#include "base/random.h"
#include "effect/surfaces/picture.h"
#include "generate/shapes/triangles.h"

typedef struct ShapeJob {
    SurfaceBuilder *builder;
    ModelEmitter *emitter;
    const KeyEntry *entry; /* its `image` or `shape_mesh` */
    ShapeStretch stretch;
    uint64_t id; /* of the table */
} ShapeJob;

/* ---- Sharing ---- */

static bool is_within_limits(const ShapeJob *job, size_t entries) {
    SurfaceBuilder *builder = job->builder;
    const char *key = job->entry->key->about.name;
    builder->shape_entries += entries;
    if (++builder->shape_count > LIMIT_SHAPE_TABLES) {
        log_error(builder->log, job->entry->text, "an even burst counts once for each size",
                  "%s: the effect has more different images and meshes for births than the limit "
                  "of %d",
                  key, LIMIT_SHAPE_TABLES);
    } else if (builder->shape_entries > LIMIT_SHAPE_ENTRIES) {
        log_error(builder->log, job->entry->text, "use smaller images, or simpler meshes",
                  "%s: with this, births depend on more pixels and triangles than the limit of %d",
                  key, LIMIT_SHAPE_ENTRIES);
    }
    return builder->log->errors.total == 0;
}

/* The item with this id, built or not. NULL past a limit, or if memory is out. */
static StockItem *share(const ShapeJob *job, uint64_t id, size_t size, size_t entries) {
    StockItem *item = stock_find(job->builder->stock, id);
    return item || !is_within_limits(job, entries) ? item
                                                   : stock_add(job->builder->stock, id, size);
}

static bool lacks_memory(const SurfaceBuilder *builder) {
    return builder->memory->failed || builder->scratch->failed || builder->stock->memory.failed;
}

/* ---- Stretch ---- */

/* Where `axis` and `shape_scale` vary, their middles stand for them. A scale that is the same every
 * way changes nothing, so that a parameter can resize a shape without a new table. */
static ShapeStretch stretch_of(const ModelEmitter *emitter, bool is_2d) {
    Vector scale = tuple_typical(&emitter->shape_scale), axis = tuple_typical(&emitter->axis);
    if (is_2d) scale.z = axis.z = 0;
    const double most = larger(larger(fabs(scale.x), fabs(scale.y)), fabs(scale.z));
    if (most == 0) return SHAPE_UNSTRETCHED;
    const double x = (float)fabs(scale.x / most), y = (float)fabs(scale.y / most),
                 z = (float)fabs(scale.z / most);
    if (x == y && y == z) return SHAPE_UNSTRETCHED;
    if (x == y && is_2d) return (ShapeStretch){{VECTOR_X, VECTOR_Y, VECTOR_ZERO}};
    const ShapeStretch scaled = {{{x, 0, 0}, {0, y, 0}, {0, 0, z}}};
    const Axes frame = pen_tilted_axes(axis);
    const Vector right = is_2d ? vector_clockwise(frame.axis) : frame.first;
    return (ShapeStretch){{shape_stretch_apply(&scaled, right),
                           shape_stretch_apply(&scaled, frame.axis),
                           shape_stretch_apply(&scaled, vector_cross(right, frame.axis))}};
}

static uint64_t hash_stretch(uint64_t hash, const ShapeStretch *stretch) {
    for (const Vector *axis = stretch->axes; axis < stretch->axes + 3; axis++)
        hash = hash_number(hash_number(hash_number(hash, axis->x), axis->y), axis->z);
    return hash;
}

/* ---- Images ---- */

/* A definition reads each file once, so its path will do for its pixels. */
static uint64_t hash_picture(const Picture *picture, const Reference *file) {
    const mote_map *map = &picture->map;
    uint64_t hash = file ? hash_text(0, file->file.path) : hash_combine(1, map->source);
    hash = hash_combine(hash, map->pattern ? map->pattern->id : 0);
    hash = hash_combine(hash, map->levels ? map->levels->id : 0);
    for (size_t i = 0; i < COUNT_OF(map->region); i++) hash = hash_combine(hash, map->region[i]);
    for (int i = 0; i < 2; i++) hash = hash_combine(hash_number(hash, map->tile[i]), map->wrap[i]);
    return hash;
}

static bool check_region(const ShapeJob *job, const Picture *picture, const Reference *file) {
    const unsigned *region = picture->map.region;
    const unsigned right = region[0] + region[2], bottom = region[1] + region[3];
    const mote_image *image = picture->image;
    if (right <= image->width && bottom <= image->height) return true;
    log_error(job->builder->log,
              section_entry(job->entry->references->section, KEY_TEXTURE_REGION)->text,
              "a region is x, y, width, height, in pixels from the top left",
              "region: it reaches to %u, %u, but '%s' is %ux%u pixels", right, bottom,
              phrase_excerpt(file->text).text, image->width, image->height);
    return false;
}

static const ShapeTable *share_image_table(ShapeJob *job) {
    const ModelEmitter *emitter = job->emitter;
    const Reference *named = job->entry->references;
    const Reference *file =
        named->section ? section_reference(named->section, KEY_TEXTURE_FILE) : named;
    const KeyEntry *type = section_entry(named->section, KEY_TEXTURE_TYPE);
    const Picture picture = {surfaces_texture(job->builder, named, (bool[]){false, false}).map,
                             file ? &file->decoded->image : NULL,
                             type && type->setting != TEXTURE_TEXT};
    if (lacks_memory(job->builder) || (file && !check_region(job, &picture, file))) return NULL;
    job->id = hash_combine(hash_picture(&picture, file), 2U * emitter->on_edge + emitter->even);
    StockItem *item = share(job, job->id, sizeof(ShapeTable), picture_pixels(&picture));
    if (item && !item->is_built) {
        *(ShapeTable *)item->content =
            picture_table(&picture, emitter->on_edge, emitter->even, &item->memory);
        stock_finish(job->builder->stock, item);
    }
    return item ? item->content : NULL;
}

/* ---- Meshes ---- */

static const ShapeTable *share_mesh_table(ShapeJob *job) {
    SurfaceBuilder *builder = job->builder;
    const MeshChoice choice = surfaces_mesh_choice(builder, job->entry).choice;
    const mote_mesh *mesh = choice.count > 0 ? choice.options->mesh : NULL;
    if (mesh) surfaces_generate_meshes(builder);
    if (!mesh || lacks_memory(builder)) return NULL;
    job->id = hash_stretch(hash_combine(mesh->id, job->emitter->even), &job->stretch);
    StockItem *item = share(job, job->id, sizeof(ShapeTable), mesh->geometry.triangle_count);
    if (item && !item->is_built) {
        *(ShapeTable *)item->content =
            triangles_table(mesh, &job->stretch, job->emitter->even, &item->memory);
        stock_finish(builder->stock, item);
    }
    return item ? item->content : NULL;
}

/* ---- Emitters ---- */

static void add_stipple(const ShapeJob *job, uint32_t births) {
    ShapeSource *source = &job->emitter->source;
    for (uint32_t i = 0; i < source->stipple_count; i++) {
        if (source->stipples[i]->count == births) return;
    }
    const uint64_t id = hash_stretch(hash_combine(job->id, births), &job->stretch);
    StockItem *item = share(job, id, sizeof(Stipple), 0);
    if (item && !item->is_built) {
        *(Stipple *)item->content =
            stipple_build(source->table, &job->stretch, births, &item->memory);
        stock_finish(job->builder->stock, item);
    }
    if (item) source->stipples[source->stipple_count++] = item->content;
}

/* The births of a burst that can have a stipple, or else 0. */
static uint32_t stipple_births(const ModelBurst *burst) {
    const double births = floor(burst->count.most + 0.5);
    const bool is_fixed = burst->count.least == burst->count.most;
    return is_fixed && births >= 1 && births <= MOST_STIPPLE_BIRTHS ? (uint32_t)births : 0;
}

static void add_stipples(const ShapeJob *job) {
    const ModelEmitter *emitter = job->emitter;
    for (uint32_t i = 0; i < emitter->burst_count; i++) {
        const uint32_t births = stipple_births(&emitter->bursts[i]);
        if (emitter->source.stipple_count == MOST_STIPPLES) return;
        if (births > 0) add_stipple(job, births);
    }
}

uint64_t surfaces_hash_shape(const ModelEmitter *emitter, bool is_2d) {
    if (emitter->shape == SHAPE_IMAGE && !emitter->even) return 0;
    const ShapeStretch stretch = stretch_of(emitter, is_2d);
    uint64_t hash = hash_stretch(0, &stretch);
    for (uint32_t i = 0; emitter->even && i < emitter->burst_count; i++)
        hash = hash_combine(hash, stipple_births(&emitter->bursts[i]));
    return hash;
}

static void report_empty(const ShapeJob *job) {
    const Span name = job->entry->text;
    if (job->emitter->shape == SHAPE_MESH) {
        log_error(job->builder->log, name, "give it an arc above 0, and a profile off the axis",
                  "shape_mesh: '%s' has no area, so nothing can be born on it",
                  phrase_excerpt(name).text);
        return;
    }
    log_error(job->builder->log, name,
              "births are as dense as alpha times brightness: make the picture white on "
              "transparent or on black, and check its region and levels",
              "image: '%s' is transparent or black all over, so nothing can be born on it",
              phrase_excerpt(name).text);
}

void surfaces_build_shape(SurfaceBuilder *builder, const Section *section, ModelEmitter *emitter) {
    const bool is_image = emitter->shape == SHAPE_IMAGE;
    if (!shape_has_table(emitter->shape) || builder->log->errors.total > 0) return;
    ShapeJob job = {builder, emitter, section_entry(section, is_image ? KEY_IMAGE : KEY_SHAPE_MESH),
                    stretch_of(emitter, builder->values->effect.dimensions == 2), 0};
    const ShapeTable *table = is_image ? share_image_table(&job) : share_mesh_table(&job);
    if (!table || lacks_memory(builder)) return;
    emitter->source.table = table;
    if (table->count == 0) {
        report_empty(&job);
    } else if (emitter->even) {
        add_stipples(&job);
    }
}
