#include "host/engine/variants/workshop.h"

#include "core/error.h"
#include "host/engine/cache/folder.h"
#include "host/engine/variants/sources.h"
#include "host/engine/variants/user_code.h"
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
    text_add(&text, "}};\n%s", has_user_code(design) ? "#define HAS_USER_CODE\n" : "");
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

// Those whose names start with the prefix.
static bool write_model_sources(const char *folder, const char *prefix, AnaxError *error) {
    for (const ModelSource *source = MODEL_SOURCES; source->name != NULL; source++) {
        if (strncmp(source->name, prefix, strlen(prefix)) == 0 &&
            !write_source(folder, *source, error)) {
            return false;
        }
    }
    return true;
}

static bool write_user_code(const char *folder, const Design *design, AnaxError *error) {
    char *text = user_code_for(design);
    describe_error(error, "out of memory");
    const bool is_written =
        text && write_source(folder, (ModelSource){"generated/user_code.h", text}, error);
    free(text);
    return is_written;
}

static bool compile_in(const char *folder, const Toolchain *toolchain, const Design *design,
                       FileText *output, AnaxError *error) {
    const DesignHeader header = design_header(design);
    char path[2 * PATH_MAX], *said = NULL;
    snprintf(path, sizeof path, "%s/image", folder);
    const bool is_made =
        write_model_sources(folder, "", error) &&
        write_source(folder, (ModelSource){"generated/design.h", header.text}, error) &&
        (!has_user_code(design) || write_user_code(folder, design, error)) &&
        toolchain_compile(toolchain, folder, has_user_code(design), path, &said, error) &&
        file_bytes_read(path, MOST_IMAGE_MIB, output, error) == ANAX_OK;
    free(said);
    if (!is_made && error) {
        remove_user_prefixes(error->message);
    }
    return is_made;
}

static int remove_file(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

static bool open_workshop(const Toolchain *toolchain, char folder[PATH_MAX], AnaxError *error) {
    const char *parent = toolchain_temporary_folder(toolchain);
    snprintf(folder, PATH_MAX, "%s/anax-variant-XXXXXX", parent);
    if (mkdtemp(folder) == NULL) {
        describe_error(error, "cannot make a folder in %.700s: %s", parent, strerror(errno));
        return false;
    }
    return true;
}

static void close_workshop(const char *folder) {
    nftw(folder, remove_file, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

bool workshop_compile(const Toolchain *toolchain, const Design *design, FileText *output,
                      AnaxError *error) {
    char folder[PATH_MAX];
    if (!open_workshop(toolchain, folder, error)) {
        return false;
    }
    const bool is_made = compile_in(folder, toolchain, design, output, error);
    close_workshop(folder);
    return is_made;
}

bool workshop_proofread(const Toolchain *toolchain, const char *text, char **said,
                        AnaxError *error) {
    char folder[PATH_MAX], path[2 * PATH_MAX];
    if (!open_workshop(toolchain, folder, error)) {
        return false;
    }
    snprintf(path, sizeof path, "%s/image", folder);
    const bool passes = write_model_sources(folder, "anax/module.h", error) &&
                        write_source(folder, (ModelSource){toolchain->entry, text}, error) &&
                        toolchain_compile(toolchain, folder, false, path, said, error);
    close_workshop(folder);
    return passes;
}
