#include "host/engine/variants/workshop.h"

#include "core/error.h"
#include "host/engine/cache/folder.h"
#include "host/engine/variants/sources.h"
#include "host/formats/text.h"
#include "kernels/schedule/gpu/window_kernels.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPEN_FOLDERS = 8
};

// The assertion stops a compiler whose flags lay records out in another way than this build's did.
DesignHeader design_header(const Design *design) {
    DesignHeader header;
    Text text = text_in(header.text, sizeof header.text);
    text_add(
        &text,
        "#include \"kernels/state/network.h\"\n"
        "#include <assert.h>\n"
        "static_assert(sizeof(Design) == %zu && sizeof(Network) == %zu, \"another layout\");\n"
        "#define RESIDENT_WARPS %u\n"
        "#define COMPILED_MODULES ((ModuleSet)%lluULL << 64 | %lluULL)\n"
        "#define THE_DESIGN (DESIGN_BYTES.design)\n"
        "MODEL_TABLE union { uint8_t bytes[sizeof(Design)]; Design design; } DESIGN_BYTES = {{",
        sizeof(Design), sizeof(Network), resident_warps(window_kernel_for(design)),
        (unsigned long long)(design->modules >> 64), (unsigned long long)design->modules);
    for (size_t index = 0; index < sizeof *design; index++) {
        text_add(&text, "%u,", ((const uint8_t *)design)[index]);
    }
    text_add(&text, "}};\n");
    return header;
}

static bool write_source(const char *folder, ModelSource source, AnaxError *error) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, source.name);
    const bool is_written = write_whole_file(path, source.text, strlen(source.text));
    if (!is_written) {
        describe_error(error, "cannot write %.700s: %s", path, strerror(errno));
    }
    return is_written;
}

static bool compile_in(const char *folder, const Toolchain *toolchain, const Design *design,
                       FileText *output, AnaxError *error) {
    for (const ModelSource *source = MODEL_SOURCES; source->name != NULL; source++) {
        if (!write_source(folder, *source, error)) {
            return false;
        }
    }
    const DesignHeader header = design_header(design);
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/image", folder);
    return write_source(folder, (ModelSource){"generated/design.h", header.text}, error) &&
           toolchain_compile(toolchain, folder, path, error) &&
           file_bytes_read(path, MOST_IMAGE_MIB, output, error) == ANAX_OK;
}

static int remove_file(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

bool workshop_compile(const Toolchain *toolchain, const Design *design, FileText *output,
                      AnaxError *error) {
    const char *parent = toolchain_temporary_folder(toolchain);
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/anax-variant-XXXXXX", parent);
    if (mkdtemp(folder) == NULL) {
        describe_error(error, "cannot make a folder in %.700s: %s", parent, strerror(errno));
        return false;
    }
    const bool is_made = compile_in(folder, toolchain, design, output, error);
    nftw(folder, remove_file, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return is_made;
}
