// Reads the ANAX_ lines of a module.
#ifndef ANAX_HOST_FORMATS_MODULES_DECLARATIONS_H
#define ANAX_HOST_FORMATS_MODULES_DECLARATIONS_H

#include "host/formats/file_text.h"
#include "host/formats/modules/module_file.h"
#include "host/formats/modules/tokens.h"

typedef enum {
    DECLARES_ROUTING = USER_ROUTING,
    DECLARES_CONGESTION = USER_CONGESTION,
    DECLARES_PATTERN = USER_PATTERN,
    DECLARES_INTEGER_KEY,
    DECLARES_DECIMAL_KEY,
    DECLARES_COLUMN,
    DECLARES_PACKET_BITS,
    DECLARES_NODE_STATE,
    DECLARES_PORT_STATE,
    DECLARES_FLOW_STATE,
    DECLARES_VCS,
    DECLARES_CUT_THROUGH,
    DECLARES_TOPOLOGIES,
    DECLARATIONS
} Declaration;

typedef struct {
    const char *path;
    Tokens tokens;
    ModuleFile *module;
    unsigned lines[DECLARATIONS]; // Where each was last seen, or zero.
    AnaxError *error;
} ModuleReader;

// DECLARATIONS if the token starts none.
Declaration declaration_at(Token token);
const char *declaration_name(Declaration declaration);

// Reads the rest of it, through its semicolon.
bool read_declaration(ModuleReader *reader, Token first);

// Describes the error, and returns false. A line of zero is the whole file.
__attribute__((format(printf, 3, 4))) bool refuse_at(const ModuleReader *reader, unsigned line,
                                                     const char *format, ...);

#endif
