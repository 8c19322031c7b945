#include "host/export/output_file.h"

#include "core/error.h"
#include "host/campaign/folder.h"

#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

AnaxStatus write_output_file(const char *path, bool (*write)(FILE *stream, const void *context),
                             const void *context, AnaxError *error) {
    struct stat existing;
    const bool is_direct = lstat(path, &existing) == 0 && !S_ISREG(existing.st_mode);
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.%d.part", path, (int)getpid());
    FILE *stream = fopen(is_direct ? path : draft, is_direct ? "we" : "wxe");
    if (!stream) {
        return cannot_write(path, error);
    }
    const bool had_memory = write(stream, context);
    const bool failed = ferror(stream);
    const AnaxStatus status = fclose(stream) != 0 || failed ? cannot_write(path, error)
                              : !had_memory ? FAIL(error, ANAX_NO_MEMORY, "out of memory")
                              : !is_direct && rename(draft, path) != 0 ? cannot_write(path, error)
                                                                       : ANAX_OK;
    unlink(draft);
    return status;
}
