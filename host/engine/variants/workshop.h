// Compiles a variant in a temporary folder of its own.
#ifndef ANAX_HOST_ENGINE_VARIANTS_WORKSHOP_H
#define ANAX_HOST_ENGINE_VARIANTS_WORKSHOP_H

#include "host/engine/variants/toolchain.h"
#include "host/formats/file_text.h"
#include "kernels/state/network.h"

enum {
    MOST_IMAGE_MIB = 16
};

// The text of "generated/design.h", which the entry files include.
typedef struct {
    char text[576 + 4 * sizeof(Design)]; // A byte takes three digits and a comma.
} DesignHeader;

DesignHeader design_header(const Design *design);

// The caller frees the output's bytes either way.
bool workshop_compile(const Toolchain *toolchain, const Design *design, FileText *output,
                      AnaxError *error);

// Compiles a text that needs only anax/module.h. The caller frees what the compiler said.
bool workshop_proofread(const Toolchain *toolchain, const char *text, char **said,
                        AnaxError *error);

#endif
