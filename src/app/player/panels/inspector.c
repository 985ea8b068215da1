/* The panel at the left: the selected emitter's keys, under the sections that they are written in.
 */
#include "app/player/panels/form/form.h"
#include "app/system/files/path.h"

enum { HEADER_HEIGHT = 44, TITLE_HEIGHT = 20, GROUP_HEIGHT = 28, HINT_LINE = 14, CLOSE_SIDE = 18 };
enum { SCROLL_STEP = 32, MOST_USED_SECTIONS = 32 };
enum { FOOTER_HEIGHT = 2 * HINT_LINE + PADDING, MOST_HINT_LINES = 7 };

/* A long name gives way to the line's number. */
static void draw_place(Canvas *canvas, Box room, const IndexSection *section) {
    const char *path = section->file->source->path;
    const mote_builtin *builtin = builtin_at(path);
    const Label line = text_format(", line %u", span_line(section->header));
    const float kept = ceilf(text_width(canvas, SMALL(0), line.text)) + 1;
    room.width -= kept;
    text_left(canvas, &room, SMALL(COLOR_DIM),
              builtin ? text_format("built-in %s", builtin->name).text : path_file_name(path));
    room.width += kept;
    text_left(canvas, &room, SMALL(COLOR_DIM), line.text);
}

static void draw_rule(Canvas *canvas, Box panel, float y) {
    canvas_box(canvas, (Box){panel.x + 1, y, panel.width - 2, 1}, 0, COLOR_INSET);
}

/* ---- The keys ---- */

static void draw_group(Form *form, const char *relation, const IndexSection *section) {
    Canvas *canvas = form->ui->canvas;
    Box row = box_cut_top(&form->rest, GROUP_HEIGHT);
    if (!form_sees(form, row)) return;
    canvas_box(canvas, (Box){row.x, row.y + 5, row.width, 1}, 0, COLOR_INSET);
    box_cut_top(&row, 8);
    const Grip grip = {GRIP_NAME, 0, span_line(section->header)};
    if (form_add_grip(form, grip, row, row))
        form->hint = text_format("A change here is made in [%s %s], for all that use it.",
                                 keys_section_word(section->kind), section->name);
    text_right(canvas, &row, SMALL(COLOR_FAINT), text_format("line %zu", grip.part).text);
    box_cut_right(&row, MARGIN);
    text_left(canvas, &row, SMALL(COLOR_FAINT),
              text_format("%s%s ", relation, keys_section_word(section->kind)).text);
    text_left(canvas, &row, HEADING(COLOR_TEXT), section->name);
}

/* The emitter's keys that are written in `owner`, which is itself or what it extends. */
static void draw_keys_of(Form *form, const IndexSection *emitter, const IndexSection *owner) {
    bool has_heading = owner == emitter;
    for (size_t i = 0; i < owner->own_count; i++) {
        const IndexKey *key = owner->keys[i];
        if (owner != emitter &&
            (key->row->kind == KIND_BASE || index_key(emitter, key->row->id) != key))
            continue;
        if (!has_heading) draw_group(form, "from ", owner);
        has_heading = true;
        form_draw_key(form, key);
    }
}

static bool is_used_by(const IndexSection *emitter, const IndexUse *use) {
    const IndexSection *used = use->section;
    if (!used || used->kind == SECTION_EMITTER || used->kind == SECTION_TEMPLATE) return false;
    return use->file == emitter->file && index_section_says(emitter, use->text);
}

/* The forces, colliders, meshes and textures that the emitter names, each once. */
static void draw_used_sections(Form *form, const IndexSection *emitter) {
    const EffectIndex *index = form->preview->reloader.shown->index;
    const IndexSection *drawn[MOST_USED_SECTIONS];
    size_t count = 0;
    for (size_t i = 0; i < index->use_count && count < MOST_USED_SECTIONS; i++) {
        const IndexSection *used = index->uses[i].section;
        size_t earlier = 0;
        while (earlier < count && drawn[earlier] != used) earlier++;
        if (earlier < count || !is_used_by(emitter, &index->uses[i])) continue;
        drawn[count++] = used;
        draw_group(form, "", used);
        draw_keys_of(form, used, used);
    }
}

