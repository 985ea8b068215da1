#include "assets/models/inspection.h"

#include "base/memory.h"

#include <string.h>

/* ---- Text ---- */

typedef struct Slice {
    const char *start, *end;
} Slice;

static Slice whole(Bytes file) {
    return (Slice){(const char *)file.start, (const char *)file.start + file.size};
}

static size_t length_of(Slice slice) {
    return (size_t)(slice.end - slice.start);
}

static bool is(Slice slice, const char *word) {
    return length_of(slice) == strlen(word) && memcmp(slice.start, word, strlen(word)) == 0;
}

/* Empty at the end. */
static Slice take_word(Slice *rest) {
    while (rest->start < rest->end && (unsigned char)*rest->start <= ' ') rest->start++;
    const char *start = rest->start;
    while (rest->start < rest->end && (unsigned char)*rest->start > ' ') rest->start++;
    return (Slice){start, rest->start};
}

/* With its newline, if it has one. */
static Slice take_line(Slice *rest) {
    const char *start = rest->start, *newline = memchr(start, '\n', length_of(*rest));
    rest->start = newline ? newline + 1 : rest->end;
    return (Slice){start, rest->start};
}

/* The whole number that a word starts with, or else 0. It stops growing far past any count. */
static uint64_t count_in(Slice word) {
    uint64_t count = 0;
    for (; word.start < word.end && *word.start >= '0' && *word.start <= '9'; word.start++)
        if (count <= UINT32_MAX) count = 10 * count + (uint64_t)(*word.start - '0');
    return count;
}

static size_t triangles_in(uint64_t corners) {
    return corners > 2 ? (size_t)corners - 2 : 0;
}

/* ---- OBJ ---- */

static size_t count_words(Slice line) {
    size_t count = 0;
    for (Slice word; length_of(word = take_word(&line)) > 0 && *word.start != '#';) count++;
    return count;
}

static size_t count_slashes(Slice word) {
    size_t count = 0;
    for (; word.start < word.end; word.start++) count += *word.start == '/';
    return count;
}

/* All the corners of a face have one form, such as 1/2/3. */
static bool is_part_of_a_line(Slice line) {
    const Slice keyword = take_word(&line);
    if (is(keyword, "v") || is(keyword, "vn")) return count_words(line) < 3;
    if (!is(keyword, "f")) return false;
    const size_t count = count_words(line);
    if (count < 3) return true;
    const Slice first = take_word(&line);
    Slice last = first;
    for (size_t i = 1; i < count; i++) last = take_word(&line);
    return count_slashes(last) < count_slashes(first) ||
           (last.end[-1] == '/' && first.end[-1] != '/');
}

Inspection inspect_obj(Bytes file) {
    Inspection found = {0};
    for (Slice rest = whole(file); length_of(rest) > 0;) {
        Slice line = take_line(&rest);
        if (line.end[-1] != '\n' && line.end[-1] != '\r')
            found.is_cut_off = is_part_of_a_line(line);
        if (is(take_word(&line), "f")) found.triangles += triangles_in(count_words(line));
    }
    return found;
}

/* ---- GLB, Collada and STL ---- */

Inspection inspect_glb(Bytes file) {
    const uint32_t declared = bytes_read(&file, 8, 4);
    if (file.overrun) return (Inspection){.is_cut_off = true};
    if (memcmp(file.start, "glTF", 4) != 0) return (Inspection){.is_damaged = true};
    return (Inspection){.is_cut_off = declared > file.size};
}

/* The root's closing tag is the last, unless comments follow it. */
Inspection inspect_collada(Bytes file) {
    static const char tag[] = "</COLLADA";
    const size_t length = sizeof tag - 1;
    for (size_t end = file.size; end >= length; end--) {
        if (memcmp(file.start + end - length, tag, length) == 0)
            return (Inspection){.is_cut_off = !memchr(file.start + end, '>', file.size - end)};
    }
    const bool is_xml = memchr(file.start, '<', file.size) != NULL;
    return (Inspection){.is_cut_off = is_xml, .is_damaged = !is_xml};
}

Inspection inspect_stl(Bytes file) {
    enum { HEADER_BYTES = 84, TRIANGLE_BYTES = 50 };
    const uint32_t count = bytes_read(&file, HEADER_BYTES - 4, 4);
    const uint64_t binary_size = HEADER_BYTES + (uint64_t)count * TRIANGLE_BYTES;
    if (binary_size == file.size) return (Inspection){.triangles = count};
    Slice rest = whole(file);
    if (!is(take_word(&rest), "solid")) return (Inspection){.is_cut_off = binary_size > file.size};
    Inspection found = {.is_cut_off = true};
    for (Slice word; length_of(word = take_word(&rest)) > 0;) {
        found.triangles += is(word, "facet");
        if (is(word, "facet") || is(word, "endsolid")) found.is_cut_off = is(word, "facet");
    }
    return found;
}

