// Reads a module's text. Besides the declarations, it finds the hooks, and refuses what could make
// a result depend on more than the file and the keys. The rest is for the compiler to judge.
#ifndef ANAX_HOST_FORMATS_MODULES_SCAN_H
#define ANAX_HOST_FORMATS_MODULES_SCAN_H

#include "host/formats/file_text.h"
#include "host/formats/modules/module_file.h"

// Messages have the text's name. `file_name` is the one that the module is named after.
AnaxStatus module_file_read(const FileText *text, const char *file_name, ModuleFile *module,
                            AnaxError *error);

#endif
