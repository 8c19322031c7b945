#include "host/report/results_file.h"

#include "core/error.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct ResultsFile {
    FILE *stream;
    bool has_rows;
    char path[PATH_MAX];
    char partial_path[PATH_MAX + sizeof ".partial4294967295"];
};

static bool make_parent_folders(char *path) {
    bool made = true;
    for (char *slash = strchr(path + 1, '/'); slash && made; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = access(path, F_OK) == 0 || mkdir(path, 0777) == 0 || errno == EEXIST;
        *slash = '/';
    }
    return made;
}

// Numbered, so that neither a concurrent run's file nor an interrupted one's is overwritten.
static bool create_partial_file(ResultsFile *file) {
    unsigned number = 0;
    do {
        snprintf(file->partial_path, sizeof file->partial_path, "%s.partial%u", file->path,
                 ++number);
        file->stream = fopen(file->partial_path, "wxe");
    } while (!file->stream && errno == EEXIST);
    return file->stream != NULL;
}

static bool start(ResultsFile *file, const char *folder, const AnaxSweep *sweep) {
    if (snprintf(file->path, sizeof file->path, "%s/results.csv", folder) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    struct stat existing;
    if (lstat(file->path, &existing) == 0 && S_ISDIR(existing.st_mode)) {
        errno = EISDIR;
        return false;
    }
    return make_parent_folders(file->path) && create_partial_file(file) &&
           anax_sweep_write_csv_header(sweep, file->stream, NULL) == ANAX_OK &&
           fflush(file->stream) == 0;
}

AnaxStatus results_file_open(const char *folder, const AnaxSweep *sweep, ResultsFile **file,
                             AnaxError *error) {
    *file = calloc(1, sizeof **file);
    if (!*file) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    if (start(*file, folder, sweep)) {
        return ANAX_OK;
    }
    describe_error(error, "cannot write %.800s: %s", (*file)->path, strerror(errno));
    results_file_close(*file);
    *file = NULL;
    return ANAX_BAD_INPUT;
}

AnaxStatus results_file_add(ResultsFile *file, const AnaxRow *row, AnaxError *error) {
    if (anax_row_write_csv(row, file->stream, NULL) != ANAX_OK || fflush(file->stream) != 0) {
        return FAIL(error, ANAX_IO_FAILED, "cannot write %.800s: %s", file->partial_path,
                    strerror(errno));
    }
    file->has_rows = true;
    return ANAX_OK;
}

AnaxStatus results_file_complete(ResultsFile *file, AnaxError *error) {
    bool synced = fsync(fileno(file->stream)) == 0;
    bool closed = fclose(file->stream) == 0;
    file->stream = NULL;
    if (!synced || !closed || rename(file->partial_path, file->path) != 0) {
        return FAIL(error, ANAX_IO_FAILED, "cannot turn %.800s into results.csv: %s",
                    file->partial_path, strerror(errno));
    }
    return ANAX_OK;
}

void results_file_close(ResultsFile *file) {
    if (file && file->stream) {
        fclose(file->stream);
        if (!file->has_rows) {
            unlink(file->partial_path);
        }
    }
    free(file);
}
