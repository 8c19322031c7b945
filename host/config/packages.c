#include "host/config/packages.h"

#include "core/error.h"
#include "host/config/file_values.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// From packages/, each compiled with its own name for anax_package.
extern const AnaxPackage passive_package, adaptive_misrouting_package, hotspot_throttling_package;

static const char *const SHIPPED_NAMES[] = {"passive", "adaptive_misrouting", "hotspot_throttling"};
static const AnaxPackage *const SHIPPED[] = {&passive_package, &adaptive_misrouting_package,
                                             &hotspot_throttling_package};

enum {
    SHIPPED_COUNT = sizeof SHIPPED_NAMES / sizeof *SHIPPED_NAMES,
    MOST_STATE_BYTES = 1 << 20
};

typedef struct Loaded {
    struct Loaded *next;
    int64_t value;
    const AnaxPackage *package;
    AnaxError cause;
} Loaded;

// From the bytes that were hashed, so that rebuilding the file changes no run. The descriptor stays
// open, since the loader knows a library by its name.
static void *open_library(const FileText *text, AnaxError *cause) {
    const int descriptor = memfd_create("tuner", MFD_CLOEXEC);
    if (descriptor < 0 || write(descriptor, text->bytes, text->size) != (ssize_t)text->size) {
        describe_error(cause, "cannot load the library: %s", strerror(errno));
        return NULL;
    }
    char name[32];
    snprintf(name, sizeof name, "/proc/self/fd/%d", descriptor);
    void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        const char *why = dlerror();
        describe_error(cause, "not a shared library that can be loaded: %.500s",
                       why + (strncmp(why, name, strlen(name)) == 0 ? strlen(name) + 2 : 0));
        close(descriptor);
    }
    return library;
}

static bool is_sound(const AnaxPackage *package, AnaxError *cause) {
    if (package->version != ANAX_PACKAGE_VERSION) {
        describe_error(
            cause,
            "the package is of version %u, and this Anax takes version %d; build it with this one's anax/package.h",
            package->version, ANAX_PACKAGE_VERSION);
        return false;
    }
    bool is_in_range = package->metric_count <= ANAX_EVENT_VALUES &&
                       package->parameters >> ANAX_PARAMETERS == 0 &&
                       package->state_bytes <= MOST_STATE_BYTES;
    for (uint32_t place = 0; is_in_range && place < package->metric_count; place++) {
        is_in_range = (unsigned)package->metrics[place] < ANAX_METRICS;
    }
    if (!is_in_range) {
        describe_error(
            cause,
            "a package may declare up to %d metrics and 1 MiB of state, and only the metrics and parameters of anax/package.h",
            ANAX_EVENT_VALUES);
    }
    return is_in_range;
}

static void load(Loaded *loaded) {
    const NamedFile *file = interned_file(loaded->value);
    void *library = file ? open_library(&file->text, &loaded->cause) : NULL;
    const AnaxPackage *package = library ? dlsym(library, "anax_package") : NULL;
    if (!package && !*loaded->cause.message) {
        describe_error(&loaded->cause, "the library does not define anax_package");
    }
    loaded->package = package && is_sound(package, &loaded->cause) ? package : NULL;
}

const AnaxPackage *shipped_package(int64_t value) {
    return (uint64_t)value - 1 < SHIPPED_COUNT ? SHIPPED[value - 1] : NULL;
}

const AnaxPackage *package_named(int64_t value, const char **cause) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Loaded *all;
    if (shipped_package(value)) {
        return shipped_package(value);
    }
    pthread_mutex_lock(&lock);
    Loaded *loaded = all;
    while (loaded && loaded->value != value) {
        loaded = loaded->next;
    }
    if (!loaded && (loaded = calloc(1, sizeof *loaded))) {
        *loaded = (Loaded){.next = all, .value = value};
        all = loaded;
        load(loaded);
    }
    pthread_mutex_unlock(&lock);
    *cause = loaded ? loaded->cause.message : "out of memory";
    return loaded ? loaded->package : NULL;
}

static AnaxStatus check_package(int64_t value, AnaxError *error) {
    const char *cause = "";
    return package_named(value, &cause) ? ANAX_OK : FAIL(error, ANAX_BAD_INPUT, "%s", cause);
}

const TextForm PACKAGE_FORM = {
    .allowed = "none, passive, adaptive_misrouting, hotspot_throttling or a shared library",
    .presets = SHIPPED_NAMES,
    .preset_count = SHIPPED_COUNT,
    .read = keep_file_bytes,
    .check = check_package,
    .takes_none = true};
