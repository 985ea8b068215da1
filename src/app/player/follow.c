/* Hands what an editor has sent to the part of the player that it is for. */
#include "app/player/state.h"
#include "app/system/files/path.h"

static void show_effect(Player *player, const char *path) {
    if (strcmp(path, player->preview.reloader.path) != 0) input_open_file(player, path);
    SDL_RestoreWindow(player->window.window);
    SDL_RaiseWindow(player->window.window);
}

static bool is_watched(const Watch *watch, const char *path) {
    for (size_t i = 0; watch_path(watch, i); i++)
        if (path_is_same_place(watch_path(watch, i), path)) return true;
    return false;
}

/* Returns whether the effect's text has changed. */
static bool take_event(Player *player, EditorEvent event) {
    Reloader *reloader = &player->preview.reloader;
    Notice *notice = &player->preview.notice;
    switch (event.kind) {
    case EDITOR_TEXT: return is_watched(&reloader->watch, event.text);
    case EDITOR_CURSOR: break;
    case EDITOR_PLAY: show_effect(player, event.text); break;
    case EDITOR_APPLIED: notice_show(notice, NOTICE_SUCCESS, "The editor has the values"); break;
    case EDITOR_REFUSED: notice_show(notice, NOTICE_ERROR, "Not saved: %s", event.text); break;
    case EDITOR_GONE:
        reloader->editor = NULL;
        notice_show(notice, NOTICE_PLAIN, "The editor has closed; playing the saved file");
        notice->outlasts_reload = true;
        return true;
    }
    return false;
}

void follow_editor(Player *player) {
    Preview *preview = &player->preview;
    EditorLink *editor = preview->reloader.editor;
    bool has_news = false, has_new_text = false;
    for (EditorEvent event; editor && editor_link_next(editor, &event);) {
        has_new_text |= take_event(player, event);
        has_news = true;
    }
    if (has_new_text) preview_reload(preview, player->now);
    if (has_news) preview_mark_cursor(preview);
    player->needs_drawing |= has_news;
}
