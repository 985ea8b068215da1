/* Chooses the size of a frame and of a sheet, and checks the flags that bear on pixel art. */
#include "app/cli/commands/render/render_settings.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, DEFAULT_CELL_SIDE = 128 };

/* Pixel art gets no border. A game wants a sheet of it at its own size, and anything else is to be
 * looked at. */
static void choose_default_size(bool is_sheet, ExportSettings *settings) {
    const mote_gl_pixel_art *art = &settings->look.art;
    settings->width = is_sheet ? DEFAULT_CELL_SIDE : DEFAULT_WIDTH;
    settings->height = is_sheet ? DEFAULT_CELL_SIDE : DEFAULT_HEIGHT;
    if (!pixel_art_has_grid(art)) return;
    const int fitting = settings_picture_area(settings).factor;
    const int factor = is_sheet || fitting == 0 ? 1 : fitting;
    settings->width = art->width * factor;
    settings->height = art->height * factor;
}

static ExitStatus check_grid(const ExportSettings *settings) {
    const mote_gl_pixel_art *art = &settings->look.art;
    const PixelArea area = settings_picture_area(settings);
    if (settings->look.supersample > 1) {
        say_error(EXIT_BAD_USAGE,
                  "--supersample smooths, and an effect with 'pixels' is not smoothed");
        say_hint("leave it out, or draw a smooth picture with --set effect.pixels=");
        return EXIT_BAD_USAGE;
    }
    if (area.factor == 0) {
        say_error(EXIT_BAD_USAGE, "--size %dx%d is too small for the effect's pixels = %dx%d",
                  settings->width, settings->height, art->width, art->height);
        say_hint("give --size %dx%d or a multiple, or draw fewer with --set effect.pixels=%dx%d",
                 art->width, art->height, settings->width, settings->height);
        return EXIT_BAD_USAGE;
    }
    if (area.width < settings->width && area.height < settings->height) {
        say_warning("--size %dx%d is no whole multiple of pixels = %dx%d, so the picture has a "
                    "border",
                    settings->width, settings->height, art->width, art->height);
        say_hint("--size %dx%d or %dx%d has none", area.width, area.height, area.width + art->width,
                 area.height + art->height);
    }
    return EXIT_DONE;
}

static ExitStatus check_colors(const ExportSettings *settings) {
    const bool has_palette = settings->look.art.has_palette;
    if (settings->look.cut_out && !has_palette) {
        say_warning("a .gif has no partial alpha, so soft edges will be cut at half");
        say_hint("a .webp or .apng keeps them");
    }
    if (!has_palette || !settings_are_lossy_webp(settings)) return EXIT_DONE;
    say_error(EXIT_BAD_USAGE, "--quality %d would add colours that are not in the effect's palette",
              settings->quality);
    say_hint("leave it out: a .webp is then lossless");
    return EXIT_BAD_USAGE;
}

static ExitStatus check_size(const char *what, int64_t width, int64_t height) {
    if (image_size_allowed(width, height)) return EXIT_DONE;
    return say_error(EXIT_BAD_USAGE,
                     "%s would be %lldx%lld pixels, and the limit is %d a side and %d in all", what,
                     (long long)width, (long long)height, LIMIT_IMAGE_SIDE, LIMIT_IMAGE_PIXELS);
}

static ExitStatus check_limits(const ExportSettings *settings) {
    const int64_t samples = settings->look.supersample;
    ExitStatus status = check_size("the supersampled picture", settings->width * samples,
                                   settings->height * samples);
    if (status != EXIT_DONE || settings->columns == 0) return status;
    const SheetTile tile = settings_sheet_tile(settings, 0);
    status = check_size("the sheet", (int64_t)tile.width * settings->columns,
                        (int64_t)tile.height * settings->rows);
    if (status != EXIT_DONE) say_hint("with --sheet, --size is the size of one cell");
    return status;
}

ExitStatus render_read_size(const FlagValue *values, const mote_effect *effect,
                            ExportSettings *settings) {
    settings->look.art = pixel_art_from_settings(mote_effect_settings(effect));
    settings->look.supersample = (int)values[SUPERSAMPLE].whole;
    settings->columns = values[SHEET].width;
    settings->rows = values[SHEET].height;
    settings->padding = (int)values[PADDING].whole;
    choose_default_size(values[SHEET].given, settings);
    if (values[SIZE].given) {
        settings->width = values[SIZE].width;
        settings->height = values[SIZE].height;
    }
    ExitStatus status = pixel_art_has_grid(&settings->look.art) ? check_grid(settings) : EXIT_DONE;
    if (status == EXIT_DONE) status = check_limits(settings);
    return status == EXIT_DONE ? check_colors(settings) : status;
}
