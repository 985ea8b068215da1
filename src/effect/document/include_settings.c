/* Ties the `$name = value` lines of an [include] to the included file's parameters. Their values
 * are worked out later, under the parameters of the file in which they stand. */
#include "effect/document/document.h"

static void reject_name(LoadState *load, const Document *included, Span name) {
    const char *nearest = value_nearest_parameter(&load->log, &included->parameters, name);
    const Phrase hint = nearest ? phrase_format("did you mean '$%s'?", nearest)
                                : phrase_format("give it a value in that file's [params]");
    log_error(&load->log, span_part(name, name.start - 1, name.end), hint.text,
              "'%s' has no parameter '$%s'", included->source.path, phrase_excerpt(name).text);
    log_offer_text(&load->log, name, nearest);
}

void include_apply_settings(LoadState *load, const Section *include, Document *included) {
    for (const IncludeSetting *setting = include->settings; setting; setting = setting->next) {
        ParameterLine *line = name_table_find(&included->parameter_names, setting->name);
        if (!line) {
            reject_name(load, included, setting->name);
        } else if (line->setting.start) {
            document_reject_repeat(load, line->name, setting->text, line->setting);
        } else {
            line->setting = setting->text;
        }
    }
}
