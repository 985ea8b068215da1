/* JSON-RPC messages on standard input and output, each after a Content-Length header. */
#ifndef MOTE_APP_LSP_PROTOCOL_TRANSPORT_H
#define MOTE_APP_LSP_PROTOCOL_TRANSPORT_H

#include "effect/text/phrase.h"

#include <jansson.h>

typedef enum RpcError {
    RPC_OK = 0,
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_INTERNAL_ERROR = -32603,
    RPC_NOT_INITIALIZED = -32002,
    RPC_REQUEST_FAILED = -32803,
    RPC_CANCELLED = -32800
} RpcError;

typedef struct Message {
    json_t *body;   /* the receiver releases it; null if it could not be read */
    RpcError error; /* what to answer in its place, or RPC_OK */
    Phrase cause;
} Message;

/* It starts zeroed. */
typedef struct Transport {
    char bytes[1 << 16];
    size_t next, count;
    bool has_ended;
} Transport;

/* Whether a message starts, or the input ends, within this time. */
bool transport_wait(Transport *transport, int milliseconds);

/* Waits for a whole message. One that is malformed is skipped, and comes back as an error. False
 * at the end of the input. */
bool transport_read(Transport *transport, Message *message);

/* These take over the caller's hold on `result` and `params`, and only borrow `id`, which may be
 * null. If the editor has gone they do nothing, and the input soon ends. */
void transport_reply(json_t *id, json_t *result);
void transport_refuse(json_t *id, RpcError error, const char *cause);
void transport_notify(const char *method, json_t *params);

/* Sends a request whose answer is of no interest. */
void transport_request(const char *id, const char *method, json_t *params);

typedef enum MessageType { MESSAGE_ERROR = 1, MESSAGE_WARNING, MESSAGE_INFO } MessageType;

/* Has the editor show its user a message. */
void transport_show(MessageType type, const char *text);

/* A JSON string of any bytes. Those that are no UTF-8 become replacement characters. */
json_t *transport_string(Span text);

static inline json_t *transport_text(const char *text) {
    return transport_string(span_of_text(text));
}

#endif
