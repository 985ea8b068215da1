#include "app/dump_table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char header[] = "emitter,id,age,life,x,y,z,vx,vy,vz,size,rotation,r,g,b,a,frame\n";

DumpTable dump_table_of(Outcome dumped) {
    assert_status(dumped, 0);
    assert_int_equal(strncmp(dumped.out, header, strlen(header)), 0);
    char *text = scratch_text("%s", dumped.out + strlen(header));
    DumpTable table = {0};
    for (const char *letter = text; *letter; letter++) table.count += *letter == '\n';
    table.rows = scratch_memory(table.count * sizeof *table.rows);

    for (DumpRow *row = table.rows; row < table.rows + table.count; row++) {
        row->emitter = text;
        while (*text && *text != ',') text++;
        for (size_t column = 0; column < DUMP_NUMBERS; column++) {
            assert_int_equal(*text, ',');
            *text = '\0';
            row->numbers[column] = strtod(text + 1, &text);
        }
        assert_int_equal(*text++, '\n');
    }
    return table;
}

double dump_value(const DumpRow *row, const char *column) {
    if (strcmp(column, "distance") == 0) {
        return hypot(hypot(dump_value(row, "x"), dump_value(row, "y")), dump_value(row, "z"));
    }
    const char *name = strchr(header, ',') + 1;
    for (size_t index = 0; index < DUMP_NUMBERS; index++) {
        const size_t length = strcspn(name, ",\n");
        if (length == strlen(column) && strncmp(name, column, length) == 0) {
            return row->numbers[index];
        }
        name += length + 1;
    }
    fail_msg("there is no column %s", column);
    return 0;
}
