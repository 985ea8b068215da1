/* Writes the man page, in roff. */
#include "tools/manual/manual.h"

static void write_roff(const char *before, const char *text, const char *after) {
    static const char *const escapes[] = {"\\e", "\\-", "\\(aq", "\\(ha", "\\(ga", "\n.PP\n\\&"};
    printf("%s\\&", before);
    manual_escape(text, "\\-'^`\n", escapes);
    fputs(after, stdout);
}

static void write_flags(const Flag *flags, size_t count) {
    for (size_t i = 0; i < count; i++) {
        write_roff(".TP\n\\fB", usage_flag_form(&flags[i]).text, "\\fR\n");
        write_roff("", usage_flag_text(&flags[i]).text, "\n");
    }
}

static void write_command(const Command *command) {
    write_roff(".SS ", usage_line(command).text, "\n");
    write_roff("", command->description, "\n");
    if (command->operands == OPERAND_EFFECT) puts(".PP\nIt takes the common flags.");
    write_flags(command->flags, command->flag_count);
    puts(".PP\n.RS 4\n.EX");
    for (size_t i = 0; i < COMMAND_MOST_EXAMPLES && command->examples[i]; i++) {
        write_roff("", command->examples[i], "\n");
    }
    puts(".EE\n.RE");
}

static void write_language(void) {
    const char *section = "";
    for (size_t i = 0; mote_key_at(i); i++) {
        const mote_key *key = mote_key_at(i);
        if (strcmp(key->section, section) != 0) printf(".SS [%s]\n", key->section);
        section = key->section;
        write_roff(".TP\n\\fB", key->name, "\\fR");
        write_roff(" (", key->kind, "");
        if (*key->unit) write_roff("; ", key->unit, "");
        if (*key->allowed) write_roff("; ", key->allowed, "");
        if (*key->fallback) write_roff("; default: ", key->fallback, "");
        write_roff(")\n", key->help, "\n");
    }
}

void manual_write_man_page(void) {
    puts(".TH MOTE 1 \"\" \"mote " MOTE_VERSION "\"\n.nh\n.ad l\n"
         ".SH NAME\nmote \\- play, tune and export particle effects written as text\n"
         ".SH SYNOPSIS\n.nf\nmote EFFECT...");
    for (size_t i = 0; all_commands[i]; i++) {
        write_roff("", usage_line(all_commands[i]).text, "\n");
    }
    puts("mote \\-\\-version\n.fi\n.SH DESCRIPTION\n"
         "An effect is a short .ini file. mote plays it in a window and shows each save at once,\n"
         "or renders it to pictures, sprite sheets and video. With no command, it plays.\n.PP\n"
         "EFFECT is a file if one exists by that name, or else a built\\-in effect.\n"
         "Results go to standard output, and all else to standard error.\n.SH COMMANDS");
    for (size_t i = 0; all_commands[i]; i++) write_command(all_commands[i]);
    puts(".SH COMMON FLAGS");
    write_flags(common_flags, COMMON_FLAG_COUNT);
    puts(".SH EFFECT FILES\nUnits are seconds, world units and degrees; y is up.\n"
         "A value may be a range (1 .. 2, 5 +\\- 2) or a choice (red | blue), drawn for each\n"
         "particle. This is a whole effect:\n.PP\n.RS 4\n.EX\n"
         "[emitter sparks]\nrate    = 200\nspeed   = 2 .. 4\nspread  = 20\ngravity = 0, \\-5, 0\n"
         "color_over_life = white, orange, black\n.EE\n.RE");
    write_language();
    puts(".SH EXIT STATUS\n.TP\n0\ndone\n.TP\n1\na file has a mistake, or is missing\n"
         ".TP\n2\nthe command line has a mistake\n"
         ".TP\n3\nthe environment failed: no display, no memory, a full disk\n"
         ".SH ENVIRONMENT\n.TP\n.B MOTE_SIMD\n"
         "off, baseline or avx2: the widest instructions to use. The results are the same.\n"
         ".SH FILES\n.TP\n.I PREFIX/share/mote\n"
         "copies of the built\\-in effects and textures, to read; mote runs without them");
}
