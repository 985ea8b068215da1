#include "render/surfaces/surface.h"

#include "render/driver/blend.h"
#include "render/surfaces/programs/programs.h"
#include "render/surfaces/trim.h"
#include "render/surfaces/uniforms.h"
#include "render/surfaces/units.h"
#include "render/surfaces/uploads/meshes.h"

void surface_drawer_create(SurfaceDrawer *drawer) {
    *drawer = (SurfaceDrawer){
        .programs = programs_create(), .meshes = meshes_create(), .maps = maps_create()};
    distortion_create(&drawer->distortion);
}

void surface_drawer_free(SurfaceDrawer *drawer) {
    cache_free(&drawer->programs);
    cache_free(&drawer->meshes);
    maps_free(&drawer->maps);
    scene_depth_free(&drawer->depth);
    distortion_free(&drawer->distortion);
}

void surface_begin_pass(SurfaceDrawer *drawer) {
    cache_trim(&drawer->programs);
    cache_trim(&drawer->meshes);
    cache_trim(&drawer->maps.patterns);
    drawer->depth.is_current = drawer->distortion.is_pending = false;
    drawer->pass_number++;
}

static MeshSides sides_of(const mote_batch *batch) {
    if (batch->material->faces == MOTE_FACES_FRONT) return SIDES_FRONT;
    if (batch->material->faces == MOTE_FACES_BACK) return SIDES_BACK;
    const bool covers =
        batch->blend == MOTE_BLEND_ALPHA || batch->blend == MOTE_BLEND_PREMULTIPLIED;
    return covers ? SIDES_BACK_THEN_FRONT : SIDES_AS_THEY_COME;
}

bool surface_tells_sides(const mote_batch *batch) {
    return batch->mesh && sides_of(batch) != SIDES_AS_THEY_COME;
}

/* Some neighbouring records of a run, and what they are drawn with. */
typedef struct Stretch {
    SurfaceDrawer *drawer;
    TextureStore *textures;
    const DrawPass *pass;
    const RunPart *part;
    const mote_batch *batch;
    const UploadedMesh *mesh;
} Stretch;

/* ---- The program ----------------------------------------------------------------------------- */

static SurfaceVariant flat_variant(const Stretch *stretch) {
    const mote_batch *batch = stretch->batch;
    return (SurfaceVariant){
        .material = batch->material,
        .kind = stretch->part->run->state->kind,
        .has = {[SURFACE_MORPHS] = batch->mesh && batch->mesh->ends, [SURFACE_IS_FLAT] = true}};
}

static bool reads_depth(const SurfaceVariant *variant) {
    return variant->has[SURFACE_IS_SOFT] || variant->has[SURFACE_HAS_SCENE_DEPTH];
}

static SurfaceVariant shaded_variant(const Stretch *stretch) {
    const mote_batch *batch = stretch->batch;
    const DrawPass *pass = stretch->pass;
    const Texture *flipbook = maps_flipbook(stretch->textures, batch);
    SurfaceVariant variant = flat_variant(stretch);
    variant.blend = batch->blend;
    bool *has = variant.has;
    has[SURFACE_IS_FLAT] = false;
    has[SURFACE_DISSOLVES] = batch->material->dissolves;
    has[SURFACE_IS_LIT] = batch->material->lit;
    has[SURFACE_IS_SOFT] = batch->material->soft > 0 && pass->has_depth;
    has[SURFACE_HAS_SCENE_DEPTH] = batch->blend == MOTE_BLEND_DISTORT && pass->has_depth;
    for (int role = 0; role < MOTE_MAP_COUNT; role++)
        variant.is_dot[role] = maps_is_dot(batch, role);
    has[SURFACE_IS_FLIPBOOK] = flipbook != NULL;
    has[SURFACE_IS_WHOLE_SHEET] = flipbook && flipbook->whole_sheet;
    has[SURFACE_BLENDS_FRAMES] = flipbook && stretch->part->run->measures.between_frames;
    has[SURFACE_IS_TRIMMED] = trim_is_possible(stretch->part->run);
    has[SURFACE_IS_EMISSIVE] =
        blend_only_adds_light(batch->blend) || batch->blend == MOTE_BLEND_SUBTRACT;
    has[SURFACE_IS_LINEAR] = pass->linear;
    has[SURFACE_MUST_CLAMP] = pass->must_clamp;
    has[SURFACE_IS_MULTISAMPLED] =
        pass->samples > 1 && (batch->blend == MOTE_BLEND_OPAQUE || reads_depth(&variant));
    return variant;
}

