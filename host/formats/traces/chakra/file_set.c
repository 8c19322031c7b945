#include "host/formats/traces/chakra/file_set.h"

#include "core/arithmetic.h"
#include "core/error.h"
#include "host/formats/growth.h"
#include "host/formats/text.h"
#include "workloads/trace/graph.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A bundle's first line ends with the ranks, and each file follows a line with its size and name.
#define BUNDLE_MARK "anax bundle of Chakra files for ranks: "
#define FIRST_LINE BUNDLE_MARK "%u\n"
#define FILE_LINE "%" PRIu64 " %s\n"

bool is_bundle(const char *path) {
    struct stat facts;
    char start[sizeof BUNDLE_MARK] = "";
    FILE *file = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "re") : NULL;
    const bool has_start = file && fread(start, sizeof start - 1, 1, file) == 1;
    if (file) {
        fclose(file);
    }
    return has_start && strcmp(start, BUNDLE_MARK) == 0;
}

bool file_set_add(FileSet *set, const char *name, uint64_t offset, uint64_t bytes) {
    SetFile *files = with_room_for_one_more(set->files, set->count, sizeof *files);
    if (!files) {
        return false;
    }
    set->files = files;
    files[set->count] = (SetFile){strdup(name), offset, bytes};
    return files[set->count++].name != NULL;
}

static bool list_bundle(FILE *file, FileSet *set) {
    char line[NAME_MAX + 32], *end = NULL;
    struct stat facts;
    if (fstat(fileno(file), &facts) != 0 || !fgets(line, sizeof line, file) ||
        strlen(line) < sizeof BUNDLE_MARK) {
        return false;
    }
    set->ranks = (uint32_t)min_u64(strtoull(line + strlen(BUNDLE_MARK), NULL, 10), UINT32_MAX);
    while (set->count <= MAX_TRACE_RANKS && fgets(line, sizeof line, file)) {
        const uint64_t bytes = strtoull(line, &end, 10), offset = (uint64_t)ftello(file);
        line[strcspn(line, "\n")] = '\0';
        if (*end != ' ' || !is_printable_utf8(line) || bytes > (uint64_t)facts.st_size - offset ||
            !file_set_add(set, end + 1, offset, bytes) ||
            fseeko(file, (off_t)bytes, SEEK_CUR) != 0) {
            return false;
        }
    }
    return set->ranks - 1 < MAX_TRACE_RANKS && set->count - set->ranks <= 1;
}

AnaxStatus bundle_open(const char *path, FileSet *set, AnaxError *error) {
    set->is_bundle = true;
    set->path = realpath(path, NULL);
    if (asprintf(&set->shown, "%s: ", path) < 0) {
        set->shown = NULL;
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    FILE *file = set->path ? fopen(set->path, "re") : NULL;
    const bool is_listed = file && list_bundle(file, set);
    if (file) {
        fclose(file);
    }
    return is_listed ? ANAX_OK
                     : FAIL(error, ANAX_BAD_INPUT,
                            "%.700s: this copy of a Chakra trace is cut short or damaged", path);
}

int file_set_open(const FileSet *set, uint32_t number) {
    char path[PATH_MAX + NAME_MAX];
    snprintf(path, sizeof path, "%s%s%s", set->path, set->is_bundle ? "" : "/",
             set->is_bundle ? "" : set->files[number].name);
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file >= 0 && lseek(file, (off_t)set->files[number].offset, SEEK_SET) < 0) {
        close(file);
        return -1;
    }
    return file;
}

static bool write_member(const FileSet *set, uint32_t number, FILE *stream) {
    const int file = file_set_open(set, number);
    if (file < 0) {
        return false;
    }
    char buffer[1 << 16];
    uint64_t left = set->files[number].bytes;
    fprintf(stream, FILE_LINE, left, set->files[number].name);
    for (ssize_t got; left > 0 && (got = read(file, buffer, min_u64(left, sizeof buffer))) > 0 &&
                      fwrite(buffer, (size_t)got, 1, stream) == 1;) {
        left -= (uint64_t)got;
    }
    close(file);
    return left == 0;
}

bool file_set_write(const FileSet *set, FILE *stream) {
    bool is_whole = fprintf(stream, FIRST_LINE, set->ranks) > 0;
    for (uint32_t number = 0; is_whole && number < set->count; number++) {
        is_whole = write_member(set, number, stream);
    }
    return fflush(stream) == 0 && is_whole;
}

static ssize_t add_to_hash(void *hash, const char *bytes, size_t count) {
    SHA256Update(hash, (const uint8_t *)bytes, count);
    return (ssize_t)count;
}

bool file_set_digest(const FileSet *set, char digest[SHA256_DIGEST_STRING_LENGTH]) {
    SHA2_CTX hash;
    SHA256Init(&hash);
    FILE *stream = fopencookie(&hash, "w", (cookie_io_functions_t){.write = add_to_hash});
    const bool is_whole = stream && file_set_write(set, stream);
    if (stream) {
        fclose(stream);
    }
    SHA256End(&hash, digest);
    return is_whole;
}

uint64_t bundle_bytes(const FileSet *set) {
    uint64_t bytes = (uint64_t)snprintf(NULL, 0, FIRST_LINE, set->ranks);
    for (const SetFile *file = set->files; file < set->files + set->count; file++) {
        bytes += file->bytes + (uint64_t)snprintf(NULL, 0, FILE_LINE, file->bytes, file->name);
    }
    return bytes;
}

void file_set_free(FileSet *set) {
    for (uint32_t number = 0; number < set->count; number++) {
        free(set->files[number].name);
    }
    free(set->files);
    free(set->shown);
    free(set->path);
    *set = (FileSet){0};
}
