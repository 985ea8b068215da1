/* Parses the XML of a .pex or .plist file into a Designer's settings. */
#include "app/import/designer/designer.h"

#include "app/import/common/text.h"
#include "platform/program/xml.h"

#include <string.h>
#include <strings.h>

enum { KEY_BYTES = 64, NO_KEY = -1 };
enum { GRAVITY_MODE, RADIUS_MODE };

/* The keys as a .plist spells them. A .pex element's name and its attribute's join to the same. */
static const char *const key_names[DESIGNER_KEY_COUNT] = {
    [DESIGNER_MAX_PARTICLES] = "maxParticles",
    [DESIGNER_DURATION] = "duration",
    [DESIGNER_EMISSION_RATE] = "emissionRate",
    [DESIGNER_EMITTER_TYPE] = "emitterType",
    [DESIGNER_Y_FLIPPED] = "yCoordFlipped",
    [DESIGNER_ROTATION_IS_DIRECTION] = "rotationIsDir",
    [DESIGNER_BLEND_SOURCE] = "blendFuncSource",
    [DESIGNER_BLEND_DESTINATION] = "blendFuncDestination",
    [DESIGNER_BOX_X] = "sourcePositionVariancex",
    [DESIGNER_BOX_Y] = "sourcePositionVariancey",
    [DESIGNER_GRAVITY_X] = "gravityx",
    [DESIGNER_GRAVITY_Y] = "gravityy",
    [DESIGNER_LIFE] = "particleLifespan",
    "particleLifespanVariance",
    [DESIGNER_ANGLE] = "angle",
    "angleVariance",
    [DESIGNER_SPEED] = "speed",
    "speedVariance",
    [DESIGNER_RADIAL] = "radialAcceleration",
    "radialAccelVariance",
    [DESIGNER_TANGENTIAL] = "tangentialAcceleration",
    "tangentialAccelVariance",
    [DESIGNER_START_RADIUS] = "maxRadius",
    "maxRadiusVariance",
    [DESIGNER_END_RADIUS] = "minRadius",
    "minRadiusVariance",
    [DESIGNER_ORBIT] = "rotatePerSecond",
    "rotatePerSecondVariance",
    [DESIGNER_START_SIZE] = "startParticleSize",
    "startParticleSizeVariance",
    [DESIGNER_END_SIZE] = "finishParticleSize",
    "finishParticleSizeVariance",
    [DESIGNER_START_ROTATION] = "rotationStart",
    "rotationStartVariance",
    [DESIGNER_END_ROTATION] = "rotationEnd",
    "rotationEndVariance",
    [DESIGNER_START_COLOR] = "startColorRed",
    "startColorGreen",
    "startColorBlue",
    "startColorAlpha",
    "startColorVarianceRed",
    "startColorVarianceGreen",
    "startColorVarianceBlue",
    "startColorVarianceAlpha",
    [DESIGNER_END_COLOR] = "finishColorRed",
    "finishColorGreen",
    "finishColorBlue",
    "finishColorAlpha",
    "finishColorVarianceRed",
    "finishColorVarianceGreen",
    "finishColorVarianceBlue",
    "finishColorVarianceAlpha",
    [DESIGNER_TEXTURE_NAME] = "textureFileName",
    [DESIGNER_TEXTURE_DATA] = "textureImageData",
    [DESIGNER_CONFIG_NAME] = "configName"};

typedef struct XmlReader {
    ImportJob *job;
    Designer *designer;
    XML_Parser parser;
    size_t lines_skipped;
    size_t depth;
    size_t setting_depth; /* that of the elements that hold keys and values; 0 until it is known */
    int key;              /* whose value comes next, or NO_KEY */
    size_t line;          /* where the open element starts */
    char *content;        /* the open element's text; there is room for the whole source */
    size_t length;
} XmlReader;

static int find_key(const char *name) {
    if (strcasecmp(name, "textureName") == 0) return DESIGNER_TEXTURE_NAME;
    if (strcasecmp(name, "textureData") == 0) return DESIGNER_TEXTURE_DATA;
    for (int key = 0; key < DESIGNER_KEY_COUNT; key++) {
        if (strcasecmp(name, key_names[key]) == 0) return key;
    }
    return NO_KEY;
}

