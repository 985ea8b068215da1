#include "app/lsp/protocol/uri.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The prefix, and then the text with all but plain characters and `kept` percent-encoded. */
static char *encode(const char *prefix, const char *text, const char *kept) {
    const size_t size = strlen(prefix) + 3 * strlen(text) + 1;
    char *encoded = malloc(size);
    if (!encoded) return NULL;
    size_t length = (size_t)snprintf(encoded, size, "%s", prefix);
    for (; *text; text++) {
        const unsigned char byte = (unsigned char)*text;
        const bool is_plain = (byte < 0x80 && isalnum(byte)) || strchr(kept, byte);
        length +=
            (size_t)snprintf(encoded + length, size - length, is_plain ? "%c" : "%%%02X", byte);
    }
    return encoded;
}

/* A % that starts no escape, or that of a zero byte, stays as it is. */
static void decode(char *text) {
    char *out = text;
    for (; *text; text++) {
        const bool is_escape =
            *text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
        const long byte = is_escape ? strtol((char[]){text[1], text[2], '\0'}, NULL, 16) : 0;
        *out++ = (char)(byte ? byte : *text);
        if (byte) text += 2;
    }
    *out = '\0';
}

/* The part of a file: URI from its path's first slash on, or NULL. */
static const char *local_part(const char *uri) {
    static const char *const starts[] = {"file:///", "file://localhost/", "file:/"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const size_t length = strlen(starts[i]);
        if (strncasecmp(uri, starts[i], length) == 0 && uri[length] != '/') return uri + length - 1;
    }
    return NULL;
}

char *uri_to_path(const char *uri, const char *folder) {
    const char *local = local_part(uri);
    if (local) {
        char *path = strdup(local);
        if (path) decode(path);
        return path;
    }
    char *name = folder ? encode("/", uri, "-_") : NULL;
    char *path = name ? malloc(strlen(folder) + strlen(name) + 1) : NULL;
    if (path) stpcpy(stpcpy(path, strcmp(folder, "/") == 0 ? "" : folder), name);
    free(name);
    return path;
}

json_t *uri_from_path(const char *path) {
    char *uri = encode("file://", path, "/-._~");
    json_t *string = uri ? json_string(uri) : NULL;
    free(uri);
    return string;
}
