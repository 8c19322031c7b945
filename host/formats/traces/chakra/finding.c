#include "host/formats/traces/chakra/finding.h"

#include "core/error.h"
#include "host/formats/text.h"
#include "host/formats/traces/chakra/groups.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// As in PREFIX.7.et.gz. The prefix keeps its last dot.
typedef struct {
    bool is_trace, has_rank;
    size_t prefix_length;
    uint64_t rank;
} RankName;

typedef struct {
    char folder[PATH_MAX + 1]; // Empty, or with its last slash.
    const char *name;          // What the path has after that; NULL for a whole folder.
    struct dirent **entries;
    int count;
} Listing;

static RankName split_name(const char *name) {
    const bool is_packed = has_ending(name, ".et.gz");
    RankName parts = {.is_trace = is_packed || has_ending(name, ".et")};
    const size_t end = parts.is_trace ? strlen(name) - strlen(is_packed ? ".et.gz" : ".et") : 0;
    for (parts.prefix_length = end;
         parts.prefix_length > 0 && is_digit(name[parts.prefix_length - 1]);) {
        parts.prefix_length--;
    }
    parts.has_rank = parts.prefix_length < end;
    parts.rank = parts.has_rank ? strtoull(name + parts.prefix_length, NULL, 10) : 0;
    return parts;
}

// macOS leaves hidden files, such as ._trace.0.et, in archives.
static int is_visible(const struct dirent *entry) {
    return *entry->d_name != '.';
}

static int compare_names(const struct dirent **left, const struct dirent **right) {
    return strverscmp((*left)->d_name, (*right)->d_name);
}

static bool list_folder(const char *path, Listing *listing) {
    struct stat facts;
    const bool is_folder = stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
    const char *slash = strrchr(path, '/');
    listing->name = is_folder ? NULL : slash ? slash + 1 : path;
    snprintf(listing->folder, sizeof listing->folder, "%.*s%s",
             (int)(is_folder ? strlen(path) : (size_t)(listing->name - path)), path,
             is_folder && !has_ending(path, "/") ? "/" : "");
    listing->count = scandir(*listing->folder ? listing->folder : ".", &listing->entries,
                             is_visible, compare_names);
    return listing->count >= 0;
}

static void free_listing(Listing *listing) {
    for (int each = 0; each < listing->count; each++) {
        free(listing->entries[each]);
    }
    free(listing->count >= 0 ? listing->entries : NULL);
}

// The prefix without the mark that parts it from the rank.
static size_t stem_length(const char *name) {
    const size_t length = split_name(name).prefix_length;
    return length - (length > 0 && strchr("._-", name[length - 1]));
}

static bool have_one_prefix(const char *one, const char *other) {
    const RankName parts = split_name(one), others = split_name(other);
    return parts.has_rank == others.has_rank && parts.prefix_length == others.prefix_length &&
           strncmp(one, other, parts.prefix_length) == 0;
}

static bool is_wanted(const Listing *listing, const char *name) {
    const RankName parts = split_name(name);
    if (!parts.is_trace || !listing->name) {
        return parts.is_trace;
    }
    if (split_name(listing->name).is_trace) {
        return have_one_prefix(name, listing->name);
    }
    const size_t length = strlen(listing->name);
    return parts.has_rank && (length == parts.prefix_length || length == stem_length(name)) &&
           strncmp(name, listing->name, length) == 0;
}

bool names_chakra_trace(const char *path) {
    struct stat facts;
    if (stat(path, &facts) == 0) {
        return S_ISDIR(facts.st_mode) || split_name(path).is_trace || is_bundle(path);
    }
    Listing listing = {.count = -1};
    bool is_prefix = false;
    if (*path && !split_name(path).is_trace && list_folder(path, &listing)) {
        for (int each = 0; each < listing.count; each++) {
            is_prefix |= is_wanted(&listing, listing.entries[each]->d_name);
        }
    }
    free_listing(&listing);
    return is_prefix;
}

static AnaxStatus add_file(FileSet *set, const char *name, AnaxError *error) {
    char path[PATH_MAX + NAME_MAX + 2];
    struct stat facts;
    snprintf(path, sizeof path, "%s%s", set->shown, name);
    if (!is_printable_utf8(name)) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%.600s: the names of a trace's files must be UTF-8 without control characters",
                    set->path);
    }
    const bool exists = stat(path, &facts) == 0;
    if (!exists || !S_ISREG(facts.st_mode)) {
        return FAIL(error, ANAX_BAD_INPUT, "cannot read %.700s: %s", path,
                    exists ? "it is not a plain file" : strerror(errno));
    }
    return file_set_add(set, name, 0, (uint64_t)facts.st_size)
               ? ANAX_OK
               : FAIL(error, ANAX_NO_MEMORY, "out of memory");
}

