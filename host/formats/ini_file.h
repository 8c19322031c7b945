// Reads an INI file. Its size is limited, but not that of a line or a section's name, which rules
// out inih, iniparser and minIni.
#ifndef ANAX_HOST_FORMATS_INI_FILE_H
#define ANAX_HOST_FORMATS_INI_FILE_H

#include "anax/status.h"
#include "host/formats/file_text.h"
#include "host/formats/input_file.h"

enum {
    MAX_TYPED_INI_MIB = 4
};

// An origin is "file:line". The first failure ends the reading.
typedef struct {
    void *context;
    AnaxStatus (*section)(void *context, const char *origin, const char *name, AnaxError *error);
    AnaxStatus (*setting)(void *context, const char *origin, const char *key, const char *value,
                          AnaxError *error);
} IniHandlers;

AnaxStatus ini_file_read(const char *path, size_t most_mib, const IniHandlers *handlers,
                         InputFile *input, AnaxError *error);

// The same for a text that has been read already, which it cuts up.
AnaxStatus ini_text_read(const FileText *text, const IniHandlers *handlers, AnaxError *error);

#endif
