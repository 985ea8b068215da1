#include "app/import/textures/texture.h"

#include "app/import/common/ini.h"
#include "app/import/common/text.h"
#include "app/import/textures/flipbook.h"
#include "app/import/textures/source_image.h"

#include <string.h>

enum { STEM_BYTES = 100 };

/* A request that was met, so that emitters with the same images share one file. */
typedef struct KnownTexture {
    struct KnownTexture *next;
    TextureRequest request;
    const char *path; /* null: the dot */
    TextureFacts facts;
} KnownTexture;

static const TextureFacts dot_facts = {
    .cells = 1, .widen = 1, .heighten = 1, .aspect = 1, .brightness = 1};

static bool same_request(const TextureRequest *first, const TextureRequest *second) {
    if (first->count != second->count || first->opaque != second->opaque) return false;
    if (first->count > 1 &&
        (first->one_scale != second->one_scale || first->stretched != second->stretched)) {
        return false;
    }
    for (size_t i = 0; i < first->count; i++) {
        if (strcmp(text_base_name(first->names[i]), text_base_name(second->names[i])) != 0) {
            return false;
        }
    }
    return true;
}

static void warn_of_named(ImportJob *job, const char *written, size_t line, const char *cause) {
    const char *name = text_base_name(written);
    if (cause) {
        job_warn(job, line, "the image '%.100s' cannot be read (%s), so the built-in dot stands in",
                 name, cause);
    } else if (*name) {
        job_warn(job, line, "the image '%.100s' was not found, so the built-in dot stands in",
                 name);
    } else {
        job_warn(job, line, "no image is named, so the built-in dot stands in");
    }
}

static bool load_single(ImportJob *job, const TextureRequest *request, Picture *found) {
    const char *name = request->count ? request->names[0] : "";
    const bool has_data = *request->data;
    Picture embedded = {0}, named = {0};
    if (has_data && request->data_first) picture_unwrap(job, request->data, &embedded);
    if (!embedded.pixels.pixels) picture_find(job, name, &named);
    if (has_data && !request->data_first && !named.pixels.pixels) {
        picture_unwrap(job, request->data, &embedded);
    }
    *found = named.pixels.pixels ? named : embedded;
    if (found->pixels.pixels) return true;
    if (!has_data) {
        warn_of_named(job, name, request->line, named.cause);
        return false;
    }
    job_warn(job, request->line,
             "the embedded image cannot be read (%s), so the built-in dot stands in",
             embedded.cause);
    return false;
}

/* Gives whether any image was found. The dot takes the size of the last that was. */
static bool load_cells(ImportJob *job, const TextureRequest *request, Image *cells,
                       SheetExtent *sizes) {
    const mote_builtin *dot = mote_builtin_find(MOTE_BUILTIN_TEXTURE, "dot");
    SheetExtent last = {0, 0};
    for (size_t i = 0; i < request->count; i++) {
        Picture found;
        char cause[IMAGE_CAUSE_BYTES];
        if (picture_find(job, request->names[i], &found)) {
            cells[i] = found.pixels;
            last = sizes[i] = (SheetExtent){cells[i].width, cells[i].height};
            continue;
        }
        warn_of_named(job, request->names[i], request->line + i, found.cause);
        if (!dot || !image_decode(&cells[i], dot->bytes, dot->size, cause)) job_out_of_memory(job);
    }
    for (size_t i = 0; i < request->count; i++) {
        if (sizes[i].width == 0) sizes[i] = (SheetExtent){last.width, last.width};
    }
    return last.width > 0;
}

static bool compose_cells(const TextureRequest *request, const Image *cells,
                          const SheetExtent *sizes, Picture *made, TextureFacts *facts) {
    SheetExtent extents[LIMIT_IMPORT_IMAGES], whole;
    for (size_t i = 0; i < request->count; i++) {
        const SheetExtent unit = request->one_scale ? sizes[0] : sizes[i];
        extents[i].width = sizes[i].width / unit.width;
        extents[i].height = sizes[i].height / (request->stretched ? unit.height : unit.width);
    }
    if (!sheet_compose(cells, extents, request->count, &made->pixels, &whole)) return false;
    *facts = (TextureFacts){.cells = request->count,
                            .widen = whole.width,
                            .heighten = whole.height,
                            .aspect = whole.height / whole.width};
    return true;
}

static bool load_sheet(ImportJob *job, const TextureRequest *request, Picture *made,
                       TextureFacts *facts) {
    Image cells[LIMIT_IMPORT_IMAGES] = {{0}};
    SheetExtent sizes[LIMIT_IMPORT_IMAGES] = {{0, 0}};
    const bool wanted = load_cells(job, request, cells, sizes) && job->status == MOTE_OK;
    if (wanted && !compose_cells(request, cells, sizes, made, facts)) job_out_of_memory(job);
    for (size_t i = 0; i < request->count; i++) image_free(&cells[i]);
    return made->pixels.pixels != NULL;
}