static int compare_ranks(const void *left_file, const void *right_file) {
    const char *left = ((const SetFile *)left_file)->name,
               *right = ((const SetFile *)right_file)->name;
    const uint64_t one = split_name(left).rank, other = split_name(right).rank;
    return one != other ? (one > other) - (one < other) : strcmp(left, right);
}

static AnaxStatus check_ranks(const FileSet *set, AnaxError *error) {
    for (uint32_t rank = 0; rank < set->count; rank++) {
        const char *name = set->files[rank].name;
        const RankName parts = split_name(name);
        if (!have_one_prefix(name, set->files->name)) {
            return FAIL(error, ANAX_BAD_INPUT,
                        "%.400s holds several traces, such as %s and %s; name a file of one",
                        *set->shown ? set->shown : ".", set->files->name, name);
        }
        if (parts.rank < rank) {
            return FAIL(error, ANAX_BAD_INPUT, "%.400s%s and %s are both of rank %u; remove one",
                        set->shown, set->files[rank - 1].name, name, rank - 1);
        }
        if (parts.rank > rank) {
            return FAIL(error, ANAX_BAD_INPUT,
                        "%.400s%.*s%u.et: rank %u's file is missing, though there is %s",
                        set->shown, (int)parts.prefix_length, name, rank, rank, name);
        }
    }
    return set->count <= MAX_TRACE_RANKS
               ? ANAX_OK
               : FAIL(error, ANAX_BAD_INPUT, "%.600s: a trace may have at most %d ranks", set->path,
                      MAX_TRACE_RANKS);
}

// How surely a file holds the groups. One that is named for them counts even if it is damaged,
// since leaving it out could make other groups without a word.
static int likelihood_of_groups(const FileSet *set, const char *name) {
    if (!has_ending(name, ".json")) {
        return 0;
    }
    char path[PATH_MAX + NAME_MAX + 2];
    snprintf(path, sizeof path, "%s%s", set->shown, name);
    const size_t stem = stem_length(set->files->name);
    const bool has_stem = strncmp(name, set->files->name, stem) == 0;
    if (has_stem && strlen(name) == stem + strlen(".json")) {
        return look_at_json(path) == JSON_OF_OTHER_THINGS ? 0 : 4;
    }
    return strcasestr(name, "group") ? 2 + has_stem : look_at_json(path) == JSON_OF_GROUPS;
}

// Of several that are as likely, it takes none.
static AnaxStatus add_groups_file(const Listing *listing, FileSet *set, AnaxError *error) {
    const char *best = NULL;
    int most = 0;
    for (int each = 0; each < listing->count; each++) {
        const char *name = listing->entries[each]->d_name;
        const int likelihood = likelihood_of_groups(set, name);
        best = likelihood > most ? name : likelihood == most ? NULL : best;
        most = likelihood > most ? likelihood : most;
    }
    return best ? add_file(set, best, error) : ANAX_OK;
}

static AnaxStatus gather_files(const Listing *listing, FileSet *set, AnaxError *error) {
    set->shown = strdup(listing->folder);
    set->path = realpath(*listing->folder ? listing->folder : ".", NULL);
    AnaxStatus status =
        set->shown && set->path ? ANAX_OK : FAIL(error, ANAX_NO_MEMORY, "out of memory");
    for (int each = 0; each < listing->count && status == ANAX_OK; each++) {
        const char *name = listing->entries[each]->d_name;
        status = is_wanted(listing, name) ? add_file(set, name, error) : ANAX_OK;
    }
    if (status == ANAX_OK && set->count == 0) {
        return FAIL(
            error, ANAX_BAD_INPUT,
            "%.600s is a folder without Chakra files, whose names are like trace.0.et or trace.0.et.gz",
            set->shown);
    }
    if (status == ANAX_OK) {
        set->ranks = set->count;
        qsort(set->files, set->count, sizeof *set->files, compare_ranks);
        status = check_ranks(set, error);
    }
    return status == ANAX_OK ? add_groups_file(listing, set, error) : status;
}

AnaxStatus find_chakra_files(const char *path, FileSet *set, AnaxError *error) {
    if (is_bundle(path)) {
        return bundle_open(path, set, error);
    }
    Listing listing;
    const AnaxStatus status =
        list_folder(path, &listing)
            ? gather_files(&listing, set, error)
            : FAIL(error, ANAX_BAD_INPUT, "cannot list the files of %.700s: %s", path,
                   strerror(errno));
    free_listing(&listing);
    return status;
}