/* ---- PLY ---- */

typedef struct PlyBody {
    Bytes file;
    Slice rest;
    bool is_text;
    Inspection found;
} PlyBody;

/* In bytes; 0 for a word that is no type. */
static unsigned ply_size_of(Slice type) {
    static const struct {
        unsigned size;
        const char *names[6];
    } types[] = {{1, {"char", "uchar", "int8", "uint8"}},
                 {2, {"short", "ushort", "int16", "uint16"}},
                 {4, {"int", "uint", "float", "int32", "uint32", "float32"}},
                 {8, {"double", "float64"}}};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        for (size_t j = 0; j < COUNT_OF(types[i].names) && types[i].names[j]; j++)
            if (is(type, types[i].names[j])) return types[i].size;
    }
    return 0;
}

/* Steps over a number, and gives its value if it is a count. */
static uint64_t ply_take_number(PlyBody *body, unsigned size) {
    if (body->is_text) {
        const Slice word = take_word(&body->rest);
        body->found.is_cut_off |= length_of(word) == 0;
        return count_in(word);
    }
    body->found.is_cut_off |= length_of(body->rest) < size;
    if (body->found.is_cut_off) return 0;
    const size_t offset = body->file.size - length_of(body->rest);
    body->rest.start += size;
    return size <= 4 ? bytes_read(&body->file, offset, size) : 0;
}

typedef struct PlyProperty {
    unsigned count_size; /* 0 unless it is a list */
    unsigned size;
    bool is_face;
} PlyProperty;

enum { PLY_MOST_PROPERTIES = 256 }; /* of one element */

/* Takes the lines that follow an `element` line, up to the next. */
static size_t ply_take_properties(PlyBody *body, Slice *header, PlyProperty *properties) {
    size_t count = 0;
    for (Slice rest = *header; length_of(rest) > 0; *header = rest) {
        Slice line = take_line(&rest);
        const Slice keyword = take_word(&line), type = take_word(&line);
        if (is(keyword, "element")) break;
        if (!is(keyword, "property")) continue;
        PlyProperty property = {.size = ply_size_of(type)};
        if (is(type, "list")) {
            property.count_size = ply_size_of(take_word(&line));
            property.size = property.count_size ? ply_size_of(take_word(&line)) : 0;
            const Slice name = take_word(&line);
            property.is_face = is(name, "vertex_indices") || is(name, "vertex_index");
        }
        body->found.is_damaged |= property.size == 0 || count == PLY_MOST_PROPERTIES;
        if (!body->found.is_damaged) properties[count++] = property;
    }
    return count;
}

static void ply_take_elements(PlyBody *body, Slice *header, uint64_t count, bool are_faces) {
    PlyProperty properties[PLY_MOST_PROPERTIES];
    const size_t property_count = ply_take_properties(body, header, properties);
    body->found.is_damaged |= property_count == 0 && count > 0;
    for (uint64_t i = 0; i < count && !body->found.is_cut_off && !body->found.is_damaged; i++) {
        for (const PlyProperty *each = properties; each < properties + property_count; each++) {
            const uint64_t length = each->count_size ? ply_take_number(body, each->count_size) : 1;
            if (are_faces && each->is_face) body->found.triangles += triangles_in(length);
            for (uint64_t j = 0; j < length && !body->found.is_cut_off; j++)
                ply_take_number(body, each->size);
        }
    }
}

/* Walks through all the numbers that the header promises. */
Inspection inspect_ply(Bytes file) {
    PlyBody body = {.file = file, .rest = whole(file)};
    Slice header = body.rest;
    if (file.size >= 3 && memcmp(file.start, "ply", 3) != 0 && memcmp(file.start, "PLY", 3) != 0)
        return (Inspection){.is_damaged = true};
    for (Slice line = take_line(&body.rest); !is(take_word(&line), "end_header");) {
        if (length_of(body.rest) == 0) return (Inspection){.is_cut_off = true};
        line = take_line(&body.rest);
    }
    for (header.end = body.rest.start; length_of(header) > 0;) {
        Slice line = take_line(&header);
        const Slice keyword = take_word(&line), name = take_word(&line);
        if (is(keyword, "format")) {
            body.is_text = is(name, "ascii");
            body.file.big_endian = is(name, "binary_big_endian");
        } else if (is(keyword, "element")) {
            ply_take_elements(&body, &header, count_in(take_word(&line)), is(name, "face"));
        }
    }
    return body.found;
}
