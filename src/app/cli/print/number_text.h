/* Numbers to text, several times faster than printf. Each function writes at `text`, adds no 0
 * byte, and returns the end of what it wrote. */
#ifndef MOTE_APP_CLI_PRINT_NUMBER_TEXT_H
#define MOTE_APP_CLI_PRINT_NUMBER_TEXT_H

#include <stdint.h>

enum { NUMBER_TEXT_SIZE = 20 }; /* the most that either writes */

/* As few digits as read back to the same bits, as a float or by way of a double: "0.1", "-250",
 * "1.5e-7", "inf". */
char *number_text_float(char *text, float value);

char *number_text_whole(char *text, uint64_t value);

#endif