static size_t current_line(const XmlReader *reader) {
    return XML_GetCurrentLineNumber64(reader->parser) + reader->lines_skipped;
}

static void store(XmlReader *reader, int key, const char *text) {
    char *copy = key == NO_KEY ? NULL : job_copy(reader->job, text, strlen(text) + 1);
    if (!copy) return;
    text = text_trim(copy);
    if (*text)
        reader->designer->settings[key] = (DesignerSetting){.line = reader->line, .text = text};
}

static void start_root(XmlReader *reader, const char *name) {
    reader->designer->is_plist = strcasecmp(name, "plist") == 0 || strcasecmp(name, "dict") == 0;
    if (strcasecmp(name, "particleEmitterConfig") == 0) reader->setting_depth = 2;
    if (reader->setting_depth || reader->designer->is_plist) return;
    job_fail(reader->job, reader->line, "",
             "this XML is no particle effect: its root is <%.60s>, "
             "where <particleEmitterConfig> or <plist> was expected",
             name);
    XML_StopParser(reader->parser, XML_FALSE);
}

static void store_attributes(XmlReader *reader, const char *name, const char **attributes) {
    reader->key = find_key(name);
    for (; *attributes; attributes += 2) {
        char joined[KEY_BYTES];
        const char *suffix = strcasecmp(attributes[0], "value") == 0 ? "" : attributes[0];
        snprintf(joined, sizeof joined, "%s%s", name, suffix);
        store(reader, find_key(joined), attributes[1]);
    }
}

static void XMLCALL start_element(void *user, const char *name, const char **attributes) {
    XmlReader *reader = user;
    reader->line = current_line(reader);
    reader->length = 0;
    if (++reader->depth == 1) start_root(reader, name);
    if (reader->designer->is_plist) {
        const bool is_top = reader->depth <= 2 && strcasecmp(name, "dict") == 0;
        if (is_top && !reader->setting_depth) reader->setting_depth = reader->depth + 1;
    } else if (reader->depth == reader->setting_depth) {
        store_attributes(reader, name, attributes);
    }
}

static void XMLCALL add_content(void *user, const char *text, int length) {
    XmlReader *reader = user;
    memcpy(reader->content + reader->length, text, (size_t)length);
    reader->length += (size_t)length;
}

static void XMLCALL end_element(void *user, const char *name) {
    XmlReader *reader = user;
    reader->content[reader->length] = '\0';
    reader->length = 0;
    if (reader->depth-- != reader->setting_depth) return;
    if (strcasecmp(name, "key") == 0) {
        reader->key = find_key(text_trim(reader->content));
        return;
    }
    const bool is_switch = strcasecmp(name, "true") == 0 || strcasecmp(name, "false") == 0;
    const bool is_nested = strcasecmp(name, "dict") == 0 || strcasecmp(name, "array") == 0;
    store(reader, reader->key, is_switch || is_nested ? name : reader->content);
    reader->key = NO_KEY;
}

/* With no entities, nothing can be fetched and no text can outgrow the source. */
static void XMLCALL refuse_entity(void *user, const char *name, int is_parameter, const char *value,
                                  int length, const char *base, const char *system_id,
                                  const char *public_id, const char *notation) {
    (void)is_parameter, (void)value, (void)length, (void)base;
    (void)system_id, (void)public_id, (void)notation;
    XmlReader *reader = user;
    job_fail(reader->job, current_line(reader), "write its text where it is used",
             "the file declares the XML entity '%.60s', and mote expands none", name);
    XML_StopParser(reader->parser, XML_FALSE);
}

static void XMLCALL refuse_reference(void *user, const char *name, int is_parameter) {
    (void)is_parameter;
    XmlReader *reader = user;
    job_fail(reader->job, current_line(reader), "", "the XML entity '%.60s' is unknown", name);
    XML_StopParser(reader->parser, XML_FALSE);
}

static void explain_failure(const XmlReader *reader, bool at_end) {
    const enum XML_Error error = XML_GetErrorCode(reader->parser);
    if (error == XML_ERROR_NO_MEMORY) {
        job_out_of_memory(reader->job);
    } else if (at_end) {
        job_fail(reader->job, current_line(reader), "",
                 "the file is cut off: its XML does not end");
    } else {
        job_fail(reader->job, current_line(reader), "", "the XML is damaged: %s",
                 XML_ErrorString(error));
    }
}

