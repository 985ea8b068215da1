/* Follows an effect's includes from the main file down, within the limits on their size and depth.
 * A file that is included many times is read once, unless an override or the include changes it. */
#include "effect/document/document.h"

#include "base/builtin.h"

typedef struct FileTree {
    LoadState *load;
    const mote_load_options *options;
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
    const Document *setter; /* these two are null unless the include sets parameters */
    const Section *include;
} FileRequest;

static const Document *read_document(FileTree *tree, const FileRequest *request);

static bool can_share(const FileRequest *request) {
    return request->override_count == 0 && !request->setter;
}

static void report_too_much_text(FileTree *tree, Span where) {
    log_error(&tree->load->log, where, "",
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
        log_error(&tree->load->log, request->where, "", "cannot read this file: %s", cause);
    } else {
        const char *nearest = file_path_nearest_builtin(MOTE_BUILTIN_EFFECT, request->where);
        log_error(&tree->load->log, request->where,
                  nearest ? phrase_format("did you mean the built-in '%s'?", nearest).text
                          : "the path starts from the folder of this file",
                  "file: cannot read '%s': %s", request->path, cause);
        log_offer_text(&tree->load->log, request->where, nearest);
    }
}

/* A built-in that needs surfaces keeps a version without, as plain/NAME, for hosts that draw none.
 */
static const mote_builtin *find_builtin(const LoadState *load, const char *path) {
    const mote_builtin *builtin = mote_builtin_find(MOTE_BUILTIN_EFFECT, path);
    if (!builtin || load->has_surfaces) return builtin;
    const Phrase plain_name = phrase_format(BUILTIN_PLAIN_FOLDER "%s", builtin->name);
    const mote_builtin *plain = mote_builtin_find(MOTE_BUILTIN_EFFECT, plain_name.text);
    return plain ? plain : builtin;
}

static const char *open_file(FileTree *tree, const FileRequest *request, mote_file *bytes,
                             bool *must_close) {
    if (!request->outer && tree->options->text) {
        *bytes = (mote_file){.bytes = tree->options->text, .size = tree->options->text_size};
        return NULL;
    }
    if (file_path_is_builtin(request->path)) {
        const mote_builtin *builtin = find_builtin(tree->load, request->path);
        if (builtin) *bytes = (mote_file){.bytes = builtin->bytes, .size = builtin->size};
        return builtin ? NULL : "there is no such built-in effect";
    }
    const mote_reader *reader = &tree->load->files.reader;
    const char *cause =
        reader->open(reader->user, request->path, LIMIT_TEXT_BYTES - tree->bytes_read, bytes);
    *must_close = !cause && reader->close;
    return cause;
}

static Document *decode_file(FileTree *tree, const FileRequest *request, const mote_file *bytes) {
    Arena *memory = tree->load->memory;
    Document *document = arena_allocate(memory, 1, sizeof *document);
    if (!document) return NULL;
    document->source.path = request->path;
    document->index = document->source.order = tree->load->documents.count;
    document->totals.bytes = bytes->size;
    tree->bytes_read += bytes->size;
    if (!source_decode(&document->source, bytes->bytes, bytes->size, memory)) return NULL;
    if (strlen(document->source.text) < document->source.size) {
        report_unreadable(tree, request, "it holds zero bytes, so it is not text");
        return NULL;
    }
    return arena_append(memory, &tree->load->documents, document) ? document : NULL;
}

static Document *fetch_file(FileTree *tree, const FileRequest *request) {
    const mote_reader *reader = &tree->load->files.reader;
    if (!load_note_path(tree->load, request->path)) return NULL;
    mote_file bytes = {0};
    bool must_close = false;
    const char *cause = open_file(tree, request, &bytes, &must_close);
    if (!cause && bytes.size > LIMIT_TEXT_BYTES - tree->bytes_read) cause = file_reader_too_large;
    if (cause) report_unreadable(tree, request, cause);
    Document *document = cause ? NULL : decode_file(tree, request, &bytes);
    if (must_close) reader->close(reader->user, &bytes);
    return document;
}

/* ---- Includes ---- */

static const char *include_path(FileTree *tree, const Document *document, Span text) {
    const mote_builtin *builtin = file_path_builtin(MOTE_BUILTIN_EFFECT, text);
    if (builtin && !file_path_has_extension(text)) return builtin->path;
    const FoundFile file = file_search(&tree->load->files, document->source.path, text);
    for (const char *const *missing = file.missing; *missing; missing++)
        load_note_path(tree->load, *missing);
    return file.path;
}