static void draw_body(Form *form, const IndexSection *emitter) {
    box_cut_top(&form->rest, 4);
    for (const IndexSection *owner = emitter; owner; owner = owner->base)
        draw_keys_of(form, emitter, owner);
    draw_used_sections(form, emitter);
    box_cut_top(&form->rest, 4);
}

/* ---- The frame round them ---- */

static void draw_close(Ui *ui, Box area) {
    const Rgba color =
        panel_button(ui, area, (Action){ACTION_SELECT, -1}, NULL) ? COLOR_TEXT : COLOR_FAINT;
    const Box cross = box_inset(area, 5.5F, 5.5F);
    canvas_line(ui->canvas, (Point){cross.x, cross.y}, (Point){box_right(cross), box_bottom(cross)},
                1.3F, color);
    canvas_line(ui->canvas, (Point){cross.x, box_bottom(cross)}, (Point){box_right(cross), cross.y},
                1.3F, color);
}

static void draw_solo(Ui *ui, const Playback *playback, size_t emitter, Box *row) {
    Box cap = box_cut_right(row, panel_key_cap_width(ui->canvas, "solo"));
    panel_button(ui, box_inset(cap, 0, 2.5F), (Action){ACTION_SOLO, (int)emitter}, NULL);
    panel_key_cap(ui->canvas, &cap, "solo",
                  tuning_is_solo(&playback->tuning, emitter) ? COLOR_WARNING : COLOR_DIM);
    box_cut_right(row, 4);
}

/* Each part is cut off the right of its line. */
static void draw_state(Ui *ui, const Preview *preview, size_t emitter, Box *title, Box *place) {
    const Playback *playback = &preview->playback;
    const size_t unsaved = preview->reloader.edits.list.count;
    if (emitter != NO_EMITTER && panel_emitter_count(playback) > 1)
        draw_solo(ui, playback, emitter, title);
    if (unsaved > 0) {
        if (!preview->reloader.playing.read_only_cause) panel_save_button(ui, title);
        text_right(ui->canvas, place, SMALL(COLOR_WARNING),
                   text_format("%zu unsaved", unsaved).text);
    } else if (emitter != NO_EMITTER) {
        const Label live = panel_format_count(playback->census.emitters[emitter].live, 999999);
        text_right(ui->canvas, place, SMALL(COLOR_FAINT), text_format("%s live", live.text).text);
    }
}

static void draw_header(Ui *ui, const Preview *preview, const IndexSection *emitter, Box area) {
    Canvas *canvas = ui->canvas;
    const Playback *playback = &preview->playback;
    const size_t index = inspector_emitter(&ui->inspector, playback);
    box_cut_top(&area, PADDING / 2.0F);
    Box title = box_cut_top(&area, TITLE_HEIGHT), place = box_cut_top(&area, HINT_LINE + 1);
    title.width += 4;
    draw_close(ui, box_inset(box_cut_right(&title, CLOSE_SIDE), 0, 1));
    box_cut_right(&title, 4);
    draw_state(ui, preview, index, &title, &place);
    canvas_disc(canvas, (Point){box_cut_left(&title, 13).x + 4, box_center(title).y}, 4,
                index != NO_EMITTER ? panel_emitter_color(playback, index) : COLOR_FAINT);
    text_left(canvas, &title, (TextStyle){FACE_BOLD, 7, COLOR_TEXT}, ui->inspector.emitter);
    box_cut_right(&place, 4);
    draw_place(canvas, place, emitter);
}

static const char *standing_hint(const Reloader *reloader) {
    if (reloader_is_broken(reloader)) return "The file has errors. These are its last good values.";
    if (reloader->edits.list.count == 0)
        return "Drag a number or a key, or click a colour. Point at a name for its help.";
    if (reloader->playing.read_only_cause)
        return "Ctrl+Z undoes. To save, first copy this built-in with 'mote new'.";
    if (reloader->editor)
        return "Ctrl+S sends the values to your editor. Ctrl+Z undoes, Ctrl+Y redoes.";
    return "Ctrl+S saves to the file. Ctrl+Z undoes, and Ctrl+Y redoes.";
}

