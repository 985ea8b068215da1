/* Draws curves as text. Each column is a bar, in eighths of a row. */
#include "app/lsp/help/help.h"

#include <math.h>

enum { COLUMNS = 32, CURVE_ROWS = 4, EIGHTHS = 8, LABEL_WIDTH = 7 };

/* One channel's values, and those at the bottom and the top of its plot. */
typedef struct Samples {
    double values[COLUMNS];
    double low, high;
} Samples;

static Samples sample(const Curve *curve, unsigned channel, double low, double high) {
    Samples samples = {.low = low, .high = high};
    for (int i = 0; i < COLUMNS; i++) {
        samples.values[i] = curve_value(curve, channel, i / (COLUMNS - 1.0));
        samples.low = fmin(samples.low, samples.values[i]);
        samples.high = fmax(samples.high, samples.values[i]);
    }
    return samples;
}

/* The lowest value still has one eighth, so that the curve has no gaps. Rows count upwards. */
static void print_bars(Markup *markup, const Samples *samples, int row, int rows) {
    static const char *const bars[EIGHTHS + 1] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const double span = samples->high - samples->low;
    for (int i = 0; i < COLUMNS; i++) {
        const double share = span > 0 ? (samples->values[i] - samples->low) / span : 0;
        const long height = 1 + lround(share * (rows * EIGHTHS - 1)) - row * EIGHTHS;
        markup_print(markup, "%s", bars[height < 0 ? 0 : height > EIGHTHS ? EIGHTHS : height]);
    }
}

static Phrase label_of(double value) {
    return phrase_number(round(value * 1000) / 1000 + 0.0);
}

static void plot_curve(Markup *markup, const Curve *curve) {
    const Samples samples = sample(curve, 0, fmin(curve->least, 0), fmax(curve->most, 0));
    for (int row = CURVE_ROWS - 1; row >= 0; row--) {
        const Phrase label = label_of(row == 0 ? samples.low : samples.high);
        markup_print(markup, "%*s │", LABEL_WIDTH,
                     row == 0 || row == CURVE_ROWS - 1 ? label.text : "");
        print_bars(markup, &samples, row, CURVE_ROWS);
        markup_print(markup, "\n");
    }
}

static void plot_channels(Markup *markup, const Curve *curve, bool is_color) {
    static const char *const colors[] = {"red", "green", "blue", "alpha"};
    static const char *const axes[] = {"x", "y", "z", ""};
    for (unsigned channel = 0; channel < curve->channels; channel++) {
        const Samples samples =
            is_color ? sample(curve, channel, 0, 1) : sample(curve, channel, INFINITY, -INFINITY);
        markup_print(markup, "%*s │", LABEL_WIDTH, (is_color ? colors : axes)[channel]);
        print_bars(markup, &samples, 0, 1);
        if (!is_color)
            markup_print(markup, " %s .. %s", label_of(samples.low).text,
                         label_of(samples.high).text);
        markup_print(markup, "\n");
    }
}

void help_plot(Markup *markup, const Curve *curve, const KeyRow *key) {
    const bool is_over_life = key->suffix == SUFFIX_OVER_LIFE || key->suffix == SUFFIX_EASE;
    const char *start = is_over_life ? "birth" : "0", *end = is_over_life ? "death" : "1";
    markup_open_block(markup, "text");
    if (key->kind == KIND_CURVE) {
        plot_curve(markup, curve);
    } else {
        plot_channels(markup, curve, key->kind == KIND_GRADIENT);
    }
    markup_print(markup, "%*s  %s%*s\n", LABEL_WIDTH, "", start, COLUMNS - (int)strlen(start), end);
    markup_close_block(markup);
}