static bool parse(ImportJob *job, Designer *designer) {
    XmlReader reader = {.job = job, .designer = designer, .key = NO_KEY};
    const char *text = job->source;
    for (; *text != '<'; text++) reader.lines_skipped += *text == '\n'; /* XML allows no indent */
    const size_t length = strlen(text);
    reader.content = job_allocate(job, length + 1);
    reader.parser = reader.content ? XML_ParserCreate("UTF-8") : NULL;
    if (!reader.parser) {
        job_out_of_memory(job);
        return false;
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, start_element, end_element);
    XML_SetCharacterDataHandler(reader.parser, add_content);
    XML_SetEntityDeclHandler(reader.parser, refuse_entity);
    XML_SetSkippedEntityHandler(reader.parser, refuse_reference);
    /* An error that appears only when the input ends means that the file was cut off. */
    const bool begun = XML_Parse(reader.parser, text, (int)length, XML_FALSE) == XML_STATUS_OK;
    if (!begun || XML_Parse(reader.parser, "", 0, XML_TRUE) != XML_STATUS_OK) {
        explain_failure(&reader, begun);
    }
    XML_ParserFree(reader.parser);
    return job->status == MOTE_OK;
}

static bool read_number(ImportJob *job, DesignerSetting *setting, DesignerKey key) {
    if (key == DESIGNER_ROTATION_IS_DIRECTION || key == DESIGNER_Y_FLIPPED) {
        setting->number = strcasecmp(setting->text, "true") == 0;
        if (setting->number != 0 || strcasecmp(setting->text, "false") == 0) return true;
    }
    return job_read_number(job, setting->text, key_names[key], setting->line, &setting->number);
}

static bool read_mode(ImportJob *job, Designer *designer) {
    DesignerSetting *mode = &designer->settings[DESIGNER_EMITTER_TYPE];
    if (mode->line && !read_number(job, mode, DESIGNER_EMITTER_TYPE)) return false;
    designer->is_radius_mode = mode->number == RADIUS_MODE;
    if (mode->number == GRAVITY_MODE || mode->number == RADIUS_MODE) return true;
    return job_fail(job, mode->line, "",
                    "emitterType must be 0 (gravity) or 1 (radius), but is %.40s", mode->text);
}

/* An editor may leave any text in a key that plays no part. particle2dx leaves "__maxRadius__". */
static bool is_used(const Designer *designer, DesignerKey key) {
    if (key == DESIGNER_EMISSION_RATE) return designer->is_plist;
    if (key == DESIGNER_ROTATION_IS_DIRECTION)
        return designer->is_plist && !designer->is_radius_mode;
    const bool is_for_gravity = (key >= DESIGNER_BOX_X && key <= DESIGNER_GRAVITY_Y) ||
                                (key >= DESIGNER_SPEED && key <= DESIGNER_TANGENTIAL + 1);
    const bool is_for_radius = key >= DESIGNER_START_RADIUS && key <= DESIGNER_ORBIT + 1;
    return designer->is_radius_mode ? !is_for_gravity : !is_for_radius;
}

bool designer_read(ImportJob *job, Designer *designer) {
    *designer = (Designer){0};
    for (int key = 0; key < DESIGNER_KEY_COUNT; key++) designer->settings[key].text = "";
    if (!parse(job, designer)) return false;

    /* A lifespan's variance will do for a lifespan. */
    const DesignerSetting *life = &designer->settings[DESIGNER_LIFE];
    const bool has_count = designer->settings[DESIGNER_MAX_PARTICLES].line;
    if (!has_count || !(life[0].line || life[1].line)) {
        return job_fail(job, 0, "", "this %s is no particle effect: it has no %s",
                        designer->is_plist ? "property list" : "file",
                        key_names[has_count ? DESIGNER_LIFE : DESIGNER_MAX_PARTICLES]);
    }
    if (!read_mode(job, designer)) return false;
    for (DesignerKey key = 0; key < DESIGNER_FIRST_TEXT; key++) {
        DesignerSetting *setting = &designer->settings[key];
        if (!setting->line || key == DESIGNER_EMITTER_TYPE || !is_used(designer, key)) continue;
        if (!read_number(job, setting, key)) return false;
    }
    return true;
}
