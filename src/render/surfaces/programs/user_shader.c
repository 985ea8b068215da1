#include "render/surfaces/programs/user_shader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* ---- Keeping the user's names apart from ours ------------------------------------------------ */

typedef struct Token {
    const char *start;
    int length; /* 0 at the end */
} Token;

static bool is_in_word(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

static bool token_is(Token token, const char *text) {
    return strlen(text) == (size_t)token.length && !strncmp(token.start, text, strlen(text));
}

/* The word or the sign that follows a token, past any comments. */
static Token next_token(Token token) {
    for (const char *at = token.start + token.length;;) {
        if (isspace((unsigned char)*at)) {
            at++;
        } else if (!strncmp(at, "//", 2)) {
            at += strcspn(at, "\n");
        } else if (!strncmp(at, "/*", 2)) {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            int length = 0;
            while (is_in_word(at[length])) length++;
            return (Token){at, length > 0 ? length : *at != 0};
        }
    }
}

static bool token_is_any(Token token, const char *const *texts) {
    for (; *texts; texts++)
        if (token_is(token, *texts)) return true;
    return false;
}

/* Whether a word outside all brackets is the name in a declaration. */
static bool is_declared(Token before, Token word) {
    static const char *const qualifiers[] = {"const", "highp", "mediump", "lowp", NULL};
    if (!is_in_word(*word.start) || isdigit((unsigned char)*word.start)) return false;
    if (!is_in_word(*before.start) && !token_is(before, ",") && !token_is(before, "]"))
        return false;
    const Token after = next_token(word);
    return after.length > 0 && strchr("({[;,=", *after.start) && !token_is_any(before, qualifiers);
}

/* Calls `visit` with each name that a text declares at its top level, or defines as a macro. */
typedef void NameVisitor(void *context, Token name, bool is_macro);

static void each_global_name(const char *text, NameVisitor *visit, void *context) {
    int depth = 0;
    for (Token before = {";", 1}, token = next_token((Token){text, 0}); token.length > 0;
         before = token, token = next_token(token)) {
        if (token_is(token, "#")) {
            const Token directive = next_token(token);
            if (token_is(directive, "define")) visit(context, next_token(directive), true);
            token.length = (int)strcspn(token.start, "\n");
        } else if (depth == 0 && is_declared(before, token)) {
            visit(context, token, false);
        }
        depth += (strchr("({[", *token.start) != NULL) - (strchr(")}]", *token.start) != NULL);
    }
}

typedef struct Renaming {
    const char *ours;
    FILE *glsl;
    Token wanted;
    bool is_taken;
} Renaming;

static void note_if_taken(void *context, Token name, bool is_macro) {
    (void)is_macro;
    Renaming *renaming = context;
    renaming->is_taken |= name.length == renaming->wanted.length &&
                          !strncmp(name.start, renaming->wanted.start, (size_t)name.length);
}

static void rename_if_taken(void *context, Token name, bool is_macro) {
    static const char *const shared[] = {"shade", "displace", "Surface", "main", NULL};
    Renaming *renaming = context;
    renaming->wanted = name;
    renaming->is_taken = false;
    each_global_name(renaming->ours, note_if_taken, renaming);
    if (!renaming->is_taken || token_is_any(name, shared)) return;
    fprintf(renaming->glsl, "#undef %.*s\n", name.length, name.start);
    if (is_macro) return;
    fprintf(renaming->glsl, "#define %.*s my_%.*s\n", name.length, name.start, name.length,
            name.start);
}

void user_shader_write(const mote_shader *shader, const char *ours, FILE *glsl) {
    each_global_name(shader->source, rename_if_taken, &(Renaming){.ours = ours, .glsl = glsl});
    for (size_t i = 0; i < shader->uniform_count; i++) {
        const mote_uniform *uniform = &shader->uniforms[i];
        fprintf(glsl, "uniform %s %s;\n", uniform->is_color ? "vec4" : "float", uniform->name);
    }
    fprintf(glsl, "#line 1\n%s\n", shader->source);
}

/* ---- Reading a driver's log ------------------------------------------------------------------ */

typedef struct Complaint {
    size_t line, column; /* 0 if the driver gives none */
    const char *text;
} Complaint;

static size_t read_number(const char **at) {
    char *end = NULL;
    const unsigned long number = isdigit((unsigned char)**at) ? strtoul(*at, &end, 10) : 0;
    if (end) *at = end;
    return number;
}

static bool skip(const char **at, const char *text) {
    if (strncmp(*at, text, strlen(text)) != 0) return false;
    *at += strlen(text);
    return true;
}

/* Mesa writes "0:LINE(COLUMN): error: TEXT", NVIDIA "0(LINE) : error C0000: TEXT", and the others
 * "ERROR: 0:LINE: TEXT". */
static Complaint read_complaint(const char *at) {
    Complaint complaint = {0};
    skip(&at, "ERROR: ");
    if (isdigit((unsigned char)*at)) {
        read_number(&at);
        if (skip(&at, ":") || skip(&at, "(")) complaint.line = read_number(&at);
        if (skip(&at, "(")) complaint.column = read_number(&at);
        at += strspn(at, "): ");
    }
    skip(&at, "preprocessor ");
    if (skip(&at, "error")) at += strcspn(at, ":\n");
    complaint.text = at + strspn(at, ": ");
    return complaint;
}

/* Warnings may come first. */
static const char *first_error_line(const char *log) {
    const char *at = strstr(log, "ERROR: ");
    if (!at) at = strstr(log, "error");
    while (at && at > log && at[-1] != '\n') at--;
    return at ? at : log;
}

/* Copies as much of a line as fits, without control characters. */
static void copy_line(char to[SHADER_ERROR_BYTES], const char *from) {
    size_t length = strcspn(from, "\r\n");
    if (length >= SHADER_ERROR_BYTES) length = SHADER_ERROR_BYTES - 1;
    while (length > 0 && (from[length] & 0xC0) == 0x80) length--;
    for (size_t i = 0; i < length; i++) to[i] = iscntrl((unsigned char)from[i]) ? ' ' : from[i];
    to[length] = 0;
}

/* A line past the end, as for a brace left open, is the last. */
static mote_place place_in(const mote_shader *shader, Complaint complaint, char *line) {
    const char *start = shader->written;
    size_t number = 1;
    for (const char *end; number < complaint.line && (end = strchr(start, '\n')) && end[1];
         number++)
        start = end + 1;
    copy_line(line, start);
    const size_t indent = strspn(line, " ");
    const bool has_column = complaint.column > indent && complaint.column <= strlen(line);
    return (mote_place){shader->path, number, has_column ? complaint.column : indent + 1, 1, line};
}

/* The loader finds the two functions by their names alone, and runs no preprocessor. */
static const char *hint_for_link(const char *complaint) {
    for (Token word = next_token((Token){complaint, 0}); word.length > 0; word = next_token(word)) {
        if (token_is(word, "shade"))
            return "define vec4 shade(Surface s), outside any #if that is off";
        if (token_is(word, "displace"))
            return "define vec3 displace(Surface s), or comment it out: an #if does not hide it "
                   "from mote";
    }
    return "";
}

void user_shader_read_log(const mote_shader *shader, const char *log, ShaderError *error) {
    const Complaint complaint = read_complaint(first_error_line(log));
    copy_line(error->message, *complaint.text ? complaint.text : "the driver refuses this shader");
    error->diagnostic = (mote_diagnostic){MOTE_SEVERITY_ERROR, shader->place, error->message, ""};
    if (complaint.line > 0) {
        error->diagnostic.place = place_in(shader, complaint, error->line);
        return;
    }
    error->diagnostic.hint = hint_for_link(error->message);
    char whole[2 * SHADER_ERROR_BYTES];
    snprintf(whole, sizeof whole, "cannot link '%s': %s", shader->path, error->message);
    copy_line(error->message, whole);
}
