#include "app/import/import.h"

#include "app/import/common/text.h"
#include "app/import/designer/designer.h"
#include "app/import/gdx/gdx.h"
#include "app/import/screenful.h"
#include "platform/program/libc.h"

#include <stdlib.h>
#include <string.h>

enum { HEAD_BYTES = 1024 }; /* enough of a file to tell its format */

/* Reads the job's source and writes its emitters, or fails the job. */
typedef void Converter(ImportJob *job);

static void refuse_binary_plist(ImportJob *job) {
    job_fail(job, 0,
             "convert it to XML: 'plutil -convert xml1 FILE' on macOS, or "
             "'plistutil -i FILE -o NEW.plist' elsewhere",
             "this is a binary property list, and mote reads only XML ones");
}

static void refuse_unknown(ImportJob *job) {
    const char *start = job->source + strspn(job->source, " \t\n");
    const char *hint = "mote imports Particle Designer .pex, cocos2d .plist and libGDX 2D .p files";
    if (!*start) {
        job_fail(job, 0, "", "the file is empty");
    } else if (strstr(start, "[emitter")) {
        job_fail(job, 0, "play it as it is", "this is already a mote effect");
    } else {
        job_fail(job, 0, hint, "the file is in no format that mote knows");
    }
}

static Converter *converter_for(const char *text) {
    if (strncmp(text, "bplist0", 7) == 0) return refuse_binary_plist;
    if (gdx_recognizes(text)) return gdx_convert;
    text += strspn(text, " \t\n");
    /* A TGA image can start with '<' too, but its next byte is 0 or 1. */
    return text[0] == '<' && text[1] > ' ' && text[1] <= 'z' ? designer_convert : refuse_unknown;
}

bool import_recognizes(const void *bytes, size_t size) {
    char head[TEXT_GROWTH * HEAD_BYTES + 1];
    text_decode(bytes, size < HEAD_BYTES ? size : HEAD_BYTES, head);
    return converter_for(head) != refuse_unknown;
}

static void write_emitters(ImportJob *job, const void *bytes, size_t size) {
    if (size > LIMIT_TEXT_BYTES) {
        job_fail(job, 0, "", "the file is larger than the limit of %d MiB", LIMIT_TEXT_BYTES >> 20);
        return;
    }
    char *source = job_allocate(job, TEXT_GROWTH * size + 1);
    if (!source) return;
    text_decode(bytes, size, source);
    job->source = source;
    converter_for(source)(job);
}

static const char *add_heading(ImportJob *job, const char *camera, const char *emitters) {
    char name[LIMIT_NAME_BYTES + 1];
    text_make_name(text_base_name(job->options->path), " .-_()", name, sizeof name);
    const char *background = job->darkens && !job->shows_on_black
                                 ? "background      = #a0a0a0  ; it would not show on black\n"
                                 : "";
    return job_format(job,
                      "; Imported from %s. Lengths are in pixels, and y points up.\n\n"
                      "[effect]\ndimensions      = 2\n%s%s%s",
                      name, background, camera, emitters);
}

/* The source formats have no limits, so values that are each in range can multiply to one that is
 * not. Only the loader knows for sure. NULL if the job has failed. */
static mote_effect *load_text(ImportJob *job, const char *text) {
    mote_load_options options = mote_load_defaults();
    options.text = text;
    options.text_size = strlen(text);
    mote_effect *effect = NULL;
    mote_report *report = NULL;
    const mote_status status = mote_effect_load("converted.ini", &options, &effect, &report);
    if (status == MOTE_ERROR_MEMORY) job_out_of_memory(job);
    const mote_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = mote_report_diagnostic(report, i)) != NULL; i++) {
        if (diagnostic->severity != MOTE_SEVERITY_ERROR) continue;
        job_fail(job, 0, "", "the converted effect is beyond mote's limits: %s, in '%.80s'",
                 diagnostic->message, diagnostic->place.text);
    }
    if (status != MOTE_OK) job_fail(job, 0, "", "the converted effect is beyond mote's limits");
    mote_report_free(report);
    return effect;
}

static const char *convert(ImportJob *job, const void *bytes, size_t size) {
    char *emitters = NULL;
    size_t length = 0;
    job->diagnostics = job_allocate(job, LIMIT_DIAGNOSTICS * sizeof *job->diagnostics);
    job->images = job_allocate(job, LIMIT_IMPORT_IMAGES * sizeof *job->images);
    job->text = job->status == MOTE_OK ? open_memstream(&emitters, &length) : NULL;
    if (!job->text) {
        job_out_of_memory(job);
        return NULL;
    }
    write_emitters(job, bytes, size);
    const bool lost = ferror(job->text);
    if (fclose(job->text) != 0 || lost || !emitters) job_out_of_memory(job);
    mote_effect *effect =
        job->status == MOTE_OK ? load_text(job, add_heading(job, "", emitters)) : NULL;
    const char *text =
        effect ? add_heading(job, screenful_camera_section(job, effect), emitters) : NULL;
    mote_effect_free(effect);
    free(emitters);
    return job->status == MOTE_OK ? text : NULL;
}

mote_status import_convert(const void *bytes, size_t size, const ImportOptions *options,
                           ImportResult *result) {
    *result = (ImportResult){0};
    const locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!c_locale) return MOTE_ERROR_MEMORY;
    const locale_t caller_locale = uselocale(c_locale);
    ImportJob job = {.options = options};
    const char *text = convert(&job, bytes, size);
    uselocale(caller_locale);
    freelocale(c_locale);

    *result = (ImportResult){.text = text,
                             .text_size = text ? strlen(text) : 0,
                             .images = job.images,
                             .image_count = text ? job.image_count : 0,
                             .diagnostics = job.diagnostics,
                             .diagnostic_count = job.diagnostic_count,
                             .memory = job.memory};
    return job.status;
}

void import_result_free(ImportResult *result) {
    job_release(result->memory);
    *result = (ImportResult){0};
}
