#include "tools/manual/manual.h"

#include "app/player/controls/bindings.h"

void write_keys(void) {
    const Binding *row;
    for (size_t index = 0; (row = binding_at(index)); index++) {
        if (row->topic) printf("\n| %s | |\n|---|---|\n", row->topic);
        printf("| %s | %s |\n", row->label, row->help);
    }
}
