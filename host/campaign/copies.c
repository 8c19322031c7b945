#include "host/campaign/copies.h"

#include "core/error.h"
#include "host/config/file_values.h"
#include "host/config/key_text.h"
#include "host/config/sweep.h"

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static AnaxStatus copy_trace(const NamedFile *file, const Draft *draft, AnaxError *error) {
    if (file->set.count != 0 && !file_set_write(&file->set, draft->stream) &&
        ferror(draft->stream)) {
        return cannot_write(draft->path.text, error);
    }
    const int source = file->path ? open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    ssize_t copied = source >= 0;
    while (copied > 0) {
        copied = sendfile(fileno(draft->stream), source, NULL, 1 << 30);
    }
    const AnaxStatus status = copied < 0 ? cannot_write(draft->path.text, error) : ANAX_OK;
    if (source >= 0) {
        close(source);
    }
    return status != ANAX_OK || file_has_digest(draft->temporary.text, file->digest)
               ? status
               : FAIL(
                     error, ANAX_BAD_INPUT,
                     "%.700s is a pipe, or has changed since it was read, so the folder cannot keep a copy",
                     file->text.name);
}

// A trace is too large to be read again each time that the tables are written.
static bool has_copy(const NamedFile *file, const char *path) {
    struct stat copy, original;
    if (file->text.bytes) {
        return file_has_digest(path, file->digest);
    }
    return stat(path, &copy) == 0 &&
           ((file->set.count != 0 && bundle_bytes(&file->set) == (uint64_t)copy.st_size) ||
            (file->path && stat(file->path, &original) == 0 && original.st_size == copy.st_size) ||
            file_has_digest(path, file->digest));
}

static AnaxStatus keep_copy(const Folder *folder, const NamedFile *file, AnaxError *error) {
    const FilePath path = folder_file(folder, INPUT_COPY_PREFIX "%s", file->digest);
    if (has_copy(file, path.text)) {
        return ANAX_OK;
    }
    Draft draft;
    AnaxStatus status = draft_open(&draft, folder, path, error);
    if (status == ANAX_OK && file->text.bytes) {
        fwrite(file->text.bytes, 1, file->text.size, draft.stream);
    } else if (status == ANAX_OK) {
        status = copy_trace(file, &draft, error);
    }
    return draft_settle(&draft, draft_close(&draft, status, error), error);
}

AnaxStatus keep_copies(const Folder *folder, const AnaxSweep *sweep, AnaxError *error) {
    AnaxStatus status = ANAX_OK;
    const Setting *seen[KEY_COUNT] = {NULL};
    for (const Series *series = sweep->series; series < sweep->series + sweep->series_count;
         series++) {
        for (size_t place = 0; place < series->scope.count; place++) {
            const size_t key = series->scope.order[place];
            const Setting *setting = series->scope.settings[key];
            const bool is_new = !key_is_numeric(key) && setting != seen[key];
            for (size_t each = 0; is_new && each < setting->values.count && status == ANAX_OK;
                 each++) {
                const NamedFile *file = key_value_file(key, value_list_at(&setting->values, each));
                status = file ? keep_copy(folder, file, error) : ANAX_OK;
            }
            seen[key] = setting;
        }
    }
    return status;
}
