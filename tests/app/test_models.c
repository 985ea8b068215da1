/* Model files, in a build with Assimp and in one without. */
#include "app/run.h"
#include "app/system/files/path.h"
#include "assets/decoder.h"
#include "assets/scene.h"
#include "base/limits.h"
#include "core/mesh_measures.h"
#include "core/playback.h"

#include <unistd.h>

/* ---- Files ---- */

typedef struct File {
    const char *name;
    char *bytes;
    size_t size;
} File;

static File text_file(const char *name, const char *text) {
    return (File){name, scratch_text("%s", text), strlen(text)};
}

static void append(File *file, const void *bytes, size_t size) {
    if (!file->bytes) file->bytes = scratch_memory(4096);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

#define APPEND(file, Type, ...) append(file, (Type[]){__VA_ARGS__}, sizeof((Type[]){__VA_ARGS__}))

/* Each of these is a rectangle from (0, 0, 0) to (2, 1, 0), which faces +z. */
static const float CORNERS[] = {0, 0, 0, 2, 0, 0, 2, 1, 0, 0, 1, 0};

static const char OBJ[] = "mtllib gone.mtl\nusemtl gone\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\n"
                          "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 0 1\nf 1/1/1 2/2/1 3/3/1 4/4/1\n";

static const char STL[] = "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\n"
                          "vertex 2 1 0\nendloop\nendfacet\nfacet normal 0 0 0\nouter loop\n"
                          "vertex 0 0 0\nvertex 2 1 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid";

#define PLY_HEADER(format)                                                                         \
    "ply\nformat " format " 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"           \
    "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"

static const char COLLADA[] =
    "<?xml version=\"1.0\"?><COLLADA version=\"1.4.1\"><library_geometries><geometry id=\"g\">"
    "<mesh><source id=\"s\"><float_array id=\"f\" count=\"12\">0 0 0 2 0 0 2 1 0 0 1 0"
    "</float_array><technique_common><accessor source=\"#f\" count=\"4\" stride=\"3\">"
    "<param name=\"X\"/><param name=\"Y\"/><param name=\"Z\"/></accessor></technique_common>"
    "</source><vertices id=\"v\"><input semantic=\"POSITION\" source=\"#s\"/></vertices>"
    "<triangles count=\"2\"><input semantic=\"VERTEX\" source=\"#v\" offset=\"0\"/>"
    "<p>0 1 2 0 2 3</p></triangles></mesh></geometry></library_geometries>"
    "<library_visual_scenes><visual_scene id=\"w\"><node><instance_geometry url=\"#g\"/></node>"
    "</visual_scene></library_visual_scenes><scene><instance_visual_scene url=\"#w\"/></scene>"
    "</COLLADA>";

/* In centimetres, as FBX files usually are. */
static const char FBX[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\n"
    "Properties70: {\nP: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n}\n}\nObjects: {\n"
    "Geometry: 1, \"Geometry::a\", \"Mesh\" {\nVertices: *12 {\na: "
    "0,0,0,200,0,0,200,100,0,0,100,0\n"
    "}\nPolygonVertexIndex: *4 {\na: 0,1,2,-4\n}\n}\nModel: 2, \"Model::a\", \"Mesh\" {\n"
    "Version: 232\n}\n}\nConnections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}";

static File binary_ply(void) {
    File file = {"b.ply"};
    append(&file, PLY_HEADER("binary_little_endian"), strlen(PLY_HEADER("binary_little_endian")));
    append(&file, CORNERS, sizeof CORNERS);
    APPEND(&file, uint8_t, 4);
    APPEND(&file, int32_t, 0, 1, 2, 3);
    return file;
}

static File binary_stl(void) {
    File file = {"b.STL"};
    append(&file, (char[80]){"solid, as many binary files say"}, 80);
    APPEND(&file, uint32_t, 2);
    APPEND(&file, float, 0, 0, 1, 0, 0, 0, 2, 0, 0, 2, 1, 0);
    APPEND(&file, uint16_t, 0);
    APPEND(&file, float, 0, 0, 1, 0, 0, 0, 2, 1, 0, 0, 1, 0);
    APPEND(&file, uint16_t, 0);
    return file;
}

/* Chunks within chunks, each with its id and its length. z is up. */
static File studio_file(void) {
    File file = {"a.3ds"};
    APPEND(&file, uint16_t, 0x4d4d, 106, 0, 0x3d3d, 100, 0, 0x4000, 94, 0, 'a', 0x4100, 86, 0);
    APPEND(&file, uint16_t, 0x4110, 56, 0, 4);
    APPEND(&file, float, 0, 0, 0, 2, 0, 0, 2, 0, 1, 0, 0, 1);
    APPEND(&file, uint16_t, 0x4120, 24, 0, 2, 0, 1, 2, 0, 0, 2, 3, 0);
    return file;
}

/* Its normals lean towards +x, and its UVs cover the top left quarter of an image. */
static File gltf_buffer(void) {
    File file = {"a.bin"};
    append(&file, CORNERS, sizeof CORNERS);
    for (int i = 0; i < 4; i++) APPEND(&file, float, 0.6F, 0, 0.8F);
    APPEND(&file, float, 0, 0.5F, 0.5F, 0.5F, 0.5F, 0, 0, 0);
    APPEND(&file, uint16_t, 0, 1, 2, 0, 2, 3);
    return file;
}

static const char *gltf_text(const char *uri, const char *nodes) {
    return scratch_text(
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[%s],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"NORMAL\":1,"
        "\"TEXCOORD_0\":2},\"indices\":3}]}],\"buffers\":[{%s\"byteLength\":140}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":140}],\"accessors\":["
        "{\"bufferView\":0,\"componentType\":5126,\"count\":4,\"type\":\"VEC3\"},"
        "{\"bufferView\":0,\"byteOffset\":48,\"componentType\":5126,\"count\":4,\"type\":\"VEC3\"},"
        "{\"bufferView\":0,\"byteOffset\":96,\"componentType\":5126,\"count\":4,\"type\":\"VEC2\"},"
        "{\"bufferView\":0,\"byteOffset\":128,\"componentType\":5123,\"count\":6,"
        "\"type\":\"SCALAR\"}]}",
        nodes, uri);
}

