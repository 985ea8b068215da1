/* The places in a form that the mouse can take hold of. */
#include "app/player/panels/form/form.h"

bool form_add_grip(Form *form, Grip grip, Box area, Box rail) {
    if (!form_sees(form, area)) return false;
    return mouse_add_hotspot(&form->ui->mouse, (Hotspot){.kind = HOTSPOT_GRIP,
                                                         .area = box_overlap(area, form->seen),
                                                         .rail = rail,
                                                         .scroll = form->scroll,
                                                         .grip = grip});
}

bool form_holds(const Form *form, Grip grip) {
    const Drag *drag = &form->ui->inspector.drag;
    return drag->start && grip_equals(drag->grip, grip);
}
