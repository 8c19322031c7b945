// The library is loaded from memory. So the bytes that run are those whose checksum was verified,
// whatever other jobs do to the cache, and no folder need allow programs.
#include "host/engine/cpu/code.h"

#include "core/error.h"

#include <dlfcn.h>
#include <errno.h>
#include <linux/memfd.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

// The descriptor stays open, since the loader knows a library by its path.
static bool open_library(CpuCode *code, AnaxError *error) {
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", code->descriptor);
    code->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (code->library == NULL) {
        describe_error(error, "cannot load a compiled variant: %s", dlerror());
    }
    return code->library != NULL;
}

bool cpu_code_load(CpuCode *code, const void *image, size_t size, const Design *design,
                   AnaxError *error) {
    // The C library of older clusters has no function for this call.
    code->descriptor = (int)syscall(SYS_memfd_create, "anax-variant", MFD_CLOEXEC);
    if (code->descriptor < 0 || write(code->descriptor, image, size) != (ssize_t)size) {
        describe_error(error, "cannot load a compiled variant: %s", strerror(errno));
    } else if (open_library(code, error)) {
        const Design *const *own = dlsym(code->library, "variant_design");
        *(void **)&code->run_group = dlsym(code->library, "run_variant_group");
        *(void **)&code->run_plainly = dlsym(code->library, "run_variant_plainly");
        code->steps = dlsym(code->library, "variant_steps");
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a Design has no padding.
        if (code->run_group != NULL && own != NULL && memcmp(*own, design, sizeof *design) == 0) {
            return true;
        }
        describe_error(error, "the compiler made something other than the variant");
        dlclose(code->library);
    }
    if (code->descriptor >= 0) {
        close(code->descriptor);
    }
    *code = (CpuCode){0};
    return false;
}

void cpu_code_unload(CpuCode *code) {
    if (code->library != NULL) {
        dlclose(code->library);
        close(code->descriptor);
    }
    *code = (CpuCode){0};
}