/* A copy keeps its name. What was made here is named after the effect, and numbered from 2. */
static const char *name_for(ImportJob *job, const char *found_at) {
    char name[STEM_BYTES];
    if (found_at) {
        text_make_name(text_base_name(found_at), "._-", name, sizeof name);
        return job_print(job, "%s%s", strchr(name, '.') ? "" : "texture.", name);
    }
    const char *source = text_base_name(job->options->path), *stem = job->options->stem;
    if (!stem) stem = job_print(job, "%.*s", (int)text_stem_length(source), source);
    text_make_name(stem, "._-", name, sizeof name);
    size_t number = 1;
    for (size_t i = 0; i < job->image_count; i++) number += !job->images[i].found_at;
    const char *ending = number > 1 ? job_print(job, "-%zu", number) : "";
    return job_print(job, "%s%s.png", *name ? name : "texture", ending);
}

/* Adds the picture to the result, and gives its path in the text, or NULL. */
static const char *offer(ImportJob *job, Picture *found, size_t line) {
    /* Without an extension, a name could be taken for a built-in's. */
    const bool is_copy =
        found->bytes && found->found_at && strchr(text_base_name(found->found_at), '.');
    if (!found->bytes && !picture_encode(job, found)) return NULL;
    const char *found_at = is_copy ? found->found_at : NULL;
    const ImportImage offered = {.index = job->image_count,
                                 .name = name_for(job, found_at),
                                 .found_at = found_at,
                                 .bytes = found->bytes,
                                 .size = found->size};
    const ImportOptions *options = job->options;
    const char *path =
        options->place_image ? options->place_image(options->user, &offered) : offered.name;
    if (!path || !ini_can_hold(path)) {
        job_warn(job, line, "%s, so the built-in dot stands in",
                 path ? "the texture's path has a character that an effect cannot hold"
                      : "the texture needs a file of its own and there is no output folder");
        return NULL;
    }
    job->images[job->image_count++] = offered;
    return job_print(job, "%s", path);
}

static void meet(ImportJob *job, KnownTexture *texture) {
    const TextureRequest *request = &texture->request;
    TextureFacts facts = dot_facts;
    Picture found = {0};
    if (request->count > 1) {
        if (!load_sheet(job, request, &found, &facts)) return;
    } else {
        if (!load_single(job, request, &found)) return;
        facts.aspect = (double)found.pixels.height / found.pixels.width;
    }
    facts.found = true;
    facts.brightness = picture_brightness(&found.pixels);
    if (request->opaque) {
        for (size_t i = IMAGE_CHANNELS - 1; i < image_bytes(&found.pixels); i += IMAGE_CHANNELS) {
            found.pixels.pixels[i] = 255;
        }
        found.bytes = NULL;
    }
    texture->path = offer(job, &found, request->line);
    if (texture->path) texture->facts = facts;
    image_free(&found.pixels);
}

static const KnownTexture *find_or_meet(ImportJob *job, const TextureRequest *request) {
    size_t images = request->count;
    for (const KnownTexture *known = job->textures; known; known = known->next) {
        if (same_request(&known->request, request)) return known;
        images += known->request.count;
    }
    if (images > LIMIT_IMPORT_IMAGES || job->image_count == LIMIT_IMPORT_IMAGES) {
        job_fail(job, request->line, "", "the effect has more than the limit of %d images",
                 LIMIT_IMPORT_IMAGES);
        return NULL;
    }
    KnownTexture *texture = job_allocate(job, sizeof *texture);
    if (!texture) return NULL;
    *texture = (KnownTexture){.next = job->textures, .request = *request, .facts = dot_facts};
    job->textures = texture;
    meet(job, texture);
    return texture;
}

TextureFacts texture_write(ImportJob *job, const TextureRequest *request) {
    const KnownTexture *texture = find_or_meet(job, request);
    if (!texture || !texture->path) return dot_facts;
    ini_path_line(job, "texture", texture->path);
    if (texture->facts.cells > 1) ini_line(job, "sheet", "%zux1", texture->facts.cells);
    return texture->facts;
}

void texture_note_light(ImportJob *job, mote_blend blend, double brightness) {
    const bool covers = blend == MOTE_BLEND_ALPHA || blend == MOTE_BLEND_PREMULTIPLIED;
    if (blend == MOTE_BLEND_MULTIPLY || (covers && brightness < 0.1)) {
        job->darkens = true;
    } else {
        job->shows_on_black = true;
    }
}
