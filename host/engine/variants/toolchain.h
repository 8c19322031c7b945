// The system's compiler for one kind of processor, and the flags that make a variant with it.
#ifndef ANAX_HOST_ENGINE_VARIANTS_TOOLCHAIN_H
#define ANAX_HOST_ENGINE_VARIANTS_TOOLCHAIN_H

#include "anax/status.h"

#include <stdbool.h>

typedef struct {
    const char *entry;            // Among the model's sources.
    const char *second_entry;     // Joins it in a variant with a user's code; or NULL.
    const char *variable;         // Names the compiler, perhaps with flags of the user's.
    const char *compilers[4];     // Otherwise the first of these that is installed. Ends with NULL.
    const char *const *variables; // Others that change what the compiler makes. Ends with NULL.
    char flags[256];              // With a space between each two.
    bool is_nvcc;
    // Set by toolchain_find.
    const char *compiler;
    char identity[4096]; // The compiler's name and version, and the variables' values.
} Toolchain;

Toolchain toolchain_for_cpu(bool has_avx2);
// For a user's module by itself.
Toolchain toolchain_for_proofreading(void);
// `capability` is 90 for compute capability 9.0, and `format` is nvcc's flag for the output.
Toolchain toolchain_for_gpu(int capability, const char *format);

// Asks the compiler for its version, the first time. False, with the reason, if there is none.
bool toolchain_find(Toolchain *toolchain, AnaxError *error);

// Where the folder for that belongs.
const char *toolchain_temporary_folder(const Toolchain *toolchain);

// Compiles the entry file within a folder that holds the model's sources. `said` gets all that the
// compiler printed, to be freed either way.
bool toolchain_compile(const Toolchain *toolchain, const char *folder, bool has_user_code,
                       const char *output, char **said, AnaxError *error);

#endif
