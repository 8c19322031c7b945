#include "host/engine/variants/toolchain.h"

#include "core/error.h"
#include "host/formats/subprocess.h"
#include "host/formats/text.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_WORDS = 128,
    VERSION_BYTES = 1001
};

typedef struct {
    const char *words[MOST_WORDS + 1];
    size_t count;
} Command;

Toolchain toolchain_for_cpu(bool has_avx2) {
    static const char *const VARIABLES[] = {NULL};
    Toolchain toolchain = {.entry = "kernels/schedule/cpu/variant.c",
                           .second_entry = "kernels/schedule/cpu/reference.c",
                           .variable = "CC",
                           .compilers = {"cc", "gcc", "clang"},
                           .variables = VARIABLES};
    snprintf(toolchain.flags, sizeof toolchain.flags,
             "-std=gnu11 -O2 -shared -fPIC -DNDEBUG -DANAX_HOT_LOOP -DR123_USE_SSE=0%s",
             has_avx2 ? " -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt" : "");
    return toolchain;
}

// Each of these errors would otherwise give results that depend on the compiler.
Toolchain toolchain_for_proofreading(void) {
    Toolchain toolchain = toolchain_for_cpu(false);
    toolchain.entry = "module.c";
    snprintf(toolchain.flags, sizeof toolchain.flags,
             "-std=gnu11 -O1 -S -Wall -Werror=implicit-function-declaration -Werror=return-type "
             "-Werror=uninitialized -Werror=int-conversion -Werror=incompatible-pointer-types "
             "-Werror=div-by-zero");
    return toolchain;
}

Toolchain toolchain_for_gpu(int capability, const char *format) {
    static const char *const VARIABLES[] = {"NVCC_CCBIN", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS",
                                            NULL};
    Toolchain toolchain = {.entry = "kernels/schedule/gpu/variant.cu",
                           .variable = "CUDACXX",
                           .compilers = {"nvcc", "/usr/local/cuda/bin/nvcc", "/opt/cuda/bin/nvcc"},
                           .is_nvcc = true,
                           .variables = VARIABLES};
    snprintf(toolchain.flags, sizeof toolchain.flags, "-std=c++17 -DNDEBUG -arch=sm_%d %s",
             capability, format);
    return toolchain;
}

static void add_word(Command *command, const char *word) {
    if (command->count < MOST_WORDS) {
        command->words[command->count++] = word;
    }
}

// Cuts the text up, and points into it.
static void add_words(Command *command, char *text) {
    for (const char *word; (word = strtok_r(text, " \t", &text)) != NULL;) {
        add_word(command, word);
    }
}

// The first line that speaks of an error, or else the first.
static const char *telling_line(const char *said) {
    const char *line = strstr(said, " error");
    line = line ? line : strcasestr(said, "error");
    while (line != NULL && line > said && line[-1] != '\n') {
        line--;
    }
    return line != NULL ? line : said;
}

// `compiler` is a path, or else words such as "ccache gcc". The caller frees what it printed.
static bool run(const char *compiler, const char *flags, const char *const *paths, char **said,
                AnaxError *error) {
    char own_words[PATH_MAX], own_flags[sizeof(Toolchain){0}.flags];
    snprintf(own_words, sizeof own_words, "%s", compiler);
    snprintf(own_flags, sizeof own_flags, "%s", flags);
    Command command = {0};
    if (access(compiler, X_OK) == 0) {
        add_word(&command, compiler);
    } else {
        add_words(&command, own_words);
    }
    add_words(&command, own_flags);
    for (; paths != NULL && *paths != NULL; paths++) {
        add_word(&command, *paths);
    }
    size_t size = 0;
    FILE *output = open_memstream(said, &size);
    const int status =
        output ? subprocess_run(&(Subprocess){.arguments = command.words, .output = output}) : -1;
    const int cause = errno;
    if (output == NULL || fclose(output) != 0 || status < 0) {
        describe_error(error, "cannot run %.200s: %s", compiler, strerror(cause));
        return false;
    }
    if (status != 0) {
        const char *line = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : telling_line(*said);
        describe_error(error, "%.200s failed%s%.*s", compiler, *line ? ": " : "",
                       (int)strcspn(line, "\n"), line);
    }
    return status == 0;
}

// The C compiler's last answer is kept, since asking it takes longer than a small point does.
// NULL after a failure.
static const char *version_of(const Toolchain *toolchain, const char *compiler, AnaxError *error) {
    static _Thread_local struct { char question[2 * PATH_MAX], version[VERSION_BYTES]; } last;
    char question[sizeof last.question], *said = NULL;
    const char *path = getenv("PATH");
    snprintf(question, sizeof question, "%s\n%s", compiler, path ? path : "");
    if (!toolchain->is_nvcc && strcmp(question, last.question) == 0) {
        return last.version;
    }
    const bool has_answered = run(compiler, "--version", NULL, &said, error);
    if (has_answered) {
        memcpy(last.question, question, sizeof question);
        snprintf(last.version, sizeof last.version, "%s", said);
    }
    free(said);
    return has_answered ? last.version : NULL;
}

static bool adopt(Toolchain *toolchain, const char *compiler, AnaxError *error) {
    const char *version = version_of(toolchain, compiler, error);
    if (version != NULL) {
        Text text = text_in(toolchain->identity, sizeof toolchain->identity);
        text_add(&text, "%s\n%s", compiler, version);
        for (const char *const *name = toolchain->variables; *name != NULL; name++) {
            const char *value = getenv(*name);
            text_add(&text, "%s=%s\n", *name, value ? value : "");
        }
        toolchain->compiler = compiler;
    }
    return toolchain->compiler != NULL;
}

bool toolchain_find(Toolchain *toolchain, AnaxError *error) {
    const char *named = getenv(toolchain->variable);
    if (toolchain->compiler == NULL && named != NULL && *named != '\0') {
        return adopt(toolchain, named, error);
    }
    for (const char *const *each = toolchain->compilers; !toolchain->compiler && *each; each++) {
        adopt(toolchain, *each, NULL);
    }
    if (toolchain->compiler == NULL) {
        describe_error(error, "no working %s is in the PATH, and %s names none",
                       *toolchain->compilers, toolchain->variable);
    }
    return toolchain->compiler != NULL;
}

// nvcc hands its paths to a shell, and does not protect all characters from it.
const char *toolchain_temporary_folder(const Toolchain *toolchain) {
    const char *named = getenv("TMPDIR");
    const bool is_usable =
        named != NULL && *named != '\0' && !(toolchain->is_nvcc && strpbrk(named, "'\"`$\\,"));
    return is_usable ? named : P_tmpdir;
}

bool toolchain_compile(const Toolchain *toolchain, const char *folder, bool has_user_code,
                       const char *output, char **said, AnaxError *error) {
    const bool has_second = has_user_code && toolchain->second_entry;
    char entry[2 * PATH_MAX], second[2 * PATH_MAX];
    snprintf(entry, sizeof entry, "%s/%s", folder, toolchain->entry);
    snprintf(second, sizeof second, "%s/%s", folder, has_second ? toolchain->second_entry : "");
    // The first three are nvcc's, and keep its intermediate files out of TMPDIR.
    const char *const paths[] = {"--keep", "--keep-dir", folder,
                                 "-I",     folder,       entry,
                                 "-o",     output,       has_second ? second : NULL,
                                 NULL};
    return run(toolchain->compiler, toolchain->flags, paths + (toolchain->is_nvcc ? 0 : 3), said,
               error);
}