static File gltf_file(const char *nodes) {
    return text_file("a.gltf", gltf_text("\"uri\":\"a.bin\",", nodes));
}

static File glb_file(void) {
    const char *json = scratch_text("%s   ", gltf_text("", "{\"mesh\":0}"));
    const uint32_t json_size = strlen(json) / 4 * 4;
    const File buffer = gltf_buffer();
    File file = {"a.glb"};
    APPEND(&file, uint32_t, 0x46546c67, 2, 28 + json_size + buffer.size, json_size, 0x4e4f534a);
    append(&file, json, json_size);
    APPEND(&file, uint32_t, buffer.size, 0x4e4942);
    append(&file, buffer.bytes, buffer.size);
    return file;
}

/* ---- Loading ---- */

static const char *folder;

static const char *save(File file) {
    return scratch_write_bytes(folder, file.name, file.bytes, file.size);
}

static const char *effect_with(const char *model) {
    return scratch_write(folder, "a.ini", scratch_text("[emitter]\nrate = 1\nmesh = %s\n", model));
}

/* Its one diagnostic, which must be on the line that names it; or "" if it loads. */
static const char *complaint_about(const char *model) {
    Scene scene;
    const mote_status status = scene_load(&scene, effect_with(model), NULL, NULL);
    assert_int_equal(scene.diagnostic_count, status != MOTE_OK);
    if (status != MOTE_OK) assert_int_equal(scene.diagnostics->place.line, 3);
    const char *message = status == MOTE_OK ? "" : scratch_text("%s", scene.diagnostics->message);
    scene_free(&scene);
    return message;
}

static void start(void) {
    folder = scratch_folder();
    save(gltf_buffer());
    if (strstr(complaint_about("gone.obj"), "built without Assimp")) skip();
}

static mote_geometry geometry_of(File file) {
    save(file);
    assert_string_equal(complaint_about(file.name), "");
    Scene scene;
    assert_ok(scene_load(&scene, effect_with(file.name), NULL, NULL));
    const mote_mesh *mesh;
    assert_non_null(mote_effect_material(scene.effect, 0, &mesh));
    mote_geometry copy = mesh->geometry;
    const size_t sizes[] = {copy.vertex_count * sizeof *copy.vertices, copy.triangle_count * 12};
    copy.vertices = memcpy(scratch_memory(sizes[0]), copy.vertices, sizes[0]);
    copy.indices = memcpy(scratch_memory(sizes[1]), copy.indices, sizes[1]);
    scene_free(&scene);
    return copy;
}

#define EACH_VERTEX(geometry)                                                                      \
    for (const mote_mesh_vertex *vertex = (geometry).vertices;                                     \
         vertex < (geometry).vertices + (geometry).vertex_count; vertex++)

#define EVERY_FORMAT                                                                               \
    {                                                                                              \
        gltf_file("{\"mesh\":0}"), glb_file(), text_file("a.obj", OBJ), text_file("a.fbx", FBX),   \
            text_file("a.dae", COLLADA), studio_file(), text_file("a.stl", STL), binary_stl(),     \
            text_file("a.ply", PLY_HEADER("ascii") "0 0 0\n2 0 0\n2 1 0\n0 1 0\n4 0 1 2 3\n"),     \
            binary_ply()                                                                           \
    }

