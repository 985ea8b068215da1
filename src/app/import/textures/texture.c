#include "app/import/textures/texture.h"

#include "app/import/common/ini.h"
#include "app/import/common/text.h"
#include "app/import/textures/flipbook.h"
#include "app/import/textures/source_image.h"
#include "app/system/files/path.h"

#include <stb/stb_image_write.h>
#include <string.h>

enum { STEM_BYTES = 100 };

/* A request and its outcome, kept so that emitters with the same images share one file. */
typedef struct LoadedTexture {
    struct LoadedTexture *next;
    TextureRequest request;
    const char *path; /* null: the dot */
    TextureInfo info;
} LoadedTexture;

static const TextureInfo dot_info = {
    .cells = 1, .width_scale = 1, .height_scale = 1, .aspect = 1, .brightness = 1};

static bool same_request(const TextureRequest *first, const TextureRequest *second) {
    if (first->count != second->count || first->opaque != second->opaque) return false;
    if (first->count > 1 && (first->shared_scale != second->shared_scale ||
                             first->free_height != second->free_height)) {
        return false;
    }
    for (size_t i = 0; i < first->count; i++) {
        if (strcmp(text_base_name(first->names[i]), text_base_name(second->names[i])) != 0) {
            return false;
        }
    }
    return true;
}

