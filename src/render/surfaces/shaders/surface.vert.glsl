// Makes one vertex of a sprite, a mesh or a ribbon's segment from the records of sprites/pack.c.
// Each record ends in the material's values: one set of them, or one for each corner of a segment.

uniform int first_record;
uniform float thinnest; // in pixels
uniform vec2 flipbook_grid;
uniform vec2 cell_texels, shortest; // the second is that of Measures
uniform float warp_reach;

void set_color(vec3 color, float alpha, float intensity) {
    particle_color = vec4((IS_LINEAR ? to_linear(color) : color) * intensity, alpha);
}

void read_values(int texel) {
    particle_values[0] = vec4(0.0);
    for (int i = 0; i < VALUE_TEXELS; i++) particle_values[i] = floats_at(texel + i);
}

#ifdef RIBBON

void place_vertex() {
    int texel = (first_record + (gl_VertexID >> 2)) * (8 + 4 * VALUE_TEXELS);
    int number = gl_VertexID & 3;
    RibbonCorner corner = ribbon_corner(texel, number, thinnest);
    world_position = corner.position;
    tapered_spot = corner.tapered_spot;
    ribbon_across = corner.across;
    flipbook_frames = vec3(0.0);
    set_color(corner.color, corner.alpha, corner.intensity);
    read_values(texel + 8 + number * VALUE_TEXELS);
}

#else

int texel_of(int record) {
    return (first_record + record) * (4 + VALUE_TEXELS);
}

// Reads all but the place of a sprite or a mesh whose area was widened.
void read_particle(int texel, float widened) {
    uvec4 words = words_at(texel + 1);
    set_color(unpack_color(words.x), uintBitsToFloat(words.y) / widened, uintBitsToFloat(words.w));
    flipbook_frames = frames_at(uintBitsToFloat(words.z), flipbook_grid);
    read_values(texel + 4);
}

#ifdef MESH

// These locations are those of uploads/meshes.c.
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec3 end_position;
layout(location = 3) in vec3 end_normal;
layout(location = 4) in vec2 vertex_uv;

// The cofactors keep a normal upright on a surface that is stretched, or even squashed flat.
vec3 turned_normal(mat3 axes, vec3 normal) {
    axes /= max(length(axes[0]) + length(axes[1]) + length(axes[2]), 1e-30);
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    return unit_or_zero(dot(cofactors[0], axes[0]) < 0.0 ? -cofactors * normal : cofactors * normal);
}

void place_vertex() {
    int texel = texel_of(gl_InstanceID);
    vec4 centre = floats_at(texel), right = floats_at(texel + 2), up = floats_at(texel + 3);
    mat3 axes = mat3(right.xyz, up.xyz, vec3(centre.w, right.w, up.w));
    read_particle(texel, 1.0);

    float morph = particle_value(VALUE_MORPH);
    world_position = centre.xyz + axes * (MORPHS ? mix(vertex_position, end_position, morph) : vertex_position);
    mesh_normal = turned_normal(axes, MORPHS ? mix(vertex_normal, end_normal, morph) : vertex_normal);
    mesh_uv = vertex_uv;
#ifdef USER_DISPLACES
    world_position += displace(surface_for_user(particle_color, mesh_uv, mesh_normal));
#endif
}

#else

void place_vertex() {
    int texel = texel_of(gl_VertexID >> 2);
    vec3 centre = floats_at(texel).xyz, right = floats_at(texel + 2).xyz, up = floats_at(texel + 3).xyz;
    vec2 pixels = vec2(pixels_of(right), pixels_of(up)) / max((world_to_clip * vec4(centre, 1.0)).w, 1e-20);
    vec2 wider = vec2(widening(pixels.x, thinnest), widening(pixels.y, thinnest));
    read_particle(texel, wider.x * wider.y);

    sprite_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    if (IS_TRIMMED) {
        Outline outline = outline_of(flipbook_frames.x);
        vec2 spread = mipmap_spread(cell_texels, shortest) + warp_reach;
        vec4 box = grown_box(vec4(outline.least.xy, outline.most.xy), spread);
        sprite_uv = mix(box.xy, box.zw, sprite_uv);
    }
    sprite_right = unit_or_zero(right);
    sprite_up = unit_or_zero(up);
    world_position = centre + right * (wider.x * (sprite_uv.x - 0.5)) - up * (wider.y * (sprite_uv.y - 0.5));
}

#endif
#endif

void main() {
    place_vertex();
    gl_Position = world_to_clip * vec4(world_position, 1.0);
}

// The user's `shade` follows, and has to compile here too, though nothing calls it.
#ifdef USER_DISPLACES
#define dFdx(value) (value)
#define dFdy(value) (value)
#define fwidth(value) (value)
#define discard
#define gl_FragCoord vec4(0.0)
#define gl_FrontFacing true
#endif
