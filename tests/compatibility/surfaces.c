/* A host that every release must compile and satisfy, unchanged. It sets `surfaces`, calls each
 * function that came with that, and exits with 0 if its batches hold what the keys say. */
#include <mote.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect((condition), #condition, __LINE__)

static void expect(bool holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s\n", line, condition);
    exit(EXIT_FAILURE);
}

static bool near(double value, double wanted) {
    return value > wanted - 1e-3 && value < wanted + 1e-3;
}

enum { RING, MODEL, WORD, EMITTERS };

static const char text[] =
    "[params]\nglow = 3\n[light]\ndirection = 0, -3, 4\ncolor = red\nambient = blue\n"
    "[mesh band]\nprofile = (1, 0), (2, 0)\nprofile_end = (2, 0), (3, 0)\nsides = 4\n"
    "[texture flow]\ntype = noise\ntile = 2, 3\noffset = 0, 4\nscroll = 1, 0\nwrap = mirror, "
    "clamp\n"
    "[texture word]\ntype = text\ntext = Hi\nfont = a.ttf\n"
    "[texture part]\nfile = dot\nregion = 1, 2, 3, 4\nlevels = 1, 0\n"
    "[emitter ring]\nburst = 1\nmesh = band\nmesh_scale = 2, 3, 4\nfaces = front\ntexture = flow\n"
    "alpha_over_v = 0, 1\ndissolve_over_life = 0, 1\ndissolve_edge = 0.5\nsoft = 2\n"
    "[emitter model]\nburst = 1\nmesh = a.obj\nblend = opaque\nlit = yes\nshader = a.glsl\n"
    "[emitter word]\nburst = 1\ntexture = word\nmask = part\nblend = distort\ndistortion = 2\n";

static const char *open_shader(void *user, const char *path, size_t size_limit, mote_file *file) {
    static const char code[] = "vec4 shade(Surface s) { return s.color * $glow; }";
    (void)user, (void)size_limit;
    *file = (mote_file){code, sizeof code - 1, NULL};
    return strcmp(path, "a.glsl") == 0 ? NULL : "no such file";
}

static const char *decode_model(void *user, const char *path, mote_geometry *geometry) {
    static const mote_mesh_vertex vertices[] = {
        {{0, 0, 0}, {0, 0, 1}, 0, 0}, {{5, 0, 0}, {0, 0, 1}, 1, 0}, {{0, 6, 0}, {0, 0, 1}, 0, 1}};
    static const uint32_t indices[] = {0, 1, 2};
    (void)user;
    *geometry = (mote_geometry){vertices, indices, 3, 1};
    return strcmp(path, "a.obj") == 0 ? NULL : "no such file";
}

static const char *decode_text(void *user, const char *path, const char *words,
                               mote_bitmap *bitmap) {
    static const unsigned char values[] = {0, 51};
    (void)user;
    *bitmap = (mote_bitmap){values, 2, 1};
    return strcmp(path, "a.ttf") == 0 && strcmp(words, "Hi") == 0 ? NULL : "no such file";
}

/* Of the batch's first entry. */
static float value_of(const mote_batch *batch, int value) {
    const int index = batch->material->value_index[value];
    return index < 0 ? 0 : batch->values[(size_t)index * batch->value_stride];
}