/* A long hint grows over the last rows, and moves none of them. */
static void draw_footer(Canvas *canvas, Box area, Label hint, const Reloader *reloader) {
    const TextStyle style = SMALL(*hint.text ? COLOR_DIM : COLOR_FAINT);
    const char *text = *hint.text ? hint.text : standing_hint(reloader);
    const int most = SDL_min((int)(area.y - HEADER_HEIGHT) / HINT_LINE, MOST_HINT_LINES);
    const int lines = text_count_lines(canvas, area, SDL_max(most, 2), style, text);
    const float extra = fmaxf((float)(lines * HINT_LINE + PADDING) - area.height, 0);
    const Box over = {area.x - PADDING, area.y - extra, area.width + 2 * PADDING, extra};
    if (extra > 0) canvas_box(canvas, box_inset(over, 1, 0), 0, COLOR_PANEL | 0xff);
    draw_rule(canvas, over, over.y);
    text_wrapped(canvas, (Box){area.x, over.y + PADDING / 2.0F, area.width, HINT_LINE}, lines,
                 style, text);
}

/* The middle of the thumb follows the mouse. */
static void add_scroll_bar(Ui *ui, Box body, int shown, int most) {
    const Box bar = {box_right(body), body.y, PADDING, body.height};
    const float thumb = bar.height * (float)shown / (float)(shown + most);
    mouse_add_hotspot(&ui->mouse, (Hotspot){.kind = HOTSPOT_SCROLL,
                                            .area = bar,
                                            .rail = box_inset(bar, 0, thumb / 2),
                                            .action.amount = most,
                                            .scroll = &ui->inspector.scroll});
}

/* Returns how far the body is scrolled, in points. `measured` starts at a height of 0. */
static float scroll_body(Ui *ui, const Form *measured, Box body) {
    Inspector *inspector = &ui->inspector;
    const float hidden = fmaxf(measured->rest.y - body.height, 0);
    if (inspector->picker.is_new && measured->picker_bottom > 0) {
        const int least = (int)ceilf((measured->picker_bottom - body.height) / SCROLL_STEP);
        inspector->scroll = SDL_max(inspector->scroll, least);
        inspector->picker.is_new = false;
    }
    const int shown = SDL_max((int)(body.height / SCROLL_STEP), 1);
    const int most = (int)ceilf(hidden / SCROLL_STEP);
    panel_scroll(ui->canvas, box_inset(body, 0, 4), &inspector->scroll, shown, shown + most);
    if (most > 0) add_scroll_bar(ui, body, shown, most);
    return fminf((float)(inspector->scroll * SCROLL_STEP), hidden);
}

/* While the file has errors its last good values are veiled, and keep their places. Returns the
 * hint for what the mouse is on. */
static Label draw_scrolled(const Form *measured, const IndexSection *emitter, Box body) {
    Ui *ui = measured->ui;
    const float scrolled = scroll_body(ui, measured, body);
    Form form = {.ui = ui,
                 .preview = measured->preview,
                 .rest = {body.x, body.y - scrolled, body.width, 0},
                 .seen = box_inset(body, -PADDING, 0),
                 .scroll = &ui->inspector.scroll};
    canvas_clip(ui->canvas, &form.seen);
    draw_body(&form, emitter);
    canvas_clip(ui->canvas, NULL);
    if (!reloader_is_broken(&form.preview->reloader)) return form.hint;
    canvas_box(ui->canvas, box_inset(form.seen, 1, 0), 0, rgba_fade(COLOR_PANEL, 0.55F));
    return (Label){""};
}

void inspector_draw(Ui *ui, Box column, const Preview *preview) {
    const IndexSection *emitter = inspector_section(&ui->inspector, preview);
    if (!emitter) return;
    Form measured = {.ui = ui, .preview = preview, .rest = {.width = column.width - 2 * PADDING}};
    draw_body(&measured, emitter);
    column.height = fminf(column.height, HEADER_HEIGHT + measured.rest.y + FOOTER_HEIGHT);
    if (column.height < HEADER_HEIGHT + FOOTER_HEIGHT + ROW) return;
    canvas_box(ui->canvas, column, CORNER, COLOR_PANEL); /* twice, so that colours read true */
    panel_background(ui, column, &ui->inspector.scroll);

    Box body = box_inset(column, PADDING, 0);
    draw_header(ui, preview, emitter, box_cut_top(&body, HEADER_HEIGHT));
    const Box footer = box_cut_bottom(&body, FOOTER_HEIGHT);
    draw_rule(ui->canvas, column, body.y - 1);
    draw_footer(ui->canvas, footer, draw_scrolled(&measured, emitter, body), &preview->reloader);
}
