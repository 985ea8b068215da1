/* The BMP decoder. A file gives an image of the size that it declares, or else a cause. */
#include "assets/bmp.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A few run-length packets can declare a huge image, which would only slow the search. */
enum { MOST_PIXELS = 256 };

static void require(bool holds, const char *fault) {
    if (holds) return;
    fprintf(stderr, "fault: %s\n", fault);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < 2 || memcmp(bytes, "BM", 2) != 0) return 0;
    int64_t declared[2];
    bmp_read_size(&(Bytes){.start = bytes, .size = size}, declared);
    const int64_t width = llabs(declared[0]), height = llabs(declared[1]);
    if (image_size_allowed(width, height) && width * height > MOST_PIXELS) return 0;

    Image image;
    char cause[CAUSE_BYTES] = "";
    if (image_decode(&image, bytes, size, cause) == MOTE_OK) {
        require(image.pixels && image.width == width && image.height == height, "wrong size");
    } else {
        require(!image.pixels && cause[0], "a failure leaves pixels, or has no cause");
    }
    image_free(&image);
    return 0;
}
