/* Errors and warnings for the shapes that are an image or a mesh. */
#include "effect/checks/check.h"

static void require_key(const SectionCheck *check, KeyId id, const char *reason, const char *hint) {
    if (!section_entry(check->section, id))
        check_report_conflict(check, KEY_SHAPE, NULL, reason, hint);
}

void check_shape_source_conflicts(const SectionCheck *check, const ModelEmitter *emitter) {
    const Reference *image = section_reference(check->section, KEY_IMAGE);
    const KeyEntry *mesh = section_entry(check->section, KEY_SHAPE_MESH);
    if (emitter->shape == SHAPE_IMAGE) {
        require_key(check, KEY_IMAGE, "image needs an 'image' to be born on",
                    "add image = picture.png, or the name of a [texture] with type = text");
    }
    if (emitter->shape == SHAPE_MESH) {
        require_key(check, KEY_SHAPE_MESH, "mesh needs a 'shape_mesh' to be born on",
                    "add shape_mesh = torus; 'mesh' is what each particle is drawn as");
    }
    if (image && span_is(image->text, "none")) {
        check_report_conflict(check, KEY_IMAGE, NULL, "births need a picture, and none is not one",
                              "for a plain rectangle, write shape = box and box_size = 1, 1, 0");
    }
    if (mesh && mesh->reference_count > 1) {
        check_report_conflict(check, KEY_SHAPE_MESH, NULL, "it takes one mesh, and not a choice",
                              "use an emitter for each");
    }
}

static void check_idle_image_keys(const SectionCheck *check, const ModelEmitter *emitter) {
    const KeyEntry *image = check_entry(check, KEY_IMAGE);
    const Section *texture = image && image->references ? image->references->section : NULL;
    if (emitter->image_color && section_entry(texture, KEY_TEXTURE_TYPE))
        check_warn_keys(check, KEYS(KEY_IMAGE_COLOR), NULL,
                        "on a generated texture, which is white");
    if (!texture || !section_has_any(texture, KEYS(KEY_TEXTURE_OFFSET, KEY_TEXTURE_SCROLL))) return;
    log_warning(check->log, image->text, "to move the births, use position or path",
                "births take no notice of this texture's offset and scroll");
}

void check_idle_shape_source_keys(const SectionCheck *check, const ModelEmitter *emitter) {
    if (emitter->shape == SHAPE_IMAGE) {
        check_idle_image_keys(check, emitter);
    } else {
        check_warn_keys(check, KEYS(KEY_IMAGE, KEY_IMAGE_COLOR), KEYS(KEY_SHAPE),
                        "without shape = image");
    }
    if (emitter->shape != SHAPE_MESH) {
        check_warn_keys(check, KEYS(KEY_SHAPE_MESH), KEYS(KEY_SHAPE), "without shape = mesh");
    } else {
        check_warn_keys(check, KEYS(KEY_FILL), NULL, "on a mesh, which is only a surface");
    }
}
