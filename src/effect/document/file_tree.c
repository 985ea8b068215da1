#include "effect/document/file_tree.h"

#include "effect/text/file_path.h"
#include "effect/text/file_reader.h"

typedef struct FileTree {
    LoadState *load;
    const mote_load_options *options;
    mote_reader reader;
    Array *documents, *paths;
    NameTable tried;  /* the paths again */
    NameTable shared; /* finished documents without overrides, by normal path */
    size_t bytes_read;
} FileTree;

/* One step of the way down from the main file. */
typedef struct FileRequest {
    const char *path, *normal_path;
    const struct FileRequest *outer;
    size_t depth;
    Span where; /* what to blame if it cannot be read */
    const KeyOverride *overrides;
    size_t override_count;
} FileRequest;

static const Document *read_document(FileTree *tree, const FileRequest *request);

static void report_too_much_text(FileTree *tree, Span where) {
    notes_error(&tree->load->notes, where, "",
                "the text, with includes expanded, is larger than the limit of %d MiB",
                LIMIT_TEXT_BYTES >> 20);
    tree->load->is_past_limit = true;
}

/* ---- One file ---- */

static void report_unreadable(FileTree *tree, const FileRequest *request, const char *cause) {
    if (cause == file_reader_no_memory) {
        tree->load->memory->failed = true;
    } else if (cause == file_reader_too_large) {
        report_too_much_text(tree, request->where);
    } else if (!request->outer) {
        notes_error(&tree->load->notes, request->where, "", "cannot read this file: %s", cause);
    } else {
        const char *nearest = file_path_nearest_builtin(MOTE_BUILTIN_EFFECT, request->where);
        notes_error(&tree->load->notes, request->where,
                    nearest ? phrase_format("did you mean the built-in '%s'?", nearest).text
                            : "the path starts from the folder of this file",
                    "file: cannot read '%s': %s", request->path, cause);
    }
}

static const char *open_file(FileTree *tree, const FileRequest *request, mote_file *file,
                             bool *must_close) {
    if (!request->outer && tree->options->text) {
        *file = (mote_file){.bytes = tree->options->text, .size = tree->options->text_size};
        return NULL;
    }
    if (file_path_is_builtin(request->path)) {
        const mote_builtin *builtin = mote_builtin_find(MOTE_BUILTIN_EFFECT, request->path);
        if (builtin) *file = (mote_file){.bytes = builtin->bytes, .size = builtin->size};
        return builtin ? NULL : "there is no such built-in effect";
    }
    const char *cause = tree->reader.open(tree->reader.user, request->path,
                                          LIMIT_TEXT_BYTES - tree->bytes_read, file);
    *must_close = !cause && tree->reader.close;
    return cause;
}

static Document *decode_file(FileTree *tree, const FileRequest *request, const mote_file *bytes) {
    Arena *memory = tree->load->memory;
    Document *file = arena_allocate(memory, 1, sizeof *file);
    if (!file) return NULL;
    *file = (Document){.source = {.path = request->path, .order = tree->documents->count},
                       .normal_path = request->normal_path,
                       .index = tree->documents->count,
                       .totals.bytes = bytes->size};
    tree->bytes_read += bytes->size;
    if (!source_decode(&file->source, bytes->bytes, bytes->size, memory)) return NULL;
    if (strlen(file->source.text) < file->source.size) {
        report_unreadable(tree, request, "it holds zero bytes, so it is not text");
        return NULL;
    }
    return arena_append(memory, tree->documents, file) ? file : NULL;
}

static Document *fetch_file(FileTree *tree, const FileRequest *request) {
    if (!name_table_find(&tree->tried, span_of_text(request->path))) {
        if (!arena_append(tree->load->memory, tree->paths, request->path)) return NULL;
        name_table_add(&tree->tried, tree->load->memory, request->path, tree);
    }
    mote_file bytes = {0};
    bool must_close = false;
    const char *cause = open_file(tree, request, &bytes, &must_close);
    if (!cause && bytes.size > LIMIT_TEXT_BYTES - tree->bytes_read) cause = file_reader_too_large;
    if (cause) report_unreadable(tree, request, cause);
    Document *file = cause ? NULL : decode_file(tree, request, &bytes);
    if (must_close) tree->reader.close(tree->reader.user, &bytes);
    return file;
}

/* ---- Includes ---- */

static const char *include_path(Arena *memory, const Document *file, Span text) {
    const mote_builtin *builtin = file_path_builtin(MOTE_BUILTIN_EFFECT, text);
    if (builtin && !file_path_has_extension(text)) return builtin->path;
    return file_path_resolve(memory, file->source.path, text);
}

static bool check_route(FileTree *tree, const FileRequest *request, size_t depth_below) {
    for (const FileRequest *outer = request->outer; outer; outer = outer->outer) {
        if (strcmp(outer->normal_path, request->normal_path) != 0) continue;
        notes_error(&tree->load->notes, request->where, "",
                    "file: this makes a cycle: '%s' would include itself", request->path);
        return false;
    }
    if (request->depth + depth_below <= LIMIT_CHAIN_DEPTH) return true;
    notes_error(&tree->load->notes, request->where, "",
                "file: includes go deeper than the limit of %d", LIMIT_CHAIN_DEPTH);
    tree->load->is_past_limit = true;
    return false;
}

/* Keeps the overrides that are for the inside of this include. */
static void pass_overrides_down(Arena *memory, const Document *file, const Section *include,
                                FileRequest *request) {
    const FileRequest *outer = request->outer;
    KeyOverride *passed = NULL;
    for (size_t i = 0; i < outer->override_count; i++) {
        KeyOverride override = outer->overrides[i];
        if (key_override_descend(file, &override) != include) continue;
        if (!passed) passed = arena_allocate(memory, outer->override_count, sizeof *passed);
        if (passed) passed[request->override_count++] = override;
    }
    request->overrides = passed;
}

