#include "core/surface_loading.h"

#include "base/limits.h"

static size_t decodings;

static const char *decode_model(void *user, const char *path, mote_geometry *geometry) {
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 1};
    static mote_mesh_vertex vertices[] = {
        {{0, 0, 0}, {0, 0, 1}, 0, 0}, {{1, 0, 0}, {0, 0, 1}, 1, 0}, {{0, 1, 0}, {0, 0, 1}, 0, 1}};
    const char *name = strrchr(path, '/') ? strrchr(path, '/') : path;
    decodings++;
    vertices->u = strstr(name, "nan") ? NAN : 0;
    *geometry = (mote_geometry){vertices, indices, strstr(name, "torn") ? 2 : 3, 1};
    vertices[2].position = strstr(name, "line") ? (mote_vector){2, 0, 0} : (mote_vector){0, 1, 0};
    if (strstr(name, "two")) geometry->triangle_count = 2;
    if (strstr(name, "empty")) geometry->triangle_count = 0;
    if (strstr(name, "huge")) geometry->triangle_count = LIMIT_MESH_TRIANGLES + 1;
    return strstr(name, "lost") ? "no such file" : NULL;
}

static const char *decode_text(void *user, const char *path, const char *text,
                               mote_bitmap *bitmap) {
    *bitmap = (mote_bitmap){(const unsigned char *)text, (unsigned)strlen(text), 1};
    if (strstr(path, "huge")) bitmap->width = LIMIT_IMAGE_SIDE + 1;
    return strstr(path, "lost") ? "no such file" : NULL;
}

mote_load_options surface_options(void) {
    static const mote_decoder decoder = {.model = decode_model, .text = decode_text};
    decodings = 0;
    return (mote_load_options){.surfaces = true, .decoder = &decoder};
}

size_t surface_decodings(void) {
    return decodings;
}

Loaded load_surface_lines(const char *lines) {
    mote_load_options options = surface_options();
    options.text = scratch_text("[emitter a]\nrate = 1\n%s", lines);
    options.text_size = strlen(options.text);
    return load_with("test.ini", options);
}

const ModelEmitter *surface_emitter_with(const char *lines) {
    const Loaded loaded = load_surface_lines(lines);
    expect_clean(loaded);
    return loaded.model->emitters;
}

Loaded load_surface_files(const char *text, const char *other_name, const char *other_text) {
    const char *folder = scratch_folder();
    scratch_write(folder, other_name, other_text);
    return load_with(scratch_write(folder, "main.ini", text), surface_options());
}
