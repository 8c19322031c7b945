#include "host/engine/variants/proofreading.h"

#include "core/error.h"
#include "host/config/shelves.h"
#include "host/engine/cache/folder.h"
#include "host/engine/variants/sources.h"
#include "host/engine/variants/user_code.h"
#include "host/engine/variants/workshop.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_TOLD_LINES = 40
};

static void tell_lines(const Proofreader *reader, char *said) {
    for (unsigned told = 0; reader->notice && told < MOST_TOLD_LINES; told++) {
        const char *line = strtok_r(said, "\n", &said);
        if (!line) {
            return;
        }
        reader->notice(reader->context, line);
    }
}

// A file that has passed leaves a mark in the cache, so its warnings are told once.
static AnaxStatus proofread(const Proofreader *reader, const NamedFile *file, AnaxError *error) {
    char mark[PATH_MAX];
    const bool has_cache =
        cache_path(mark, "modules/%.16s-%s", MODEL_SOURCES_CHECKSUM, file->digest);
    Toolchain toolchain = toolchain_for_proofreading();
    if ((has_cache && access(mark, F_OK) == 0) || !toolchain_find(&toolchain, NULL)) {
        return ANAX_OK;
    }
    char *text = user_code_alone(file), *said = NULL;
    AnaxError cause = {"out of memory"};
    const bool passes = text && workshop_proofread(&toolchain, text, &said, &cause);
    tell_lines(reader, said ? said : (char[]){""});
    free(said);
    free(text);
    if (passes && has_cache) {
        write_whole_file(mark, "", 0);
    }
    return passes ? ANAX_OK
                  : FAIL(error, ANAX_BAD_INPUT, "%.200s does not compile: %.800s", file->text.name,
                         cause.message);
}

// Without a cache, this keeps a sweep from compiling a file for each of its points.
static Shelf passed = EMPTY_SHELF(int64_t, NULL);

static bool accept(void *entry, const void *context) {
    (void)entry, (void)context;
    return true;
}

AnaxStatus proofread_modules(const Proofreader *reader, const Point *point, AnaxError *error) {
    AnaxStatus status = ANAX_OK;
    for (size_t place = 0; status == ANAX_OK && place < USER_FILE_KEYS; place++) {
        const int64_t value = point->user_files[place];
        if (value != 0 && !shelf_find(&passed, &value)) {
            status = proofread(reader, interned_file(value), error);
        }
        if (value != 0 && status == ANAX_OK) {
            shelf_find_or_make(&passed, &value, sizeof value, accept, NULL);
        }
    }
    return status;
}