static const Document *read_include(FileTree *tree, const FileRequest *outer, const Document *file,
                                    const Section *include) {
    Arena *memory = tree->load->memory;
    const KeyEntry *entry = section_entry(include, KEY_INCLUDE_FILE);
    if (!entry) {
        notes_error(&tree->load->notes, include->header, "add file = other.ini",
                    "this include needs a 'file'");
    }
    const char *path = entry && !entry->is_broken ? include_path(memory, file, entry->text) : NULL;
    if (!path) return NULL;
    FileRequest request = {path, path, outer, outer->depth + 1, .where = entry->text};
    pass_overrides_down(memory, file, include, &request);
    const Document *included =
        request.override_count == 0 ? name_table_find(&tree->shared, span_of_text(path)) : NULL;
    if (!check_route(tree, &request, included ? included->totals.depth : 0)) return NULL;
    return included ? included : read_document(tree, &request);
}

static void add_totals(DocumentTotals *totals, const DocumentTotals *inner) {
    totals->bytes += inner->bytes;
    totals->emitters += inner->emitters;
    totals->forces += inner->forces;
    totals->colliders += inner->colliders;
    totals->includes += inner->includes + 1;
    if (totals->depth <= inner->depth) totals->depth = inner->depth + 1;
}

static void check_totals(FileTree *tree, const DocumentTotals *totals, Span where) {
    if (totals->emitters > LIMIT_EMITTERS || totals->includes > LIMIT_INCLUDES) {
        const bool is_emitters = totals->emitters > LIMIT_EMITTERS;
        notes_error(&tree->load->notes, where, "",
                    "with includes expanded, there are more %s than the limit of %d",
                    is_emitters ? "emitters" : "includes",
                    is_emitters ? LIMIT_EMITTERS : LIMIT_INCLUDES);
        tree->load->is_past_limit = true;
    } else if (totals->bytes > LIMIT_TEXT_BYTES) {
        report_too_much_text(tree, where);
    }
}

static bool must_stop(const LoadState *load) {
    return load->is_past_limit || load->memory->failed;
}

static void read_includes(FileTree *tree, const FileRequest *request, Document *file) {
    DocumentTotals *totals = &file->totals;
    totals->forces = file->counts[SECTION_FORCE];
    totals->colliders = file->counts[SECTION_COLLIDER];
    for (Section *each = file->sections; each && !must_stop(tree->load); each = each->next) {
        each->first_emitter = (uint32_t)totals->emitters;
        if (each->kind == SECTION_EMITTER) totals->emitters++;
        if (each->kind == SECTION_INCLUDE) {
            each->included = read_include(tree, request, file, each);
            if (each->included) add_totals(totals, &each->included->totals);
        }
        if (!must_stop(tree->load)) check_totals(tree, totals, each->header);
    }
}

static void check_has_emitter(LoadState *load, const Document *file) {
    if (file->counts[SECTION_EMITTER] + file->counts[SECTION_INCLUDE] > 0) return;
    if (file->may_lack_sections) return;
    const Span start = {&file->source, file->source.code, file->source.code};
    notes_error(&load->notes, start, "add a line [emitter], and under it rate = 50",
                "there is no emitter in this file");
}

static const Document *read_document(FileTree *tree, const FileRequest *request) {
    LoadState *load = tree->load;
    Document *file = fetch_file(tree, request);
    if (!file) return NULL;
    document_read(load, file);
    for (size_t i = 0; i < request->override_count && !must_stop(load); i++) {
        key_override_apply(load, file, request->overrides[i]);
    }
    if (must_stop(load)) return NULL;
    check_has_emitter(load, file);
    document_order_parameters(load, file);
    document_link(load, file);
    document_find_textures(load, file);
    read_includes(tree, request, file);
    if (request->override_count == 0) {
        name_table_add(&tree->shared, load->memory, file->normal_path, file);
    }
    return file;
}

/* ---- The main file ---- */

static void read_overrides(LoadState *load, const mote_load_options *options,
                           FileRequest *request) {
    KeyOverride *overrides =
        arena_allocate(load->memory, options->override_count, sizeof *overrides);
    request->overrides = overrides;
    for (size_t i = 0; overrides && i < options->override_count; i++) {
        const size_t order = SIZE_MAX - options->override_count + i;
        request->override_count += key_override_read(load, options->overrides[i], order,
                                                     &overrides[request->override_count]);
    }
}

void file_tree_read(LoadState *load, const char *path, const mote_load_options *options,
                    Array *documents, Array *paths) {
    FileTree tree = {load, options, options->reader, documents, .paths = paths};
    if (!tree.reader.open) tree.reader = mote_file_reader(&options->allocator);
    const mote_builtin *builtin = file_path_is_builtin(path)
                                      ? file_path_builtin(MOTE_BUILTIN_EFFECT, span_of_text(path))
                                      : NULL;
    SourceText *unread = arena_allocate(load->memory, 1, sizeof *unread);
    FileRequest request = {.path = builtin ? builtin->path
                                           : arena_copy_text(load->memory, path, strlen(path)),
                           .where.source = unread};
    if (!unread || !request.path) return;
    unread->path = request.path;
    request.normal_path = file_path_resolve(load->memory, "", span_of_text(request.path));
    read_overrides(load, options, &request);
    if (!load->memory->failed) read_document(&tree, &request);
}
