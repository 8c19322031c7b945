// A list of strings, as glibc's argz and envz functions keep it. Running out of memory ends the
// program.
#ifndef ANAX_HOST_CLI_SLURM_WORDS_H
#define ANAX_HOST_CLI_SLURM_WORDS_H

#include <envz.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char *data;
    size_t size;
} Words;

#define FOR_EACH_WORD(word, words) \
    for (const char *(word) = NULL; ((word) = argz_next((words)->data, (words)->size, word));)

static inline bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

__attribute__((format(printf, 2, 3))) void words_add(Words *words, const char *format, ...);

// Adds NAME or NAME=VALUE in place of any word of that name.
void words_set(Words *words, const char *word);

// Ends with NULL, and is to be freed.
char **words_array(const Words *words);

void words_free(Words *words);

// Writes the text so that a shell reads it back as one word.
void print_for_shell(FILE *stream, const char *text);

#endif
