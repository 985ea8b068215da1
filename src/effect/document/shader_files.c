/* Reads a shader, once for each path, and puts a uniform's name for each $parameter. Lines and
 * columns stay where they are, so that the compiler's messages fit the user's file. */
#include "effect/document/document.h"

#include "base/builtin.h"
#include "base/random.h"
#include "effect/text/unicode.h"

/* What may stand for a `$`: no word of GLSL starts with one of these. */
#define UNIFORM_PREFIXES "_QZXJKWY"

/* Diagnostics in shaders come after those in effect files, and before those in overrides. */
#define FIRST_SHADER_ORDER (SIZE_MAX / 2)

typedef struct ShaderScan {
    LoadState *load;
    ShaderFile *file;
    bool has_shade, has_failed;
} ShaderScan;

#define SCAN_ERROR(scan, ...)                                                                      \
    ((scan)->has_failed = true, log_error(&(scan)->load->log, __VA_ARGS__))

static Span whole_code(const ShaderFile *file) {
    return (Span){&file->source, file->source.code, file->source.code + file->source.size};
}

/* ---- Comments and the version ---- */

static void blank(ShaderFile *file, const char *start, const char *end) {
    for (char *byte = file->source.code + (start - file->source.code); byte < end; byte++) {
        if (*byte != '\n') *byte = ' ';
    }
}

/* A backslash joins a line to the next. */
static const char *line_end(const char *cursor) {
    while (*cursor && *cursor != '\n') cursor += cursor[0] == '\\' && cursor[1] == '\n' ? 2 : 1;
    return cursor;
}

static void blank_comments(ShaderScan *scan) {
    const Span code = whole_code(scan->file);
    for (const char *start = code.start; (start = strchr(start, '/')); start++) {
        if (start[1] == '/') blank(scan->file, start, line_end(start));
        if (start[1] != '*') continue;
        const char *close = strstr(start + 2, "*/");
        if (!close) {
            SCAN_ERROR(scan, span_part(code, start, start + 2), "end it with */",
                       "this comment is not closed");
        }
        blank(scan->file, start, close ? close + 2 : code.end);
    }
}

/* A word, a $name, or one other character; empty at the end. */
static Span take_token(Span *rest) {
    while (rest->start < rest->end && (unsigned char)*rest->start <= ' ') rest->start++;
    Span token = *rest;
    if (rest->start == rest->end) return token;
    rest->start += *rest->start == '$';
    rest->start = span_word_end(*rest, false);
    if (rest->start == token.start) unicode_next(&rest->start, rest->end);
    token.end = rest->start;
    return token;
}

/* The renderer puts its own lines first, so the file's version must go. */
static void read_directive(ShaderScan *scan, Span mark) {
    Span rest = span_part(mark, mark.end + strspn(mark.end, " \t"), whole_code(scan->file).end);
    if (*rest.start != 'v' || !span_is(take_token(&rest), "version")) return;
    const Span line = span_part(mark, mark.start, line_end(mark.start));
    rest.end = line.end;
    if (!span_is(take_token(&rest), "300") || !span_is(span_trim(rest), "es")) {
        SCAN_ERROR(scan, span_trim(line), "write #version 300 es, or leave the line out",
                   "a shader is written in GLSL ES 3.00");
        log_offer_text(&scan->load->log, span_trim(line), "#version 300 es");
    }
    blank(scan->file, line.start, line.end);
}

/* ---- Parameters ---- */

static bool is_same(Span text, Span other) {
    const ptrdiff_t length = text.end - text.start;
    return length == other.end - other.start && !memcmp(text.start, other.start, (size_t)length);
}

static const ShaderParameter *find_parameter(const ShaderFile *file, Span name) {
    for (size_t i = 0; i < file->parameter_count; i++) {
        if (is_same(file->parameters[i].name, name)) return &file->parameters[i];
    }
    return NULL;
}

static bool is_taken(const ShaderFile *file, const char *uniform) {
    for (size_t i = 0; i < file->parameter_count; i++) {
        if (strcmp(file->parameters[i].uniform, uniform) == 0) return true;
    }
    if (!strstr(file->source.code, uniform)) return false;
    for (Span rest = whole_code(file); rest.start < rest.end;) {
        if (is_same(take_token(&rest), span_of_text(uniform))) return true;
    }
    return false;
}

/* GLSL's names are ASCII, and may not hold two underscores together. NULL if none is free. */
static const char *name_uniform(ShaderScan *scan, Span name) {
    char *uniform = arena_allocate(scan->load->memory, (size_t)(name.end - name.start) + 2, 1);
    if (!uniform) return NULL;
    for (char *out = uniform + 1; name.start < name.end; out++) {
        const uint32_t letter = unicode_next(&name.start, name.end);
        *out = (char)(letter > 'z' ? 'a' + letter % 26 : letter);
        if (*out == '_' && out[-1] == '_') *out = 'x';
    }
    for (const char *prefix = UNIFORM_PREFIXES; *prefix; prefix++) {
        uniform[0] = *prefix;
        if (!is_taken(scan->file, uniform)) return uniform;
    }
    return NULL;
}