/* At a quarter of its life. */
static void check_ring(const mote_batch *batch) {
    const mote_material *material = batch->material;
    const mote_map *map = &material->maps[MOTE_MAP_TEXTURE];
    const mote_curve *fade = material->curves[MOTE_CURVE_ALPHA_OVER_V];
    EXPECT(batch->mesh->geometry.triangle_count >= 8 && batch->mesh->ends);
    EXPECT(near(batch->mesh->high.x, 3) && near(batch->mesh->low.z, -3));
    EXPECT(near(batch->right[0][0], 2) && near(batch->up[1][0], 3) && near(batch->front[2][0], 4));
    EXPECT(map->source == MOTE_SOURCE_PATTERN && map->tile[0] == 2 && map->tile[1] == 3);
    EXPECT(map->wrap[0] == MOTE_WRAP_MIRROR && map->wrap[1] == MOTE_WRAP_CLAMP);
    EXPECT(near(mote_curve_at(fade, 0.75).alpha, 0.75) && mote_curve_id(fade) != 0);
    EXPECT(material->faces == MOTE_FACES_FRONT && near(material->soft * batch->scale, 2));
    EXPECT(material->dissolves && material->dissolve_edge == 0.5 && !material->writes_depth);
    EXPECT(near(value_of(batch, MOTE_VALUE_DISSOLVE), 0.25));
    EXPECT(near(value_of(batch, MOTE_VALUE_MORPH), 0.25));
    EXPECT(near(value_of(batch, MOTE_VALUE_SHIFT), 0.25));
    EXPECT(near(value_of(batch, MOTE_VALUE_SHIFT + 1), 4));
}

static void check_model(const mote_batch *batch) {
    const mote_shader *shader = batch->material->shader;
    EXPECT(batch->blend == MOTE_BLEND_OPAQUE && batch->material->writes_depth);
    EXPECT(batch->mesh->high.x == 5 && batch->mesh->high.y == 6 && batch->material->lit);
    EXPECT(shader->uniform_count == 1 && shader->uniforms->value[0] == 3 && !shader->displaces);
    EXPECT(strstr(shader->source, shader->uniforms->name) && !strchr(shader->source, '$'));
    EXPECT(near(value_of(batch, MOTE_VALUE_AGE), 0.25) && near(batch->time, 0.25));
}

static void check_word(const mote_batch *batch) {
    const mote_map *mask = &batch->material->maps[MOTE_MAP_MASK];
    const mote_pattern *pattern = batch->material->maps[MOTE_MAP_TEXTURE].pattern;
    float values[2];
    EXPECT(!batch->mesh && batch->blend == MOTE_BLEND_DISTORT && batch->material->distortion == 2);
    EXPECT(pattern->width == 2 && pattern->height == 1);
    EXPECT(mote_pattern_paint(pattern, NULL, values) == MOTE_OK && near(values[1], 0.2));
    EXPECT(mask->source == MOTE_SOURCE_IMAGE && mask->image->builtin && mask->region[3] == 4);
    EXPECT(near(mote_curve_at(mask->levels, 0.25).red, 0.75));
}

static void check_effect(const mote_effect *effect) {
    const mote_settings *settings = mote_effect_settings(effect);
    const mote_mesh *mesh;
    EXPECT(settings->has_meshes && near(settings->light.direction.z, 0.8));
    EXPECT(settings->light.color.green == 0 && settings->light.ambient.blue == 1);
    EXPECT(mote_effect_material(effect, RING, &mesh) && mesh);
    EXPECT(mote_effect_material(effect, WORD, &mesh) && !mesh);
    EXPECT(!mote_effect_material(effect, EMITTERS, NULL));
}

int main(void) {
    mote_load_options loading = mote_load_defaults();
    mote_decoder decoder = {0};
    mote_effect *effect;
    mote_instance *instance;
    const mote_batch *batch;
    decoder.model = decode_model;
    decoder.text = decode_text;
    loading.text = text;
    loading.text_size = sizeof text - 1;
    loading.reader.open = open_shader;
    loading.surfaces = true;
    loading.decoder = &decoder;
    EXPECT(mote_effect_load("a.ini", &loading, &effect, NULL) == MOTE_OK);
    check_effect(effect);
    EXPECT(mote_instance_create(effect, NULL, &instance) == MOTE_OK);
    EXPECT(mote_seek(instance, 0.25) == MOTE_OK && mote_draw(instance, NULL, &batch) == MOTE_OK);

    /* What is opaque comes first. */
    EXPECT(batch && batch->emitter == MODEL && batch->next && batch->next->next);
    check_model(batch);
    check_ring(batch->next);
    check_word(batch->next->next);
    mote_instance_free(instance);
    mote_effect_free(effect);
    return EXIT_SUCCESS;
}