static void warn_of_file(ImportJob *job, const char *written, size_t line, const char *cause) {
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

static bool load_single(ImportJob *job, const TextureRequest *request, SourceImage *source) {
    const char *name = request->count ? request->names[0] : "";
    const bool has_data = *request->data;
    SourceImage embedded = {0}, named = {0};
    if (has_data && request->data_first) source_image_unwrap(job, request->data, &embedded);
    if (!embedded.image.pixels) source_image_find(job, name, &named);
    if (has_data && !request->data_first && !named.image.pixels) {
        source_image_unwrap(job, request->data, &embedded);
    }
    *source = named.image.pixels ? named : embedded;
    if (source->image.pixels) return true;
    if (!has_data) {
        warn_of_file(job, name, request->line, named.cause);
        return false;
    }
    job_warn(job, request->line,
             "the embedded image cannot be read (%s), so the built-in dot stands in",
             embedded.cause);
    return false;
}

/* Gives whether any image was found. The dot stands in for the others, as wide as the last one. */
static bool load_cells(ImportJob *job, const TextureRequest *request, Image *cells,
                       FlipbookExtent *sizes) {
    const mote_builtin *dot = mote_builtin_find(MOTE_BUILTIN_TEXTURE, "dot");
    FlipbookExtent last = {0, 0};
    for (size_t i = 0; i < request->count; i++) {
        SourceImage source;
        char cause[CAUSE_BYTES];
        if (source_image_find(job, request->names[i], &source)) {
            cells[i] = source.image;
            last = sizes[i] = (FlipbookExtent){cells[i].width, cells[i].height};
            continue;
        }
        warn_of_file(job, request->names[i], request->line + i, source.cause);
        if (!dot || image_decode(&cells[i], dot->bytes, dot->size, cause) != MOTE_OK)
            job_out_of_memory(job);
    }
    for (size_t i = 0; i < request->count; i++) {
        if (sizes[i].width == 0) sizes[i] = (FlipbookExtent){last.width, last.width};
    }
    return last.width > 0;
}

static bool compose_cells(const TextureRequest *request, const Image *cells,
                          const FlipbookExtent *sizes, SourceImage *source, TextureInfo *info) {
    FlipbookExtent extents[LIMIT_IMPORT_IMAGES], cell;
    for (size_t i = 0; i < request->count; i++) {
        const FlipbookExtent unit = request->shared_scale ? sizes[0] : sizes[i];
        extents[i].width = sizes[i].width / unit.width;
        extents[i].height = sizes[i].height / (request->free_height ? unit.height : unit.width);
    }
    if (!flipbook_compose(cells, extents, request->count, &source->image, &cell)) return false;
    *info = (TextureInfo){.cells = request->count,
                          .width_scale = cell.width,
                          .height_scale = cell.height,
                          .aspect = cell.height / cell.width};
    return true;
}

static bool load_flipbook(ImportJob *job, const TextureRequest *request, SourceImage *source,
                          TextureInfo *info) {
    Image cells[LIMIT_IMPORT_IMAGES] = {{0}};
    FlipbookExtent sizes[LIMIT_IMPORT_IMAGES] = {{0, 0}};
    const bool wanted = load_cells(job, request, cells, sizes) && job->status == MOTE_OK;
    if (wanted && !compose_cells(request, cells, sizes, source, info)) job_out_of_memory(job);
    for (size_t i = 0; i < request->count; i++) image_free(&cells[i]);
    return source->image.pixels != NULL;
}

/* A copy keeps its name. A new image is named after the effect, and numbered from 2. */
static const char *name_for(ImportJob *job, const char *found_at) {
    char name[STEM_BYTES];
    if (found_at) {
        text_make_name(text_base_name(found_at), "._-", name, sizeof name);
        return job_format(job, "%s%s", strchr(name, '.') ? "" : "texture.", name);
    }
    const char *source = text_base_name(job->options->path), *stem = job->options->stem;
    if (!stem) stem = job_format(job, "%.*s", path_stem_length(source), source);
    text_make_name(stem, "._-", name, sizeof name);
    size_t number = 1;
    for (size_t i = 0; i < job->image_count; i++) number += !job->images[i].found_at;
    const char *ending = number > 1 ? job_format(job, "-%zu", number) : "";
    return job_format(job, "%s%s.png", *name ? name : "texture", ending);
}

typedef struct PngOutput {
    ImportJob *job;
    SourceImage *source;
} PngOutput;

/* stb hands over a PNG file in one piece. */
static void keep_png(void *user, void *bytes, int size) {
    const PngOutput *output = user;
    output->source->size = (size_t)size;
    output->source->bytes = job_copy(output->job, bytes, (size_t)size);
}

static bool encode_png(ImportJob *job, SourceImage *source) {
    const Image *image = &source->image;
    stbi_write_png_to_func(keep_png, &(PngOutput){job, source}, image->width, image->height,
                           IMAGE_CHANNELS, image->pixels, 0);
    if (!source->bytes) job_out_of_memory(job);
    return source->bytes != NULL;
}

/* Adds the image to the result. Gives the path that the text names it by, or NULL. */
static const char *add_image(ImportJob *job, SourceImage *source, size_t line) {
    /* Without an extension, a name could be taken for a built-in's. */
    const bool is_copy =
        source->bytes && source->found_at && strchr(text_base_name(source->found_at), '.');
    if (!source->bytes && !encode_png(job, source)) return NULL;
    const char *found_at = is_copy ? source->found_at : NULL;
    const ImportImage image = {.index = job->image_count,
                               .name = name_for(job, found_at),
                               .found_at = found_at,
                               .bytes = source->bytes,
                               .size = source->size};
    const ImportOptions *options = job->options;
    const char *path =
        options->place_image ? options->place_image(options->user, &image) : image.name;
    if (!path || !ini_can_hold(path)) {
        job_warn(job, line, "%s, so the built-in dot stands in",
                 path ? "the texture's path has a character that an effect cannot hold"
                      : "the texture needs a file of its own and there is no output folder");
        return NULL;
    }
    job->images[job->image_count++] = image;
    return job_format(job, "%s", path);
}

/* The mean of each pixel's brightest channel, from 0 to 1, weighted by alpha. */
static double mean_brightness(const Image *image) {
    double light = 0, coverage = 0;
    for (size_t i = 0; i < image_bytes(image); i += IMAGE_CHANNELS) {
        const uint8_t *pixel = image->pixels + i;
        light += fmax(pixel[0], fmax(pixel[1], pixel[2])) * pixel[3];
        coverage += pixel[3];
    }
    return coverage > 0 ? light / coverage / 255 : 1;
}

static void load_texture(ImportJob *job, LoadedTexture *texture) {
    const TextureRequest *request = &texture->request;
    TextureInfo info = dot_info;
    SourceImage source = {0};
    if (request->count > 1) {
        if (!load_flipbook(job, request, &source, &info)) return;
    } else {
        if (!load_single(job, request, &source)) return;
        info.aspect = (double)source.image.height / source.image.width;
    }
    info.found = true;
    info.brightness = mean_brightness(&source.image);
    if (request->opaque) {
        image_make_opaque(&source.image);
        source.bytes = NULL;
    }
    texture->path = add_image(job, &source, request->line);
    if (texture->path) texture->info = info;
    image_free(&source.image);
}

static const LoadedTexture *find_or_load(ImportJob *job, const TextureRequest *request) {
    size_t images = request->count;
    for (const LoadedTexture *loaded = job->textures; loaded; loaded = loaded->next) {
        if (same_request(&loaded->request, request)) return loaded;
        images += loaded->request.count;
    }
    if (images > LIMIT_IMPORT_IMAGES || job->image_count == LIMIT_IMPORT_IMAGES) {
        job_fail(job, request->line, "", "the effect has more than the limit of %d images",
                 LIMIT_IMPORT_IMAGES);
        return NULL;
    }
    LoadedTexture *texture = job_allocate(job, sizeof *texture);
    if (!texture) return NULL;
    *texture = (LoadedTexture){.next = job->textures, .request = *request, .info = dot_info};
    job->textures = texture;
    load_texture(job, texture);
    return texture;
}

TextureInfo texture_write(ImportJob *job, const TextureRequest *request) {
    const LoadedTexture *texture = find_or_load(job, request);
    if (!texture || !texture->path) return dot_info;
    ini_path_line(job, "texture", texture->path);
    if (texture->info.cells > 1) ini_line(job, "sheet", "%zux1", texture->info.cells);
    return texture->info;
}

void texture_note_light(ImportJob *job, mote_blend blend, double brightness) {
    const bool covers = blend == MOTE_BLEND_ALPHA || blend == MOTE_BLEND_PREMULTIPLIED;
    if (blend == MOTE_BLEND_MULTIPLY || (covers && brightness < 0.1)) {
        job->darkens = true;
    } else {
        job->shows_on_black = true;
    }
}