static void read_parameter(ShaderScan *scan, Span token) {
    ShaderFile *file = scan->file;
    const Span name = span_part(token, token.start + 1, token.end);
    if (scan->has_failed || find_parameter(file, name)) return;
    if (span_name_end(name, false) == name.start) {
        SCAN_ERROR(scan, token, "", "a parameter's name must follow '$'");
        return;
    }
    if (file->parameter_count == LIMIT_SHADER_PARAMETERS) {
        SCAN_ERROR(scan, token, "", "this shader uses more parameters than the limit of %d",
                   LIMIT_SHADER_PARAMETERS);
        return;
    }
    const char *uniform = name_uniform(scan, name);
    if (uniform) {
        file->parameters[file->parameter_count++] = (ShaderParameter){name, uniform};
    } else {
        SCAN_ERROR(scan, token, "rename the parameter",
                   "too many names in this shader differ from '%s' in the first letter alone",
                   phrase_excerpt(token).text);
    }
}

/* ---- The whole file ---- */

static void scan_tokens(ShaderScan *scan) {
    Span previous = span_of_text("");
    size_t depth = 0;
    for (Span rest = whole_code(scan->file); rest.start < rest.end;) {
        const Span token = take_token(&rest);
        if (*token.start == '$') read_parameter(scan, token);
        if (*token.start == '#') read_directive(scan, token);
        if (is_same(token, span_of_text("uniform"))) {
            log_warning(&scan->load->log, token,
                        "for a number or a colour, put it in [params] and write $name here",
                        "a shader's own uniform is never set");
        }
        if (*token.start == '{') depth++;
        if (*token.start == '}' && depth > 0) depth--;
        if (*token.start == '(' && depth == 0) {
            scan->has_shade |= is_same(previous, span_of_text("shade"));
            if (is_same(previous, span_of_text("displace"))) scan->file->displace = previous;
        }
        previous = token;
    }
}

/* Each character of a comment leaves one space, however many bytes it had. */
static char *write_glsl(Arena *memory, const ShaderFile *file) {
    const SourceText *source = &file->source;
    char *glsl = arena_allocate(memory, source->size + 1, 1), *out = glsl;
    for (Span rest = whole_code(file); glsl && rest.start < rest.end;) {
        if (*rest.start == '$') {
            Span name = take_token(&rest);
            name.start++;
            for (const char *letter = find_parameter(file, name)->uniform; *letter; letter++)
                *out++ = *letter;
            continue;
        }
        const bool continues_character = (source->text[rest.start - source->code] & 0xC0) == 0x80;
        if (*rest.start != ' ' || !continues_character) *out++ = *rest.start;
        rest.start++;
    }
    return glsl;
}

static void translate(LoadState *load, ShaderFile *file) {
    ShaderScan scan = {.load = load, .file = file};
    blank_comments(&scan);
    scan_tokens(&scan);
    if (scan.has_failed) return;
    if (!scan.has_shade) {
        const Span code = whole_code(file);
        log_error(&load->log, span_part(code, code.start, code.start),
                  "the simplest is: vec4 shade(Surface s) { return s.color; }",
                  "this shader does not define 'vec4 shade(Surface s)'");
        return;
    }
    file->glsl = write_glsl(load->memory, file);
    if (file->glsl) file->id = hash_text(0, file->glsl);
}

static void keep_fault(LoadState *load, ShaderFile *file, const char *cause) {
    const Phrase fault =
        cause == file_reader_too_large
            ? phrase_format("it is larger than the limit of %d KiB", LIMIT_SHADER_BYTES >> 10)
            : phrase_format("%s", cause);
    load->memory->failed |= cause == file_reader_no_memory;
    file->fault = arena_copy_text(load->memory, fault.text, strlen(fault.text));
}

static const char *open_builtin(const char *path, mote_file *bytes) {
    const mote_builtin *builtin = builtin_find_shader(path);
    if (builtin) *bytes = (mote_file){.bytes = builtin->bytes, .size = builtin->size};
    return builtin ? NULL : "there is no such built-in shader";
}

static void read_file(LoadState *load, ShaderFile *file) {
    const mote_reader *reader = &load->files.reader;
    SourceText *source = &file->source;
    const bool is_builtin = file_path_is_builtin(source->path);
    mote_file bytes = {0};
    const char *cause = is_builtin
                            ? open_builtin(source->path, &bytes)
                            : reader->open(reader->user, source->path, LIMIT_SHADER_BYTES, &bytes);
    const bool must_close = !cause && !is_builtin && reader->close;
    if (!cause && bytes.size > LIMIT_SHADER_BYTES) cause = file_reader_too_large;
    const bool is_decoded = !cause && source_decode(source, bytes.bytes, bytes.size, load->memory);
    if (must_close) reader->close(reader->user, &bytes);
    if (is_decoded && strlen(source->text) < source->size)
        cause = "it holds zero bytes, so it is not text";
    if (cause) keep_fault(load, file, cause);
    if (is_decoded && !cause) translate(load, file);
}

bool shader_file_read(LoadState *load, const KeyEntry *entry, Reference *reference) {
    const char *path = reference->file.path;
    load_note_file(load, reference->file);
    ShaderFile *file = name_table_find(&load->shader_paths, span_of_text(path));
    if (!file) {
        file = arena_allocate(load->memory, 1, sizeof *file);
        if (!file || !name_table_add(&load->shader_paths, load->memory, path, file)) return false;
        file->source.path = path;
        file->source.order = FIRST_SHADER_ORDER + load->shader_paths.count;
        read_file(load, file);
    }
    if (file->fault) {
        log_error(&load->log, reference->text, "the path starts from the folder of this file",
                  "%s: cannot read '%s': %s", entry->key->about.name, path, file->fault);
    }
    mote_place *place = file->glsl ? arena_allocate(load->memory, 1, sizeof *place) : NULL;
    if (!place) return false;
    *place = span_place(reference->text, load->memory);
    reference->shader = file;
    reference->place = place;
    return true;
}