/* ---- Tests ---- */

static void every_format_gives_the_same_rectangle(void **state) {
    start();
    const File files[] = EVERY_FORMAT;
    EACH(i, files) {
        const mote_geometry geometry = geometry_of(files[i]);
        const MeshMeasures measures = measure_mesh(geometry);
        assert_int_equal(geometry.triangle_count, 2);
        assert_vector(vector_public(measures.facing), 0, 0, 2, 1e-5);
        assert_vector(vector_public(measures.low), 0, 0, 0, 1e-5);
        assert_vector(vector_public(measures.high), 2, 1, 0, 1e-5);
        const bool is_gltf = i < 2;
        EACH_VERTEX(geometry) {
            assert_vector(vertex->normal, is_gltf ? 0.6 : 0, 0, is_gltf ? 0.8 : 1, 1e-5);
            assert_near(vertex->u, vertex->position.x / 2 * (is_gltf ? 0.5 : 1), 1e-5);
            assert_near(vertex->v, (1 - vertex->position.y) * (is_gltf ? 0.5 : 1), 1e-5);
        }
    }
    assert_int_equal(geometry_of(text_file("a.obj", OBJ)).vertex_count, 4);
}

static void parts_stand_where_their_nodes_put_them(void **state) {
    start();
    /* The child is stretched and mirrored, and then turned a quarter about z with its parent. */
    const mote_geometry geometry = geometry_of(
        gltf_file("{\"mesh\":0,\"children\":[1],\"rotation\":[0,0,0.70710678,0.70710678]},"
                  "{\"mesh\":0,\"translation\":[0,0,5],\"scale\":[-3,1,1]}"));
    const MeshMeasures measures = measure_mesh(geometry);
    assert_vector(vector_public(measures.facing), 0, 0, 2 + 6, 1e-4);
    assert_vector(vector_public(measures.low), -1, -6, 0, 1e-4);
    assert_vector(vector_public(measures.high), 0, 2, 5, 1e-4);
    EACH_VERTEX(geometry) {
        const double lean = vertex->position.z > 1 ? 0.6 / -3 : 0.6, length = hypot(lean, 0.8);
        assert_vector(vertex->normal, 0, lean / length, 0.8 / length, 1e-4);
    }
}

static void faces_without_normals_are_flat_and_lines_are_left_out(void **state) {
    start();
    const MeshMeasures measures = measure_mesh(geometry_of(
        text_file("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 9 9 9\n"
                           "f 1 3 2\nf 1 2 4\no other\nf 1 4 3\nf 2 3 4\nl 1 5\np 5\n")));
    assert_near(measures.volume, 1.0 / 6, 1e-6);
    assert_near(measures.least_agreement, 1, 1e-6);
    assert_int_equal(measures.open_edges, 0);
    assert_near(measures.high.x, 1, 0);
}

static void a_missing_empty_or_foreign_file_is_an_error_on_its_line(void **state) {
    start();
    assert_contains(complaint_about("gone.glb"), "gone.glb': no such file");
    scratch_write(folder, "folder.obj/file", "");
    assert_contains(complaint_about("folder.obj"), "folder");
    const File files[] = EVERY_FORMAT;
    EACH(i, files) {
        save(text_file(files[i].name, ""));
        assert_contains(complaint_about(files[i].name), "the file is empty");
        save(text_file(files[i].name, "These are some notes, and \x1b no model.\n"));
        assert_contains(complaint_about(files[i].name), "cannot use the model");
    }
    save(text_file("a.blend", OBJ));
    assert_contains(complaint_about("a.blend"), "ends in .obj, .gltf, .glb, .fbx");
    save(text_file("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n"));
    assert_contains(complaint_about("a.obj"), "no triangles");
    save(text_file("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n"));
    assert_contains(complaint_about("a.obj"), "damaged");
    save(gltf_file("{\"mesh\":0}"));
    assert_int_equal(unlink(scratch_text("%s/a.bin", folder)), 0);
    assert_contains(complaint_about("a.gltf"), "it needs 'a.bin': no such file");
}

/* The end of a file may be blank, and a face of OBJ is still one without its last corner. */
static bool is_whole(File file, size_t size) {
    const char *rest = scratch_text("%.*s", (int)(file.size - size), file.bytes + size);
    if (strcmp(file.name, "a.obj") == 0 && strstr(" 4/4/1\n", rest) && strlen(rest) > 5)
        return true;
    return strcmp(rest, "\n") == 0;
}

