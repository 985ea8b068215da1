/* Takes messages in order, one at a time. It reads ahead as far as it can without waiting, so that
 * a cancelled request is not worked on, and a burst of keystrokes brings one check. */
#include "app/lsp/server.h"

#include "app/lsp/features/features.h"
#include "app/lsp/methods.h"
#include "app/system/os.h"

#include <unistd.h>

enum { QUEUE_LENGTH = 32 };

#define LONGEST_PAUSE_SECONDS 0.5
#define LONGEST_DELAY_SECONDS 1.0

typedef enum ServerStage { STAGE_NEW, STAGE_SERVING, STAGE_SHUT_DOWN } ServerStage;

typedef struct Server {
    Transport transport;
    Message queue[QUEUE_LENGTH];
    size_t queued;
    ServerStage stage;
    bool has_exited, needs_check;
    double needed_since;  /* when it came to need a check */
    double check_seconds; /* how long the latest one took */
    Workspace workspace;
    PlayerLink player;
} Server;

static const char *method_of(const json_t *body) {
    return json_string_value(json_object_get(body, "method"));
}

/* ---- Requests and notifications ---- */

static json_t *initialize(Server *server, Request *request) {
    if (!json_is_object(request->params))
        return request_fail(request, RPC_INVALID_PARAMS, "params must be an object");
    workspace_start(&server->workspace, request->params);
    server->stage = STAGE_SERVING;
    return json_pack("{so s{ss ss}}", "capabilities", methods_describe(&server->workspace),
                     "serverInfo", "name", "mote", "version", MOTE_VERSION);
}

static json_t *answer(Server *server, Request *request, const char *name) {
    const bool is_first = strcmp(name, "initialize") == 0;
    if (server->stage == STAGE_NEW) {
        return is_first ? initialize(server, request)
                        : request_fail(request, RPC_NOT_INITIALIZED, "'initialize' comes first");
    }
    if (server->stage == STAGE_SHUT_DOWN)
        return request_fail(request, RPC_INVALID_REQUEST, "only 'exit' may follow 'shutdown'");
    if (is_first) return request_fail(request, RPC_INVALID_REQUEST, "'initialize' comes only once");
    if (strcmp(name, "shutdown") == 0) {
        diagnostics_publish(&server->workspace);
        server->stage = STAGE_SHUT_DOWN;
        return NULL;
    }
    const Method *method = methods_find(name);
    if (!method || method->is_notification)
        return request_fail(request, RPC_METHOD_NOT_FOUND, "there is no request '%s'", name);
    return request_run(request, method->needs, method->handler, method->in_shaders);
}

static void take_notice(Server *server, Request *request, const char *name) {
    enum { LOG_ERROR = 1 };
    const Method *method = methods_find(name);
    server->has_exited = strcmp(name, "exit") == 0;
    if (server->stage != STAGE_SERVING || !method || !method->is_notification) return;
    json_decref(request_run(request, method->needs, method->handler, method->in_shaders));
    if (!server->needs_check) server->needed_since = os_seconds();
    server->needs_check = true;
    if (request->error == RPC_OK) return;
    const Phrase text = phrase_format("%s: %s", name, request->cause.text);
    transport_notify("window/logMessage",
                     json_pack("{si so}", "type", LOG_ERROR, "message", transport_text(text.text)));
}

static bool is_well_formed(const json_t *body, const json_t *id) {
    const char *version = json_string_value(json_object_get(body, "jsonrpc"));
    return version && strcmp(version, "2.0") == 0 && method_of(body) &&
           (!id || json_is_integer(id) || json_is_string(id));
}

static void handle(Server *server, const Message *message) {
    const json_t *body = message->body;
    json_t *id = json_object_get(body, "id");
    Request request = {.workspace = &server->workspace,
                       .player = &server->player,
                       .params = json_object_get(body, "params")};
    const bool is_response = json_object_get(body, "result") || json_object_get(body, "error");
    if (is_response && !method_of(body)) {
        link_take_response(&server->player, &server->workspace, body);
    } else if (message->error != RPC_OK) {
        if (!body) workspace_lose_change(&server->workspace, NULL);
        transport_refuse(id, message->error, message->cause.text);
    } else if (!is_well_formed(body, id)) {
        if (!id) workspace_lose_change(&server->workspace, NULL);
        transport_refuse(json_is_integer(id) || json_is_string(id) ? id : NULL, RPC_INVALID_REQUEST,
                         "this is no JSON-RPC 2.0 request or notification");
    } else if (!id) {
        take_notice(server, &request, method_of(body));
    } else {
        json_t *result = answer(server, &request, method_of(body));
        preview_infer_cursor(&request);
        if (request.error == RPC_OK) transport_reply(id, json_incref(result));
        if (request.error != RPC_OK) transport_refuse(id, request.error, request.cause.text);
        json_decref(result);
    }
}

/* ---- The queue ---- */

static void cancel(Server *server, const json_t *body) {
    const char *name = method_of(body);
    if (!name || strcmp(name, "$/cancelRequest") != 0) return;
    const json_t *id = json_object_get(json_object_get(body, "params"), "id");
    for (Message *other = server->queue; other < server->queue + server->queued; other++) {
        if (json_equal(json_object_get(other->body, "id"), id))
            *other = (Message){other->body, RPC_CANCELLED, {"the request was cancelled"}};
    }
}

/* What follows a malformed message may be no more than its remains, and is not waited for. */
static bool can_read_ahead(Server *server) {
    return server->queued < QUEUE_LENGTH && server->queue[server->queued - 1].body &&
           transport_wait(&server->transport, 0);
}

/* Waits only if the queue is empty. It stays so only at the end of the input. */
static void read_ahead(Server *server) {
    while (server->queued == 0 || can_read_ahead(server)) {
        Message *message = &server->queue[server->queued];
        if (!transport_read(&server->transport, message)) return;
        cancel(server, message->body);
        server->queued++;
    }
}

/* A check holds up every answer. So it waits for a pause in the typing that is as long as it is,
 * but not for ever. */
static void check_if_due(Server *server) {
    if (!server->needs_check || server->stage != STAGE_SERVING) return;
    const bool is_overdue = os_seconds() - server->needed_since > LONGEST_DELAY_SECONDS;
    if (!is_overdue && (server->queued > 0 ||
                        transport_wait(&server->transport, (int)(server->check_seconds * 1000))))
        return;
    const double start = os_seconds();
    diagnostics_publish(&server->workspace);
    const double seconds = os_seconds() - start;
    server->check_seconds = seconds < LONGEST_PAUSE_SECONDS ? seconds : LONGEST_PAUSE_SECONDS;
    server->needs_check = false;
}

/* While a player runs, the wait for the editor's next message is spent on that. */
static void serve_player(Server *server) {
    while (link_exchange(&server->player, &server->workspace) && server->queued == 0 &&
           !transport_wait(&server->transport, 0))
        channel_wait(&server->player.channel, STDIN_FILENO);
}

bool server_run(void) {
    Server server = {0};
    while (!server.has_exited) {
        /* The picture does not wait for a check. */
        link_exchange(&server.player, &server.workspace);
        check_if_due(&server);
        serve_player(&server);
        read_ahead(&server);
        if (server.queued == 0) break;
        handle(&server, server.queue);
        json_decref(server.queue->body);
        memmove(server.queue, server.queue + 1, --server.queued * sizeof *server.queue);
    }
    for (size_t i = 0; i < server.queued; i++) json_decref(server.queue[i].body);
    link_free(&server.player);
    workspace_free(&server.workspace);
    return server.stage == STAGE_SHUT_DOWN;
}
