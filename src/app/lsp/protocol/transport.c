#include "app/lsp/protocol/transport.h"

#include "app/lsp/protocol/surrogates.h"
#include "app/system/os.h"
#include "base/limits.h"
#include "base/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#define LENGTH_FIELD "content-length:"
#define CHARSET_FIELD "charset="

enum { HEADER_LINE_BYTES = 1024 };

typedef struct Header {
    bool has_length, has_other_charset;
    size_t length;
} Header;

/* ---- Bytes ---- */

/* Waits until there are bytes to take. False at the end of the input. */
static bool fill(Transport *transport) {
    while (transport->next == transport->count && !transport->has_ended) {
        poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, -1);
        const ssize_t count = read(STDIN_FILENO, transport->bytes, sizeof transport->bytes);
        if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
        transport->has_ended = count <= 0;
        transport->next = 0;
        transport->count = count > 0 ? (size_t)count : 0;
    }
    return !transport->has_ended;
}

/* Line ends between messages start none. */
bool transport_wait(Transport *transport, int milliseconds) {
    for (;; transport->next++) {
        struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
        const bool is_empty = transport->next == transport->count && !transport->has_ended;
        if (is_empty && poll(&input, 1, milliseconds) <= 0) return false;
        if (!fill(transport) || !isspace((unsigned char)transport->bytes[transport->next]))
            return true;
    }
}

/* With no room to put them, the bytes are skipped. */
static bool take_bytes(Transport *transport, char *room, size_t size) {
    for (size_t done = 0, count; done < size; done += count, transport->next += count) {
        if (!fill(transport)) return false;
        count = transport->count - transport->next;
        if (count > size - done) count = size - done;
        if (room) memcpy(room + done, transport->bytes + transport->next, count);
    }
    return true;
}

/* ---- Reading ---- */

/* Gives a line in lower case, without its spaces. Of a long one it keeps the end, which is where
 * the next header stands after a message whose length was wrong. */
static bool take_line(Transport *transport, char line[HEADER_LINE_BYTES]) {
    size_t length = 0;
    for (char byte = 0; byte != '\n';) {
        if (!take_bytes(transport, &byte, 1)) return false;
        if (length == HEADER_LINE_BYTES - 1) {
            length /= 2;
            memmove(line, line + HEADER_LINE_BYTES - 1 - length, length);
        }
        if ((unsigned char)byte > ' ') line[length++] = (char)tolower((unsigned char)byte);
    }
    line[length] = '\0';
    return true;
}

static void read_field(const char *line, Header *header) {
    const char *length = strstr(line, LENGTH_FIELD), *charset = strstr(line, CHARSET_FIELD);
    if (length) {
        const char *digits = length + strlen(LENGTH_FIELD);
        const size_t count = strspn(digits, "0123456789");
        header->has_length = count > 0 && count < 10 && digits[count] == '\0';
        header->length = header->has_length ? strtoul(digits, NULL, 10) : 0;
    } else if (charset) {
        header->has_other_charset = !strstr(charset, "utf-8") && !strstr(charset, "utf8");
    }
}

static bool take_header(Transport *transport, Header *header) {
    char line[HEADER_LINE_BYTES];
    for (bool has_begun = false; take_line(transport, line); has_begun |= *line != '\0') {
        if (has_begun && *line == '\0') return true;
        read_field(line, header);
    }
    return false;
}

static Message parse(Header header, char *bytes) {
    if (!header.has_length)
        return (Message){NULL, RPC_PARSE_ERROR, {"the header has no valid Content-Length"}};
    if (header.has_other_charset)
        return (Message){NULL, RPC_PARSE_ERROR, {"a message must be in UTF-8"}};
    if (header.length > LIMIT_MESSAGE_BYTES) {
        return (Message){NULL, RPC_INVALID_REQUEST,
                         phrase_format("the message is larger than the limit of %d MiB",
                                       LIMIT_MESSAGE_BYTES >> 20)};
    }
    if (!bytes) return (Message){NULL, RPC_INTERNAL_ERROR, {"out of memory"}};
    surrogates_replace_lone(bytes, header.length);
    json_error_t error;
    json_t *body = json_loadb(bytes, header.length, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    if (body) return (Message){.body = body};
    return (Message){NULL, RPC_PARSE_ERROR, phrase_format("this is not JSON: %s", error.text)};
}

bool transport_read(Transport *transport, Message *message) {
    Header header = {0};
    if (!take_header(transport, &header)) return false;
    char *bytes = header.length <= LIMIT_MESSAGE_BYTES ? malloc(header.length + 1) : NULL;
    const bool is_whole = take_bytes(transport, bytes, header.length);
    if (is_whole) *message = parse(header, bytes);
    free(bytes);
    return is_whole;
}

/* ---- Writing ---- */

/* Ten digits are more than a colour needs, and no other number has a fraction. */
static void send_message(json_t *message) {
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *body = json_dumps(message, JSON_COMPACT | JSON_REAL_PRECISION(10));
    json_decref(message);
    if (!body) return;
    const Phrase header = phrase_format("Content-Length: %u\r\n\r\n", (unsigned)strlen(body));
    if (os_write_all(STDOUT_FILENO, header.text, strlen(header.text)) == 0)
        os_write_all(STDOUT_FILENO, body, strlen(body));
    free(body);
}

void transport_reply(json_t *id, json_t *result) {
    send_message(json_pack("{sO? so?}", "id", id, "result", result));
}

void transport_refuse(json_t *id, RpcError error, const char *cause) {
    send_message(json_pack("{sO? s{si so}}", "id", id, "error", "code", (int)error, "message",
                           transport_text(cause)));
}

void transport_notify(const char *method, json_t *params) {
    send_message(json_pack("{ss so}", "method", method, "params", params));
}

void transport_request(const char *id, const char *method, json_t *params) {
    send_message(json_pack("{ss ss so}", "id", id, "method", method, "params", params));
}

void transport_show(MessageType type, const char *text) {
    transport_notify("window/showMessage",
                     json_pack("{si so}", "type", (int)type, "message", transport_text(text)));
}

json_t *transport_string(Span text) {
    json_t *string = json_stringn(text.start ? text.start : "", span_length(text));
    char *mended = string ? NULL : malloc(span_length(text) * UNICODE_LONGEST + 1);
    if (!mended) return string;
    size_t size = 0;
    while (text.start < text.end) {
        const uint32_t character = unicode_next(&text.start, text.end);
        size += unicode_write(character < UNICODE_STRAY ? character : UNICODE_REPLACEMENT,
                              mended + size);
    }
    string = json_stringn(mended, size);
    free(mended);
    return string;
}
