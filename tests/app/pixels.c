#include "app/pixels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 40 };

static const char pillow_script[] =
    "import sys\n"
    "from PIL import Image, ImageSequence\n"
    "picture = Image.open(sys.argv[1])\n"
    "sys.stderr.write('%d,%d' % picture.size)\n"
    "for frame in ImageSequence.Iterator(picture):\n"
    "    sys.stdout.buffer.write(frame.convert('RGBA').tobytes())\n";

static Film film_of(Outcome decoded, const char *size) {
    assert_status(decoded, 0);
    char *rest = NULL;
    Film frames = {.width = (int)strtol(size, &rest, 10), .pixels = (uint8_t *)decoded.out};
    frames.height = (int)strtol(rest + 1, NULL, 10);
    size_t frame_bytes = (size_t)frames.width * frames.height * IMAGE_CHANNELS;
    assert_true(frame_bytes > 0 && decoded.out_size % frame_bytes == 0);
    frames.count = (int)(decoded.out_size / frame_bytes);
    return frames;
}

Film pixels_decode(const char *path) {
    bool is_webm = strstr(path, ".webm");
    if (!is_webm && !strstr(path, ".mp4")) {
        Outcome decoded = run_program(SYSTEM_PYTHON, "-c", pillow_script, path);
        return film_of(decoded, decoded.err);
    }
    Outcome size = run_program("ffprobe", "-v", "error", "-show_entries", "stream=width,height",
                               "-of", "csv=p=0", path);
    assert_status(size, 0);
    /* ffmpeg's own VP9 decoder ignores alpha. */
    return film_of(run_program("ffmpeg", "-v", "error", "-c:v", is_webm ? "libvpx-vp9" : "h264",
                               "-i", path, "-f", "rawvideo", "-pix_fmt", "rgba", "-"),
                   size.out);
}

Film pixels_render_words(int width, int height, const char *const *words) {
    const char *size = scratch_text("%dx%d", width, height);
    const char *line[MOST_WORDS] = {mote_path(), "render", "-o", "-", "--size", size};
    for (size_t i = 0; words[i]; i++) line[6 + i] = words[i];
    Outcome rendered = run_launch((Launch){.words = line});
    assert_string_equal(rendered.err, "");
    return film_of(rendered, size);
}

Image film_frame(Film frames, int index) {
    assert_in_range(index, 0, frames.count - 1);
    size_t frame_bytes = (size_t)frames.width * frames.height * IMAGE_CHANNELS;
    return (Image){frames.width, frames.height, frames.pixels + index * frame_bytes};
}

static size_t common_bytes(Image first, Image second) {
    assert_int_equal(first.width, second.width);
    assert_int_equal(first.height, second.height);
    return image_bytes(&first);
}

int pixels_worst_difference(Image first, Image second) {
    int worst = 0;
    for (size_t i = common_bytes(first, second); i-- > 0;) {
        int difference = abs(first.pixels[i] - second.pixels[i]);
        if (difference > worst) worst = difference;
    }
    return worst;
}

double pixels_mean_difference(Image first, Image second) {
    double sum = 0;
    for (size_t i = common_bytes(first, second); i-- > 0;)
        sum += abs(first.pixels[i] - second.pixels[i]);
    return sum / (double)image_bytes(&first);
}

double pixels_sum(Image picture, int channel) {
    double sum = 0;
    for (size_t i = channel; i < image_bytes(&picture); i += IMAGE_CHANNELS)
        sum += picture.pixels[i];
    return sum;
}

Image pixels_over(Image picture, uint32_t color) {
    Image laid = {picture.width, picture.height, scratch_memory(image_bytes(&picture))};
    for (size_t i = 0; i < image_bytes(&picture); i += IMAGE_CHANNELS) {
        unsigned alpha = picture.pixels[i + 3];
        for (size_t channel = 0; channel < 3; channel++) {
            unsigned under = color >> (16 - 8 * channel) & 0xff;
            laid.pixels[i + channel] =
                (picture.pixels[i + channel] * alpha + under * (255 - alpha) + 127) / 255;
        }
        laid.pixels[i + 3] = 255;
    }
    return laid;
}

void check_pixel(Image picture, int x, int y, uint32_t rgba, int tolerance, const char *file,
                 int line) {
    const uint8_t *pixel = image_pixel(&picture, x, y);
    for (int i = 0; i < IMAGE_CHANNELS; i++) {
        if (abs(pixel[i] - (int)(rgba >> (24 - 8 * i) & 0xff)) <= tolerance) continue;
        print_error("pixel %d, %d is %02x%02x%02x%02x, not %08x\n", x, y, pixel[0], pixel[1],
                    pixel[2], pixel[3], rgba);
        _fail(file, line);
    }
}
