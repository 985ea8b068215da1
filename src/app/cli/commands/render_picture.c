/* The flags of `mote render` that say what kind of picture to make. */
#include "app/cli/commands/render_flags.h"
#include "base/limits.h"

#include <unistd.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, DEFAULT_CELL_SIDE = 128 };

static ExitStatus check_size(const char *what, int64_t width, int64_t height) {
    if (image_size_allowed(width, height)) return EXIT_DONE;
    return say_error(EXIT_BAD_USAGE,
                     "%s would be %lldx%lld pixels, and the limit is %d a side and %d in all", what,
                     (long long)width, (long long)height, LIMIT_IMAGE_SIDE, LIMIT_IMAGE_PIXELS);
}

static ExitStatus plan_size(const FlagValue *values, ExportPlan *plan) {
    bool is_sheet = values[RENDER_SHEET].given;
    plan->width = is_sheet ? DEFAULT_CELL_SIDE : DEFAULT_WIDTH;
    plan->height = is_sheet ? DEFAULT_CELL_SIDE : DEFAULT_HEIGHT;
    if (values[RENDER_SIZE].given) {
        plan->width = values[RENDER_SIZE].width;
        plan->height = values[RENDER_SIZE].height;
    }
    plan->columns = values[RENDER_SHEET].width;
    plan->rows = values[RENDER_SHEET].height;
    plan->padding = (int)values[RENDER_PADDING].whole;
    int64_t samples = plan->look.supersample = (int)values[RENDER_SUPERSAMPLE].whole;
    ExitStatus status = check_size("the picture", plan->width, plan->height);
    if (status == EXIT_DONE)
        status =
            check_size("the supersampled picture", plan->width * samples, plan->height * samples);
    if (status != EXIT_DONE || !is_sheet) return status;
    status = check_size("the sheet", (int64_t)(plan->width + 2 * plan->padding) * plan->columns,
                        (int64_t)(plan->height + 2 * plan->padding) * plan->rows);
    if (status != EXIT_DONE) say_hint("with --sheet, --size is the size of one cell");
    return status;
}

static ExitStatus plan_background(const FlagValue *values, ExportPlan *plan) {
    const FlagValue *background = &values[RENDER_BACKGROUND];
    bool transparent = background->given && (background->is_word || background->color.alpha == 0);
    if (background->given && !transparent && background->color.alpha < 1)
        return say_error(EXIT_BAD_USAGE, "--background must be opaque, or the word transparent");
    if (values[RENDER_ALPHA].given && !transparent)
        return say_error(EXIT_BAD_USAGE, "--alpha needs --background transparent");
    if (transparent && plan->name.format == EXPORT_MP4) {
        say_error(EXIT_BAD_USAGE, "an .mp4 cannot be transparent");
        say_hint("a .webm, .webp or .apng can");
        return EXIT_BAD_USAGE;
    }
    if (transparent && plan->name.format == EXPORT_GIF) {
        say_warning("a .gif has no partial alpha, so soft edges will be cut at half");
        say_hint("a .webp or .apng keeps them");
    }
    plan->look.backdrop = transparent ? RENDER_BACKDROP_NONE : RENDER_BACKDROP_COLOR;
    plan->look.background = background->color;
    plan->look.premultiplied = values[RENDER_ALPHA].word == ALPHA_PREMULTIPLIED;
    return EXIT_DONE;
}

static ExitStatus check_format(const FlagValue *values, const ExportName *name) {
    ExportFormat format = name->format;
    if (values[RENDER_SHEET].given && (format != EXPORT_PNG || name->is_numbered))
        return say_error(EXIT_BAD_USAGE, "--sheet writes one .png, as in -o sheet.png");
    if (values[RENDER_PADDING].given && !values[RENDER_SHEET].given)
        return say_error(EXIT_BAD_USAGE, "--padding needs --sheet");
    if (values[RENDER_QUALITY].given && format != EXPORT_WEBP && format != EXPORT_MP4 &&
        format != EXPORT_WEBM)
        return say_error(EXIT_BAD_USAGE, "--quality is only for .webp, .mp4 and .webm");
    if (format == EXPORT_RAW && isatty(STDOUT_FILENO))
        return say_error(EXIT_BAD_USAGE, "-o - writes raw pixels: send them to a pipe or a file");
    return EXIT_DONE;
}

ExitStatus render_plan_picture(const Arguments *given, const char *output_name, ExportPlan *plan) {
    const FlagValue *values = given->values;
    *plan = (ExportPlan){.look = {.precise = true, .contain_bloom = values[RENDER_SHEET].given},
                         .quality = (int)values[RENDER_QUALITY].whole,
                         .loops = values[RENDER_LOOP].given};
    const char *mistake = name_parse(&plan->name, output_name);
    if (mistake) return say_error(EXIT_BAD_USAGE, "cannot write '%s': %s", output_name, mistake);
    ExitStatus status = check_format(values, &plan->name);
    if (status == EXIT_DONE) status = plan_size(values, plan);
    if (status == EXIT_DONE) status = plan_background(values, plan);
    return status;
}