static bool check_route(FileTree *tree, const FileRequest *request, size_t depth_below) {
    for (const FileRequest *outer = request->outer; outer; outer = outer->outer) {
        if (strcmp(outer->normal_path, request->normal_path) != 0) continue;
        log_error(&tree->load->log, request->where, "",
                  "file: this makes a cycle: '%s' would include itself", request->path);
        return false;
    }
    if (request->depth + depth_below <= LIMIT_CHAIN_DEPTH) return true;
    log_error(&tree->load->log, request->where, "", "file: includes go deeper than the limit of %d",
              LIMIT_CHAIN_DEPTH);
    tree->load->is_past_limit = true;
    return false;
}

/* Keeps the overrides that are for the inside of this include. */
static void pass_overrides_down(Arena *memory, const Document *document, const Section *include,
                                FileRequest *request) {
    const FileRequest *outer = request->outer;
    KeyOverride *passed = NULL;
    for (size_t i = 0; i < outer->override_count; i++) {
        KeyOverride override = outer->overrides[i];
        if (override_descend(document, &override) != include) continue;
        if (!passed) passed = arena_allocate(memory, outer->override_count, sizeof *passed);
        if (passed) passed[request->override_count++] = override;
    }
    request->overrides = passed;
}

static const Document *read_include(FileTree *tree, const FileRequest *outer,
                                    const Document *document, const Section *include) {
    Arena *memory = tree->load->memory;
    const KeyEntry *entry = section_entry(include, KEY_INCLUDE_FILE);
    if (!entry) {
        log_error(&tree->load->log, include->header, "add file = other.ini",
                  "this include needs a 'file'");
    }
    const char *path =
        entry && !entry->is_broken ? include_path(tree, document, entry->text) : NULL;
    if (!path) return NULL;
    FileRequest request = {path, path, outer, outer->depth + 1, .where = entry->text};
    pass_overrides_down(memory, document, include, &request);
    if (include->settings) {
        request.setter = document;
        request.include = include;
    }
    const Document *included =
        can_share(&request) ? name_table_find(&tree->shared, span_of_text(path)) : NULL;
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
        log_error(&tree->load->log, where, "",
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

static void read_includes(FileTree *tree, const FileRequest *request, Document *document) {
    DocumentTotals *totals = &document->totals;
    totals->forces = document->counts[SECTION_FORCE];
    totals->colliders = document->counts[SECTION_COLLIDER];
    for (Section *section = document->sections; section && !must_stop(tree->load);
         section = section->next) {
        section->first_emitter = (uint32_t)totals->emitters;
        if (section->kind == SECTION_EMITTER) totals->emitters++;
        if (section->kind == SECTION_INCLUDE) {
            section->included = read_include(tree, request, document, section);
            if (section->included) add_totals(totals, &section->included->totals);
        }
        if (!must_stop(tree->load)) check_totals(tree, totals, section->header);
    }
}

static void check_has_emitter(LoadState *load, const Document *document) {
    if (document->counts[SECTION_EMITTER] + document->counts[SECTION_INCLUDE] > 0) return;
    if (document->may_lack_sections) return;
    const Span start = {&document->source, document->source.code, document->source.code};
    log_error(&load->log, start, "add a line [emitter], and under it rate = 50",
              "there is no emitter in this file");
    log_offer(&load->log, FIX_ADD_SECTION, start, "[emitter]\nrate = 50");
}

static const Document *read_document(FileTree *tree, const FileRequest *request) {
    LoadState *load = tree->load;
    Document *document = fetch_file(tree, request);
    if (!document) return NULL;
    document_read(load, document);
    document->setter = request->setter;
    if (request->include && !must_stop(load))
        include_apply_settings(load, request->include, document);
    for (size_t i = 0; i < request->override_count && !must_stop(load); i++) {
        override_apply(load, document, request->overrides[i]);
    }
    if (must_stop(load)) return NULL;
    check_has_emitter(load, document);
    document_order_parameters(load, document);
    document_link(load, document);
    document_find_references(load, document);
    document_fetch_assets(load, document);
    read_includes(tree, request, document);
    if (can_share(request)) {
        name_table_add(&tree->shared, load->memory, request->normal_path, document);
    }
    return document;
}

/* ---- The main file ---- */

static void read_overrides(LoadState *load, const mote_load_options *options,
                           FileRequest *request) {
    KeyOverride *overrides =
        arena_allocate(load->memory, options->override_count, sizeof *overrides);
    request->overrides = overrides;
    for (size_t i = 0; overrides && i < options->override_count; i++) {
        const size_t order = SIZE_MAX - options->override_count + i;
        request->override_count +=
            override_read(load, options->overrides[i], order, &overrides[request->override_count]);
    }
}

void file_tree_read(LoadState *load, const char *path, const mote_load_options *options) {
    FileTree tree = {.load = load, .options = options};
    load->files = file_search_start(load->memory, options);
    load->has_surfaces = options->surfaces;
    if (options->decoder) load->decoder = *options->decoder;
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
