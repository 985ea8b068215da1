#include "app/player/files/editor_link.h"

#include <stdlib.h>

static void forget_editor(EditorLink *link) {
    overlay_free(&link->buffers);
    free(link->cursor_path);
    link->cursor_path = NULL;
}

/* False for a packet that this version does not know. */
static bool take_packet(EditorLink *link, Packet packet, EditorEvent *event) {
    const Field *fields = packet.fields;
    *event = (EditorEvent){EDITOR_TEXT, packet.count > 1 ? fields[1].bytes : ""};
    if (packet_is(packet, "text", 2)) {
        /* Without this text, the picture would no longer be of what the editor has. */
        if (!overlay_set(&link->buffers, event->text, fields[2].bytes, fields[2].size))
            link->channel.is_open = false;
    } else if (packet_is(packet, "close", 1)) {
        overlay_drop(&link->buffers, event->text);
    } else if (packet_is(packet, "cursor", 2)) {
        free(link->cursor_path);
        link->cursor_path = strdup(event->text);
        link->cursor_line = strtoul(fields[2].bytes, NULL, 10);
        event->kind = EDITOR_CURSOR;
    } else if (packet_is(packet, "play", 1)) {
        event->kind = EDITOR_PLAY;
    } else if (packet_is(packet, "applied", 0)) {
        event->kind = EDITOR_APPLIED;
    } else if (packet_is(packet, "refused", 1)) {
        event->kind = EDITOR_REFUSED;
    } else {
        return false;
    }
    return true;
}

bool editor_link_next(EditorLink *link, EditorEvent *event) {
    channel_flush(&link->channel);
    for (Packet packet; channel_receive(&link->channel, &packet);) {
        if (take_packet(link, packet, event)) return true;
    }
    if (link->channel.is_open || link->is_gone) return false;
    link->is_gone = true;
    forget_editor(link);
    *event = (EditorEvent){EDITOR_GONE, ""};
    return true;
}

const char *editor_link_await_effect(EditorLink *link) {
    for (EditorEvent event; !link->is_gone;) {
        if (!editor_link_next(link, &event)) {
            channel_wait(&link->channel, -1);
        } else if (event.kind == EDITOR_PLAY) {
            return event.text;
        }
    }
    return NULL;
}

bool editor_link_send_edits(EditorLink *link, const Overlay *before, const Overlay *after) {
    enum { FIELDS_PER_FILE = 3 };
    Field *fields = calloc(1 + FIELDS_PER_FILE * after->files.count, sizeof *fields);
    if (!fields) return false;
    size_t count = 0;
    fields[count++] = field_of_text("edit");
    const OverlayFile *now;
    for (size_t i = 0; (now = overlay_at(after, i)); i++) {
        const OverlayFile *was = overlay_find(before, now->path);
        if (!editor_link_holds(link, now->path) || overlay_files_match(was, now)) continue;
        fields[count++] = field_of_text(overlay_find(&link->buffers, now->path)->path);
        fields[count++] = (Field){was->text, was->size};
        fields[count++] = (Field){now->text, now->size};
    }
    link->has_sent_edits = count > 1;
    if (link->has_sent_edits) channel_send(&link->channel, (Packet){fields, count});
    free(fields);
    return true;
}

void editor_link_warn(EditorLink *link, const char *text) {
    channel_send(&link->channel, PACKET(field_of_text("warn"), field_of_text(text)));
}

void editor_link_free(EditorLink *link) {
    forget_editor(link);
    channel_free(&link->channel);
}
