/* Making and freeing a renderer. */
#include "render/driver/host_state.h"
#include "render/library/versions.h"

#include <stdlib.h>

mote_status mote_gl_create(mote_gl_loader *loader, mote_gl **gl) {
    if (gl) *gl = NULL;
    if (!loader || !gl) return MOTE_ERROR_ARGUMENT;
    /* POSIX lets a function's address be held as a pointer to void. */
    const char *cause = gl_load((GLADloadfunc)(GLADapiproc)loader);
    if (cause) return cause == gl_no_memory ? MOTE_ERROR_MEMORY : MOTE_ERROR_GRAPHICS;
    mote_gl *made = calloc(1, sizeof *made);
    if (!made) return MOTE_ERROR_MEMORY;
    HostState host;
    host_state_borrow(&host);
    made->renderer = renderer_create();
    const mote_status status =
        library_report(made, made->renderer ? gl_take_error() : gl_no_memory);
    host_state_return(&host);
    if (status == MOTE_OK)
        *gl = made;
    else
        mote_gl_free(made);
    return status;
}

void mote_gl_free(mote_gl *gl) {
    if (!gl) return;
    while (gl->effects) mote_gl_unload(gl->effects);
    versions_free_all(gl);
    renderer_free(gl->renderer);
    array_release(&gl->visible, &(mote_allocator){0});
    array_release(&gl->batches, &(mote_allocator){0});
    free(gl->message);
    free(gl);
}
