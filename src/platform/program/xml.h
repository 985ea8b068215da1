/* Expat, with the names of 2.9 on every version. Include this in place of expat.h. */
#ifndef MOTE_PLATFORM_PROGRAM_XML_H
#define MOTE_PLATFORM_PROGRAM_XML_H

#include <expat.h>

#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#endif

#endif
