#include "host/report/figures/gnuplot.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    EXIT_NOT_FOUND = 127
};

static void write_string(FILE *script, const char *text, bool is_format) {
    fputc('"', script);
    for (; *text; text++) {
        if (*text == '\n' || *text == '"') {
            fputs(*text == '"' ? "\\\"" : "\\n", script);
        } else if (strchr("`@\\", *text)) { // Would run a command, expand a macro, or escape.
            fprintf(script, "\\%o", (unsigned)*text);
        } else {
            fputc(*text, script);
        }
        if (*text == '%' && is_format) {
            fputc('%', script);
        }
        // The SVG terminal takes these for a character's number. A word joiner has no width.
        if (strncmp(text, "&#", 2) == 0 || strncmp(text, "\\U+", 3) == 0) {
            fputs("\u2060", script);
        }
    }
    fputc('"', script);
}

void gnuplot_text(FILE *script, const char *before, const char *text, const char *after) {
    fputs(before, script);
    write_string(script, text, false);
    fputs(after, script);
}

void gnuplot_tic_text(FILE *script, const char *before, const char *text, const char *after) {
    fputs(before, script);
    write_string(script, text, true);
    fputs(after, script);
}

// posix_spawn cannot change folder in the C library of older clusters.
static pid_t start(const char *folder, const char *script, int messages) {
    pid_t child = fork();
    if (child != 0) {
        return child;
    }
    if (dup2(messages, STDOUT_FILENO) < 0 || dup2(messages, STDERR_FILENO) < 0 || chdir(folder)) {
        _exit(1);
    }
    // -d skips the user's ~/.gnuplot. Debian's package has only the second name until installed.
    execlp("gnuplot", "gnuplot", "-d", script, NULL);
    execlp("gnuplot-nox", "gnuplot", "-d", script, NULL);
    _exit(EXIT_NOT_FOUND);
}

AnaxStatus gnuplot_run(const char *folder, const char *script, AnaxError *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return FAIL(error, ANAX_IO_FAILED, "cannot start gnuplot: %s", strerror(errno));
    }
    pid_t child = start(folder, script, ends[1]);
    int cause = errno;
    close(ends[1]);
    char said[4096] = "", chunk[1024];
    size_t length = 0;
    for (ssize_t got; (got = TEMP_FAILURE_RETRY(read(ends[0], chunk, sizeof chunk))) > 0;) {
        length = length + (size_t)got < sizeof said ? length : 0; // Its last words matter.
        memcpy(said + length, chunk, (size_t)got);
        length += (size_t)got;
    }
    close(ends[0]);
    int outcome = 0;
    if (child < 0 || TEMP_FAILURE_RETRY(waitpid(child, &outcome, 0)) < 0) {
        return FAIL(error, ANAX_IO_FAILED, "cannot run gnuplot: %s",
                    strerror(child < 0 ? cause : errno));
    }
    if (outcome == 0) {
        return ANAX_OK;
    }
    if (WIFEXITED(outcome) && WEXITSTATUS(outcome) == EXIT_NOT_FOUND && length == 0) {
        return FAIL(
            error, ANAX_IO_FAILED,
            "gnuplot is not in the PATH; install it (gnuplot-nox on Debian and Ubuntu) or load its module");
    }
    while (length > 0 && said[length - 1] == '\n') {
        length--;
    }
    said[length] = '\0';
    const char *last_line = strrchr(said, '\n');
    return FAIL(error, ANAX_IO_FAILED, "gnuplot failed on %.400s/%s: %.400s", folder, script,
                WIFSIGNALED(outcome) ? strsignal(WTERMSIG(outcome))
                : last_line          ? last_line + 1
                                     : said);
}
