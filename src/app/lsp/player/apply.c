/* Passes the values that were changed in the player on to the editor, which owns their text. */
#include "app/lsp/player/link.h"

#include "app/lsp/protocol/difference.h"
#include "app/lsp/protocol/transport.h"
#include "app/lsp/workspace/changes.h"

#define ID_PREFIX "edit-"

enum { PATH, BEFORE, AFTER, FIELDS_PER_FILE };

static void refuse(PlayerLink *link, const char *cause) {
    channel_send(&link->channel, PACKET(field_of_text("refused"), field_of_text(cause)));
}

static Span span_of_field(Field field) {
    return (Span){NULL, field.bytes, field.bytes + field.size};
}

/* An editor reports an edit some time after making it. Sent again meanwhile, it would land twice.
 */
static const char *find_obstacle(const Workspace *workspace, Packet edit) {
    if (!workspace_client_can(workspace, "workspace.applyEdit"))
        return "this editor does not let mote change its text";
    for (size_t i = 1; i + FIELDS_PER_FILE <= edit.count; i += FIELDS_PER_FILE) {
        const Buffer *buffer = workspace_find(workspace, edit.fields[i + PATH].bytes);
        const Field before = edit.fields[i + BEFORE];
        if (!buffer || buffer->size != before.size ||
            memcmp(buffer->text, before.bytes, before.size) != 0)
            return "the editor's text has just changed; try again";
        if (buffer->awaits_edit) return "the editor has yet to take the last values";
    }
    return NULL;
}

void link_apply_edit(PlayerLink *link, Workspace *workspace, Packet edit) {
    const char *obstacle = find_obstacle(workspace, edit);
    overlay_free(&link->trial);
    if (obstacle) {
        refuse(link, obstacle);
        return;
    }
    json_t *by_uri = json_object();
    for (size_t i = 1; i + FIELDS_PER_FILE <= edit.count; i += FIELDS_PER_FILE) {
        const Field *file = edit.fields + i;
        Buffer *buffer = workspace_find(workspace, file[PATH].bytes);
        buffer->awaits_edit = true;
        json_object_set_new(
            by_uri, buffer->uri,
            difference_edits(span_of_field(file[BEFORE]), span_of_field(file[AFTER])));
    }
    transport_request(phrase_format(ID_PREFIX "%u", ++link->edit_count).text, "workspace/applyEdit",
                      json_pack("{ss so}", "label", "Values from the player", "edit",
                                changes_finish(workspace, by_uri)));
}

void link_take_response(PlayerLink *link, Workspace *workspace, const json_t *response) {
    const char *id = json_string_value(json_object_get(response, "id"));
    if (!id || strncmp(id, ID_PREFIX, strlen(ID_PREFIX)) != 0) return;
    const json_t *result = json_object_get(response, "result");
    if (json_is_true(json_object_get(result, "applied"))) {
        channel_send(&link->channel, PACKET(field_of_text("applied")));
        return;
    }
    for (Buffer *buffer = workspace->buffers; buffer; buffer = buffer->next)
        buffer->awaits_edit = false;
    const char *cause =
        json_string_value(result ? json_object_get(result, "failureReason")
                                 : json_object_get(json_object_get(response, "error"), "message"));
    refuse(link, cause && *cause ? cause : "the editor has refused the change");
}
