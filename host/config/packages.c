#include "host/config/packages.h"

#include "core/error.h"
#include "host/config/file_values.h"
#include "host/config/shelves.h"

#include <dlfcn.h>
#include <errno.h>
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

typedef struct {
    int64_t value;
    void *library;
    int descriptor;
    char name[32]; // By which the loader knows the library, so the descriptor stays open.
    const AnaxPackage *package;
    AnaxError cause;
} Loaded;

// From the bytes that were hashed, so that rebuilding the file changes no run.
static void open_library(Loaded *loaded, const FileText *text) {
    const int descriptor = loaded->descriptor = memfd_create("tuner", MFD_CLOEXEC);
    char *name = loaded->name;
    snprintf(name, sizeof loaded->name, "/proc/self/fd/%d", descriptor);
    if (descriptor < 0 || write(descriptor, text->bytes, text->size) != (ssize_t)text->size) {
        describe_error(&loaded->cause, "cannot load the library: %s", strerror(errno));
    } else if (!(loaded->library = dlopen(name, RTLD_NOW | RTLD_LOCAL))) {
        const char *why = dlerror();
        describe_error(&loaded->cause, "not a shared library that can be loaded: %.500s",
                       why + (strncmp(why, name, strlen(name)) == 0 ? strlen(name) + 2 : 0));
    }
    if (!loaded->library && descriptor >= 0) {
        close(descriptor);
    }
}

// Some libraries cannot be unloaded, as many in C++. Their names must never serve another.
static void unload(void *entry) {
    const Loaded *loaded = entry;
    if (loaded->library && dlclose(loaded->library) == 0 &&
        !dlopen(loaded->name, RTLD_NOW | RTLD_NOLOAD)) {
        close(loaded->descriptor);
    }
}

static Shelf libraries = EMPTY_SHELF(int64_t, unload);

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

static bool load(void *entry, const void *file) {
    Loaded *loaded = entry;
    if (file) {
        open_library(loaded, &((const NamedFile *)file)->text);
    }
    const AnaxPackage *package = loaded->library ? dlsym(loaded->library, "anax_package") : NULL;
    if (!package && !*loaded->cause.message) {
        describe_error(&loaded->cause, "the library does not define anax_package");
    }
    loaded->package = package && is_sound(package, &loaded->cause) ? package : NULL;
    return true;
}

const AnaxPackage *shipped_package(int64_t value) {
    return (uint64_t)value - 1 < SHIPPED_COUNT ? SHIPPED[value - 1] : NULL;
}

void package_load(int64_t value) {
    if (value != 0 && !shipped_package(value)) {
        shelf_find_or_make(&libraries, &value, sizeof(Loaded), load, interned_file(value));
    }
}

const AnaxPackage *package_named(int64_t value, const char **cause) {
    if (shipped_package(value)) {
        return shipped_package(value);
    }
    const Loaded *loaded = shelf_find(&libraries, &value);
    *cause = loaded ? loaded->cause.message : "the library has not been loaded";
    return loaded ? loaded->package : NULL;
}

static AnaxStatus check_package(int64_t value, AnaxError *error) {
    const char *cause = "";
    package_load(value);
    return package_named(value, &cause) ? ANAX_OK : FAIL(error, ANAX_BAD_INPUT, "%s", cause);
}

const TextForm PACKAGE_FORM = {
    .allowed = "none, passive, adaptive_misrouting, hotspot_throttling or a shared library",
    .presets = SHIPPED_NAMES,
    .preset_count = SHIPPED_COUNT,
    .read = keep_file_bytes,
    .check = check_package,
    .takes_none = true};
