// What a user's module declares. It is read from the text, so that nothing is compiled to plan a
// sweep or to open a folder. docs/modules.md describes the format.
#ifndef ANAX_HOST_FORMATS_MODULES_MODULE_FILE_H
#define ANAX_HOST_FORMATS_MODULES_MODULE_FILE_H

#include "core/portable.h"
#include "kernels/state/user_kinds.h"

enum {
    MAX_MODULE_MIB = 1,
    MAX_MODULE_WORD = 30, // The length of a module's name, or of one that it declares.
    MODULE_NAME_BYTES = 2 * MAX_MODULE_WORD + 2,
    MODULE_HELP_BYTES = 256,
    MAX_MODULE_TOPOLOGIES = 16,
    MAX_MODULE_SETTING = 1000000000
};

// Names are in lower case, behind the module's, as in mine.threshold.
typedef struct {
    char name[MODULE_NAME_BYTES], help[MODULE_HELP_BYTES];
    bool is_whole;
    int64_t usual, least, most; // In units of 1/DECIMAL_ONE, even if it is whole.
} ModuleKey;

typedef struct {
    char name[MODULE_NAME_BYTES], help[MODULE_HELP_BYTES];
    Summary summary;
} ModuleColumn;

typedef struct {
    uint32_t count;
    bool is_per_hop; // The count is then a multiple of the diameter.
} DeclaredVcs;

typedef struct {
    char word[MAX_MODULE_WORD + 1];
    unsigned line;
} DeclaredTopology;

typedef struct ModuleFile {
    UserKind kind;
    char name[MAX_MODULE_WORD + 1];
    uint32_t hooks; // A bit for each UserHook.
    uint32_t packet_bits, state_bytes[USER_STATES];
    DeclaredVcs local_vcs, global_vcs;
    bool needs_cut_through;
    size_t key_count, column_count, topology_count;
    ModuleKey keys[MAX_MODULE_KEYS];
    ModuleColumn columns[MAX_MODULE_COLUMNS];
    DeclaredTopology topologies[MAX_MODULE_TOPOLOGIES];
} ModuleFile;

extern const char *const USER_HOOK_NAMES[USER_HOOKS];
extern const char *const USER_KIND_WORDS[USER_KINDS];   // As `anax new` takes them.
extern const char *const USER_KIND_PHRASES[USER_KINDS]; // As in "a traffic pattern".
extern const char *const SUMMARY_WORDS[SUMMARIES];

#define MODULE_NAME_RULE \
    "a module's name is a letter and up to 29 more letters, digits and _, and not anax, jobN or phaseN"

// Whether so many bytes can be what comes before the dot of a module's keys.
bool is_module_name(const char *text, size_t length);

// Whether it has the form of mine.threshold.
bool is_module_key_name(const char *name);

#endif
