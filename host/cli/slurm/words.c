#include "host/cli/slurm/words.h"

#include "host/cli/commands.h"
#include "host/cli/message.h"

#include <stdarg.h>
#include <stdlib.h>

static void require_memory(bool is_allocated) {
    if (!is_allocated) {
        print_message("out of memory");
        exit(EXIT_FAILED);
    }
}

void words_add(Words *words, const char *format, ...) {
    char *word = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&word, format, arguments);
    va_end(arguments);
    require_memory(length >= 0 && argz_add(&words->data, &words->size, word) == 0);
    free(word);
}

void words_set(Words *words, const char *word) {
    envz_remove(&words->data, &words->size, word);
    words_add(words, "%s", word);
}

char **words_array(const Words *words) {
    char **array = calloc(argz_count(words->data, words->size) + 1, sizeof *array);
    require_memory(array);
    argz_extract(words->data, words->size, array);
    return array;
}

void words_free(Words *words) {
    free(words->data);
    *words = (Words){0};
}

// Empty quotes follow a line end, since sbatch refuses a script with CR LF in it and takes a line
// that starts with #PBS for options.
void print_for_shell(FILE *stream, const char *text) {
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=%/.,:@";
    const char *quote = *text && !text[strspn(text, PLAIN)] ? "" : "'";
    fputs(quote, stream);
    for (; *text; text++) {
        fprintf(stream, *text == '\'' ? "'\\%c'" : strchr("\r\n", *text) ? "%c''" : "%c", *text);
    }
    fputs(quote, stream);
}
