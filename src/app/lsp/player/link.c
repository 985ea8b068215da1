#include "app/lsp/player/link.h"

#include "app/lsp/protocol/difference.h"
#include "app/lsp/protocol/transport.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* A player also ends with 1 if it is closed before the text has ever been valid. */
enum { WORST_QUIET_STATUS = 1 };

/* ---- The player's process ---- */

static int start_player(PlayerLink *link) {
    char *const words[] = {(char[]){"mote"}, (char[]){"play"}, (char[]){"--editor-pipe"}, NULL};
    int from_player;
    const int error = subprocess_start_self(&link->process, words, &from_player);
    if (error) {
        subprocess_close(&link->process);
        return error;
    }
    link->channel = (Channel){.input = from_player, .output = link->process.input, .is_open = true};
    return 0;
}

int link_play(PlayerLink *link, const char *path) {
    free(link->to_play);
    link->to_play = strdup(path);
    link->is_cursor_new = link->cursor_path != NULL;
    if (!link->to_play) return ENOMEM;
    return link->process.id ? 0 : start_player(link);
}

static void forget_player(PlayerLink *link) {
    close(link->channel.input);
    channel_free(&link->channel);
    subprocess_close(&link->process);
    overlay_free(&link->sent);
    overlay_free(&link->trial);
}

/* A player keeps its pipes until it exits, so the kill is only for one that has gone wrong. */
static void report_end(PlayerLink *link) {
    const SubprocessEnd end = subprocess_kill(&link->process);
    char text[sizeof end.printed + 32];
    snprintf(text, sizeof text, "The player has stopped: %s",
             end.signal ? end.signal : end.printed);
    if (end.signal || end.status > WORST_QUIET_STATUS) transport_show(MESSAGE_ERROR, text);
}

void link_free(PlayerLink *link) {
    if (link->process.id) {
        subprocess_let_go(&link->process);
        forget_player(link);
    }
    free(link->to_play);
    free(link->cursor_path);
    *link = (PlayerLink){0};
}

/* ---- What the player should know ---- */

static void set_cursor(PlayerLink *link, const char *path, size_t line) {
    free(link->cursor_path);
    link->cursor_path = strdup(path);
    link->cursor_line = line;
    link->is_cursor_new = link->cursor_path != NULL;
}

void link_move_cursor(PlayerLink *link, const char *path, size_t line) {
    set_cursor(link, path, line);
    overlay_free(&link->trial);
}

void link_try(PlayerLink *link, const Buffer *buffer, Range range, const char *text) {
    if (!link->process.id) return;
    size_t size;
    char *tried = buffer_splice(buffer, &range, span_of_text(text), &size);
    overlay_free(&link->trial);
    if (tried) overlay_set(&link->trial, buffer->path, tried, size);
    free(tried);
}

/* ---- Telling it ---- */

static Span text_of(const OverlayFile *file) {
    return (Span){NULL, file->text, file->text + file->size};
}

/* The place of a change stands in for the cursor of an editor that does not report its own. */
static void send_text(PlayerLink *link, const OverlayFile *file) {
    const OverlayFile *sent = overlay_find(&link->sent, file->path);
    if (sent && overlay_files_match(sent, file)) return;
    if (sent && !link->is_cursor_reported && !link->is_cursor_new) {
        const Span added = difference_between(text_of(sent), text_of(file)).added;
        set_cursor(link, file->path, position_at_end((Span){NULL, file->text, added.end}).line);
    }
    overlay_set(&link->sent, file->path, file->text, file->size);
    channel_send(&link->channel, PACKET(field_of_text("text"), field_of_text(file->path),
                                        {file->text, file->size}));
}

static void send_texts(PlayerLink *link, const Overlay *buffers) {
    for (size_t i = link->sent.files.count; i-- > 0;) {
        const char *path = overlay_at(&link->sent, i)->path;
        if (overlay_find(buffers, path)) continue;
        channel_send(&link->channel, PACKET(field_of_text("close"), field_of_text(path)));
        overlay_drop(&link->sent, path);
    }
    const OverlayFile *file;
    for (size_t i = 0; (file = overlay_at(buffers, i)); i++) {
        const OverlayFile *tried = overlay_find(&link->trial, file->path);
        send_text(link, tried ? tried : file);
    }
}

static void send_news(PlayerLink *link, const Workspace *workspace) {
    Channel *channel = &link->channel;
    send_texts(link, &workspace->overlay);
    if (link->to_play)
        channel_send(channel, PACKET(field_of_text("play"), field_of_text(link->to_play)));
    free(link->to_play);
    link->to_play = NULL;
    if (!link->is_cursor_new) return;
    char line[32];
    snprintf(line, sizeof line, "%zu", link->cursor_line);
    channel_send(channel, PACKET(field_of_text("cursor"), field_of_text(link->cursor_path),
                                 field_of_text(line)));
    link->is_cursor_new = false;
}

bool link_exchange(PlayerLink *link, Workspace *workspace) {
    if (!link->process.id) return false;
    for (Packet packet; channel_receive(&link->channel, &packet);) {
        if (packet_is(packet, "edit", packet.count - 1)) link_apply_edit(link, workspace, packet);
        if (packet_is(packet, "warn", 1)) transport_show(MESSAGE_WARNING, packet.fields[1].bytes);
    }
    if (channel_flush(&link->channel)) send_news(link, workspace);
    if (link->channel.is_open) return true;
    report_end(link);
    forget_player(link);
    return false;
}