static void a_file_that_is_cut_off_anywhere_is_an_error(void **state) {
    start();
    const File files[] = EVERY_FORMAT;
    EACH(i, files) {
        for (size_t size = 1; size < files[i].size; size++) {
            save((File){files[i].name, files[i].bytes, size});
            if (!is_whole(files[i], size) && !*complaint_about(files[i].name))
                fail_msg("%s loads with %zu of its %zu bytes", files[i].name, size, files[i].size);
        }
    }
    save(files[0]);
    for (File buffer = gltf_buffer(); buffer.size-- > 0;) {
        save(buffer);
        assert_contains(complaint_about("a.gltf"), "cut off");
    }
}

static File file_of_lines(const char *name, const char *head, const char *line, size_t count) {
    const size_t head_size = strlen(head), line_size = strlen(line);
    File file = {name, scratch_memory(head_size + count * line_size)};
    append(&file, head, head_size);
    for (size_t i = 0; i < count; i++) append(&file, line, line_size);
    return file;
}

static void a_huge_model_is_refused_with_its_limit(void **state) {
    start();
    assert_int_equal(truncate(save(glb_file()), LIMIT_MODEL_BYTES + 1), 0);
    assert_contains(complaint_about("a.glb"), "it is too large: the limit is 128 MiB");
    save(file_of_lines("a.obj", OBJ, "f 1 2 3 4\n", LIMIT_MESH_TRIANGLES / 2));
    assert_contains(complaint_about("a.obj"), "more triangles than the limit of 1048576");

    /* A small file can place a mesh many times: here 1,025 times 1,024 triangles. */
    const char *placing = "<node><instance_geometry url=\"#g\"/></node>", *corners = "0 1 2 0 2 3";
    const char *count = strstr(COLLADA, "2\"><input"), *indices = strstr(COLLADA, corners);
    const char *node = strstr(COLLADA, placing);
    const File faces = file_of_lines("", "", "0 1 2 ", 1022),
               nodes = file_of_lines("", "", placing, 1024);
    save(text_file("a.dae", scratch_text("%.*s1024%.*s%.*s%.*s%.*s%s", (int)(count - COLLADA),
                                         COLLADA, (int)(indices - count - 1), count + 1,
                                         (int)faces.size, faces.bytes, (int)(node - indices),
                                         indices, (int)nodes.size, nodes.bytes, node)));
    assert_contains(complaint_about("a.dae"), "more triangles than the limit of 1048576");
}

static void a_model_is_imported_again_only_if_one_of_its_files_has_changed(void **state) {
    start();
    save(gltf_file("{\"mesh\":0}"));
    Scene first, second, third;
    assert_ok(scene_load(&first, effect_with("a.gltf"), NULL, NULL));
    assert_int_equal(first.file_count, 3);
    assert_string_equal(first.files[1], scratch_text("%s/a.gltf", folder));
    assert_true(path_is_same_file(first.files[2], scratch_text("%s/a.bin", folder)));
    assert_ok(scene_load(&second, effect_with("a.gltf\nsize = 2"), NULL, &first));
    assert_ptr_equal(second.models->shared, first.models->shared);
    assert_int_equal(second.file_count, 3);
    scene_free(&first);

    File wider = gltf_buffer();
    memcpy(wider.bytes + 3 * sizeof(float), &(float){7}, sizeof(float));
    save(wider);
    assert_ok(scene_load(&third, effect_with("a.gltf"), NULL, &second));
    const mote_mesh *mesh;
    mote_effect_material(third.effect, 0, &mesh);
    assert_near(mesh->high.x, 7, 0);
    scene_free(&second);
    scene_free(&third);
}

static void without_assimp_only_a_model_file_is_an_error(void **state) {
    folder = scratch_folder();
    save(text_file("a.obj", OBJ));
    const char *program = built_path("tests/mote-without-assimp");
    const Outcome checked = run_program(program, "check", effect_with("a.obj"));
    assert_status(checked, 1);
    assert_contains(checked.err, "a.ini:3:8: error: mesh: cannot use the model");
    assert_contains(checked.err, "built without Assimp");
    assert_status(run_program(program, "check", effect_with("sphere")), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_rectangle),
        cmocka_unit_test(parts_stand_where_their_nodes_put_them),
        cmocka_unit_test(faces_without_normals_are_flat_and_lines_are_left_out),
        cmocka_unit_test(a_missing_empty_or_foreign_file_is_an_error_on_its_line),
        cmocka_unit_test(a_file_that_is_cut_off_anywhere_is_an_error),
        cmocka_unit_test(a_huge_model_is_refused_with_its_limit),
        cmocka_unit_test(a_model_is_imported_again_only_if_one_of_its_files_has_changed),
        cmocka_unit_test(without_assimp_only_a_model_file_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