static const char *use_program(const Stretch *stretch, const SurfaceVariant *variant,
                               GLuint *name) {
    SurfaceDrawer *drawer = stretch->drawer;
    SurfaceProgram *program = programs_find(&drawer->programs, variant);
    if (!program) return gl_no_memory;
    if (!program->name) return program_cause(program->log);
    *name = program->name;
    glUseProgram(*name);
    if (program->pass_number != drawer->pass_number) uniforms_set_pass(*name, stretch->pass);
    program->pass_number = drawer->pass_number;
    uniforms_set_state(*name, stretch->part->run->state, stretch->pass);
    const float beyond = stretch->mesh && !stretch->mesh->has_plain_uv ? 1e30F : 0;
    glUniform2f(glGetUniformLocation(*name, "uv_limits"), -beyond, 1 + beyond);
    glUniform1i(glGetUniformLocation(*name, "first_record"),
                (GLint)(stretch->part->run->first_record + stretch->part->first));
    return NULL;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static void draw_shapes(const Stretch *stretch) {
    const RunPart *part = stretch->part;
    if (stretch->mesh) {
        meshes_draw(stretch->mesh, sides_of(stretch->batch), part->run->is_mirrored, part->count);
        ++*part->draw_calls;
    } else {
        run_draw_quads(part, 0);
    }
}

/* Joins one value to every channel of the pixels that the shapes touch, by an equation. */
static const char *draw_flat(const Stretch *stretch, GLenum equation, float value) {
    const SurfaceVariant variant = flat_variant(stretch);
    GLuint program = 0;
    const char *cause = use_program(stretch, &variant, &program);
    if (cause) return cause;
    glUniform4f(glGetUniformLocation(program, "flat_color"), value, value, value, value);
    blend_set(MOTE_BLEND_ADDITIVE);
    glBlendEquation(equation);
    draw_shapes(stretch);
    return NULL;
}

/* With multisampling, an opaque pixel's alpha picks the samples that it covers, and must then be
 * written as 1. OpenGL ES has no way to do that, but can at least keep what was opaque. */
static void draw_opaque(const Stretch *stretch) {
    const bool picks_samples = stretch->pass->samples > 1;
    if (picks_samples) glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    if (picks_samples && !gl_is_es()) glEnable(GL_SAMPLE_ALPHA_TO_ONE);
    glBlendEquationSeparate(GL_FUNC_ADD, GL_MAX);
    if (stretch->batch->material->writes_depth) {
        glDepthMask(GL_TRUE);
        stretch->drawer->depth.is_current = false;
    } else {
        glDisable(GL_DEPTH_TEST);
    }
    draw_shapes(stretch);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    if (!gl_is_es()) glDisable(GL_SAMPLE_ALPHA_TO_ONE);
}

static const char *draw_shifts(const Stretch *stretch) {
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    const bool has_target = distortion_collect(&stretch->drawer->distortion, stretch->pass);
    if (has_target) draw_shapes(stretch);
    glBindFramebuffer(GL_FRAMEBUFFER, stretch->pass->framebuffer);
    return has_target ? NULL : "the graphics driver cannot make the floats that 'distort' needs";
}

static const char *draw_shaded(const Stretch *stretch) {
    SurfaceDrawer *drawer = stretch->drawer;
    const SurfaceVariant variant = shaded_variant(stretch);
    GLuint program = 0;
    const char *cause = use_program(stretch, &variant, &program);
    if (cause) return cause;
    cause = maps_bind(&drawer->maps, stretch->textures, stretch->batch, program);
    if (cause) return cause;
    if (variant.has[SURFACE_IS_TRIMMED]) trim_bind(stretch->textures, stretch->part->run, program);
    if (reads_depth(&variant)) {
        glActiveTexture(GL_TEXTURE0 + UNIT_SCENE_DEPTH);
        glBindSampler(UNIT_SCENE_DEPTH, 0);
        scene_depth_bind(&drawer->depth, stretch->pass);
    }
    blend_set(variant.blend);
    glBlendEquation(variant.blend == MOTE_BLEND_SUBTRACT ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD);
    if (variant.blend == MOTE_BLEND_DISTORT) return draw_shifts(stretch);
    if (variant.blend == MOTE_BLEND_OPAQUE)
        draw_opaque(stretch);
    else
        draw_shapes(stretch);
    return NULL;
}

/* A target of floats stops neither at white nor at black by itself. Light that has piled up past
 * white is cut back before anything covers it, and what subtracting has left below black after. */
static const char *draw_within_range(const Stretch *stretch) {
    const mote_blend blend = stretch->batch->blend;
    const DrawPass *pass = stretch->pass;
    const bool reads_target =
        !blend_only_adds_light(blend) && blend != MOTE_BLEND_OPAQUE && blend != MOTE_BLEND_DISTORT;
    const char *cause = pass->must_clamp && reads_target ? draw_flat(stretch, GL_MIN, 1) : NULL;
    if (!cause) cause = draw_shaded(stretch);
    if (!cause && blend == MOTE_BLEND_SUBTRACT && (pass->must_clamp || pass->linear))
        cause = draw_flat(stretch, GL_MAX, 0);
    return cause;
}

const char *surface_draw(SurfaceDrawer *drawer, TextureStore *textures, const RunPart *part) {
    const mote_batch *batch = part->run->state->batch;
    const DrawPass *pass = part->pass;
    const Stretch stretch = {.drawer = drawer,
                             .textures = textures,
                             .pass = pass,
                             .part = part,
                             .batch = batch,
                             .mesh =
                                 batch->mesh ? meshes_find(&drawer->meshes, batch->mesh) : NULL};
    if (batch->mesh && !stretch.mesh) return gl_no_memory;
    return pass->overdraw ? draw_flat(&stretch, GL_FUNC_ADD, 1) : draw_within_range(&stretch);
}
