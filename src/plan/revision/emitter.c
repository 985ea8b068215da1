#include "plan/revision/emitter.h"

#include "plan/emitter_keys.h"
#include "plan/storage.h"

/* A key that nothing here knows better has the whole emitter planned again. */
enum { EVERY_STAGE = STAGE_KEYS | STAGE_FORECAST | STAGE_STORAGE | STAGE_LOOK_TABLE };

/* Where an attribute lies in a model's emitter. */
#define AS_MODEL_FIELD(id, key, ...)                                                               \
    {offsetof(ModelEmitter, key), sizeof(((ModelEmitter *)0)->key)},
static const KeyField model_fields[ATTRIBUTE_COUNT] = {EACH_ATTRIBUTE(AS_MODEL_FIELD)};

/* One more than the attribute of each key's stem. Two are not named after their keys. */
#define KEY_NORMAL KEY_FACING
#define KEY_TRAIL_NORMAL KEY_TRAIL_FACING
#define AS_STEM(id, ...) [KEY_##id] = ATTRIBUTE_##id + 1,
static const uint8_t attributes_by_stem[KEY_ID_LIMIT] = {EACH_ATTRIBUTE(AS_STEM)};

/* The attribute that a key fills a part of, or ATTRIBUTE_COUNT. */
static Attribute attribute_of(const KeyRow *key) {
    const uint8_t found = attributes_by_stem[keys_stem(key)];
    return found > 0 && key->suffix <= SUFFIX_OVER_LIFE &&
                   key->first.offset - model_fields[found - 1].offset < model_fields[found - 1].size
               ? (Attribute)(found - 1)
               : ATTRIBUTE_COUNT;
}

/* The plan of the motion lists these curves, and notes which are sharp. */
static bool is_motion_curve(const KeyRow *key, Attribute attribute) {
    for (uint32_t i = 0; key->kind == KIND_CURVE && i < MOTION_TRACK_COUNT; i++) {
        if (attribute == motion_tracks[i]) return true;
    }
    return false;
}

/* The stages that read an attribute's numbers, beyond its character and its own columns. */
static uint32_t readers_of(const EmitterPlan *plan, const ModelEmitter *model,
                           Attribute attribute) {
    switch (attribute) {
    case ATTRIBUTE_LIFE:
    case ATTRIBUTE_DECAY: return STAGE_BIRTH_VALUES | STAGE_FORECAST;
    case ATTRIBUTE_TRAIL: return STAGE_FORECAST;
    case ATTRIBUTE_POSITION:
    case ATTRIBUTE_AXIS:
    case ATTRIBUTE_NORMAL:
    case ATTRIBUTE_TRAIL_NORMAL:
    case ATTRIBUTE_TUMBLE_AXIS: return STAGE_BIRTH_VALUES;
    case ATTRIBUTE_SPEED:
    case ATTRIBUTE_VELOCITY:
    case ATTRIBUTE_GRAVITY:
    case ATTRIBUTE_SCATTER:
    case ATTRIBUTE_GOAL: return plan->family.follower_count > 0 ? STAGE_FORECAST : 0;
    case ATTRIBUTE_SIZE:
        return plan->attributes.size.over_life == model->size.over_life ? STAGE_LOOK_SIZE
                                                                        : STAGE_LOOK_TABLE;
    case ATTRIBUTE_ALPHA: return STAGE_LOOK_TABLE | STAGE_PRECISION;
    case ATTRIBUTE_COLOR:
        return STAGE_LOOK_TABLE | (precision_sees_same_alpha(&plan->attributes.color, &model->color)
                                       ? STAGE_COLOR_PRECISION
                                       : STAGE_PRECISION);
    default: return 0;
    }
}

static uint32_t revise_attribute(EmitterPlan *plan, const ModelEmitter *model,
                                 Attribute attribute) {
    const KeyField *field = &model_fields[attribute];
    const uint32_t stages = readers_of(plan, model, attribute);
    const uint32_t character = emitter_keys_character(&plan->attributes, attribute);
    memcpy((char *)&plan->attributes + attribute_rules[attribute].field,
           (const char *)model + field->offset, field->size);
    if (emitter_keys_character(&plan->attributes, attribute) != character) return EVERY_STAGE;
    if (attribute < (Attribute)KEPT_ATTRIBUTE_COUNT) storage_sample_attribute(plan, attribute);
    return stages;
}

static uint32_t revise_life(EmitterPlan *plan, const ModelEmitter *model, const KeyRow *key) {
    const uint32_t character = emitter_keys_life_character(plan);
    uint32_t stages = STAGE_TIMING | STAGE_FORECAST;
    if (key->id == KEY_DURATION) {
        plan->timing.duration = model->duration;
    } else {
        stages = revise_attribute(plan, model, attribute_of(key));
    }
    return emitter_keys_life_character(plan) == character ? stages : EVERY_STAGE;
}

uint32_t emitter_revise_key(EmitterPlan *plan, const ModelEmitter *model, const KeyRow *key) {
    switch (key->id) {
    case KEY_LIFE:
    case KEY_DECAY:
    case KEY_DURATION: return revise_life(plan, model, key);
    case KEY_RATE:
    case KEY_RATE_OVER_CYCLE:
    case KEY_RATE_PER_DISTANCE:
    case KEY_BURST:
    case KEY_DELAY:
    case KEY_LOOP_GAP:
    case KEY_MAX_PARTICLES:
    case KEY_PATH: return STAGE_TIMING | STAGE_FORECAST;
    default: break;
    }
    const Attribute attribute = attribute_of(key);
    if (attribute == ATTRIBUTE_COUNT || is_motion_curve(key, attribute)) return EVERY_STAGE;
    return revise_attribute(plan, model, attribute);
}

void emitter_revise_before_forecast(EmitterPlan *plan, const ModelEmitter *model, bool hdr,
                                    uint32_t stages) {
    if (stages & STAGE_KEYS) {
        emitter_keys_read_again(plan, model, plan->motion.all_colliders, hdr);
        return;
    }
    if (stages & STAGE_TIMING) emitter_keys_read_timing(plan, model);
    if (stages & STAGE_BIRTH_VALUES) storage_sample_birth(plan);
    if (stages & STAGE_PRECISION) {
        emitter_keys_read_precision(plan, model, hdr);
    } else if (stages & STAGE_COLOR_PRECISION) {
        Precision precision = plan->look.precision;
        precision.has_fine_color = precision_needs_fine_color(model);
        emitter_keys_set_precision(plan, precision);
    }
}

void emitter_revise_after_forecast(EmitterPlan *plan, uint32_t stages) {
    if (stages & STAGE_STORAGE) {
        plan->layout = (ColumnLayout){0};
        storage_choose(plan, 0);
    }
    if ((stages & (STAGE_LOOK_SIZE | STAGE_LOOK_TABLE)) == STAGE_LOOK_SIZE &&
        look_table_resize(&plan->look_table, &plan->attributes, &plan->layout))
        return;
    if (stages & (STAGE_LOOK_SIZE | STAGE_LOOK_TABLE)) emitter_plan_look_table(plan);
}
