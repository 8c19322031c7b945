// anax keys: the reference, for a terminal or as the page docs/keys.md.
#include "anax/anax.h"
#include "host/cli/commands.h"
#include "host/cli/message.h"
#include "host/cli/options.h"
#include "host/config/file_values.h"
#include "host/config/user_modules.h"
#include "host/formats/number.h"

#include <string.h>

// Each use has a buffer of its own, which lasts to the end of the enclosing block.
#define KEY_FACT(key, fact) anax_describe_key(key, ANAX_FACT_##fact, &(AnaxDescription){""})
#define CHOICE_FACT(key, choice, fact) \
    anax_describe_choice(key, choice, ANAX_FACT_##fact, &(AnaxDescription){""})
#define RESULT_FACT(result, fact) \
    anax_describe_result(result, ANAX_FACT_##fact, &(AnaxDescription){""})

enum {
    LINE_WIDTH = 80,
    INDENT = 4,
    NAME_WIDTH = 20
};

static const char HELP[] =
    "Usage: anax keys [KEY | COLUMN | MODULE.h ...]\n"
    "       anax keys --markdown\n\n"
    "Describes the named keys and result columns, or those of a module, or all.\n\n"
    "  --markdown  Write the whole reference as a Markdown page\n";

static void print_wrapped(const char *heading, int heading_width, const char *text) {
    int margin = printf("%*s%-*s", INDENT, "", heading_width, heading);
    for (int column = margin; *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (column > margin && column + 1 + length > LINE_WIDTH) {
            column = printf("\n%*s", margin, "") - 1;
        }
        column += printf("%s%.*s", column > margin ? " " : "", length, text);
        text += length;
    }
    putchar('\n');
}

// The second phase's keys stand for those of all later ones.
static bool is_in_phase_from(size_t key, char digit) {
    const char *name = KEY_FACT(key, NAME);
    return strncmp(name, "phase", strlen("phase")) == 0 && name[strlen("phase")] >= digit;
}

// Of later jobs, only what differs from the first is listed.
static bool repeats_first_job(const char *name) {
    return strncmp(name, "job", strlen("job")) == 0 && name[strlen("job")] != '1' &&
           strcmp(name, "job2.traffic") != 0;
}

static bool is_listed(size_t key) {
    return !is_in_phase_from(key, '3') && !repeats_first_job(KEY_FACT(key, NAME));
}

static bool explains_choices(size_t key) {
    const char *first = CHOICE_FACT(key, 0, HELP);
    return first && *first && !is_in_phase_from(key, '2');
}

static void print_key(size_t key) {
    const char *unit = KEY_FACT(key, UNIT);
    const char *applies = KEY_FACT(key, APPLIES);
    printf("%s = %s%s%s\n", KEY_FACT(key, NAME), KEY_FACT(key, DEFAULT), *unit ? " " : "", unit);
    print_wrapped("", 0, KEY_FACT(key, HELP));
    if (explains_choices(key)) {
        for (size_t choice = 0; CHOICE_FACT(key, choice, NAME); choice++) {
            print_wrapped(CHOICE_FACT(key, choice, NAME), NAME_WIDTH,
                          CHOICE_FACT(key, choice, HELP));
        }
    } else {
        print_wrapped("Allowed: ", 0, KEY_FACT(key, ALLOWED));
    }
    if (*applies) {
        print_wrapped("Applies when ", 0, applies);
    }
}

static void print_result(size_t result) {
    const char *unit = RESULT_FACT(result, UNIT);
    printf("%s%s%s\n", RESULT_FACT(result, NAME), *unit ? ", in " : "", unit);
    print_wrapped("", 0, RESULT_FACT(result, HELP));
    if (*RESULT_FACT(result, ALLOWED)) {
        print_wrapped("Range: ", 0, RESULT_FACT(result, ALLOWED));
    }
}

static bool print_module(const char *path) {
    int64_t value = 0;
    AnaxError error;
    if (!check(file_value_parse(&MODULE_FORM, (FileBase){0}, path, &value, &error), &error)) {
        return false;
    }
    const ModuleFile *module = module_named(value);
    printf("%s is %s.\n", path, USER_KIND_PHRASES[module->kind]);
    for (const ModuleKey *key = module->keys; key < module->keys + module->key_count; key++) {
#define NUMBER_TEXT(number) number_format(number, DECIMAL_PLACES, (char[NUMBER_BYTES]){0})
        printf("%s = %s\n", key->name, NUMBER_TEXT(key->usual));
        print_wrapped("", 0, key->help);
        printf("%*sAllowed: %s%s to %s\n", INDENT, "", key->is_whole ? "whole numbers, " : "",
               NUMBER_TEXT(key->least), NUMBER_TEXT(key->most));
    }
    for (size_t each = 0; each < module->column_count; each++) {
        printf("%s, a result (%s)\n", module->columns[each].name,
               SUMMARY_WORDS[module->columns[each].summary]);
        print_wrapped("", 0, module->columns[each].help);
    }
    return true;
}

static void print_reference(void) {
    puts("Keys, with their defaults\n");
    for (size_t key = 0; KEY_FACT(key, NAME); key++) {
        if (is_listed(key)) {
            print_key(key);
        }
    }
    puts("\nResult columns\n");
    for (size_t result = 0; RESULT_FACT(result, NAME); result++) {
        if (repeats_first_job(RESULT_FACT(result, NAME))) {
            continue;
        }
        print_result(result);
    }
}

static void print_table_row(const char *name, const char *const *cells) {
    printf("| `%s` |", name);
    for (; *cells; cells++) {
        putchar(' ');
        for (const char *character = *cells; *character; character++) {
            printf("%s%c", strchr("*|", *character) ? "\\" : "", *character);
        }
        fputs(" |", stdout);
    }
    putchar('\n');
}

#define PRINT_TABLE_ROW(name, ...) print_table_row(name, (const char *const[]){__VA_ARGS__, NULL})

static void print_markdown(void) {
    puts(
        "# Keys and result columns\n\n"
        "`anax keys --markdown` writes this page. [Usage](usage.md) explains lists, ranges and files.\n\n"
        "## Keys\n\n"
        "| Key | Type | Default | Unit | Allowed | Applies when | Meaning |\n"
        "|---|---|---|---|---|---|---|");
    for (size_t key = 0; KEY_FACT(key, NAME); key++) {
        if (!is_listed(key)) {
            continue;
        }
        PRINT_TABLE_ROW(KEY_FACT(key, NAME), KEY_FACT(key, TYPE), KEY_FACT(key, DEFAULT),
                        KEY_FACT(key, UNIT),
                        explains_choices(key) ? "see below" : KEY_FACT(key, ALLOWED),
                        KEY_FACT(key, APPLIES), KEY_FACT(key, HELP));
    }
    for (size_t key = 0; KEY_FACT(key, NAME); key++) {
        if (!explains_choices(key) || !is_listed(key)) {
            continue;
        }
        printf("\n### %s\n\n| Value | Meaning |\n|---|---|\n", KEY_FACT(key, NAME));
        for (size_t choice = 0; CHOICE_FACT(key, choice, NAME); choice++) {
            PRINT_TABLE_ROW(CHOICE_FACT(key, choice, NAME), CHOICE_FACT(key, choice, HELP));
        }
    }
    puts(
        "\n## Result columns\n\n"
        "A row holds `series`, every key, then these. Only a sweep that has a later phase or job gets its columns.\nA cell that does not apply is empty. A packet counts whole at its end, so over a few cycles an accepted load may pass 1.\n\n"
        "| Column | Type | Unit | Range | Meaning |\n"
        "|---|---|---|---|---|");
    for (size_t result = 0; RESULT_FACT(result, NAME); result++) {
        if (repeats_first_job(RESULT_FACT(result, NAME))) {
            continue;
        }
        PRINT_TABLE_ROW(RESULT_FACT(result, NAME), RESULT_FACT(result, TYPE),
                        RESULT_FACT(result, UNIT), RESULT_FACT(result, ALLOWED),
                        RESULT_FACT(result, HELP));
    }
}

static bool print_named_key(const char *name) {
    size_t key = 0;
    AnaxError error;
    if (anax_find_key(name, &key, &error) != ANAX_OK) {
        for (size_t result = 0; RESULT_FACT(result, NAME); result++) {
            if (equal_ignoring_case(name, RESULT_FACT(result, NAME))) {
                print_result(result);
                return true;
            }
        }
        if (has_ending(name, ".h")) {
            return print_module(name);
        }
        if (is_module_key_name(name)) {
            print_message("%s; `anax keys %.*s.h` lists those of a module", error.message,
                          (int)strcspn(name, "."), name);
            return false;
        }
        print_message("%s", error.message);
        return false;
    }
    print_key(key);
    return true;
}

int command_keys(int argc, char **argv) {
    enum {
        OPTION_MARKDOWN = 256
    };
    static const struct option OPTIONS[] = {{"markdown", no_argument, NULL, OPTION_MARKDOWN},
                                            {"help", no_argument, NULL, OPTION_HELP},
                                            {0}};
    for (int option; (option = next_option(argc, argv, OPTIONS)) != OPTION_END;) {
        if (option == OPTION_HELP) {
            fputs(HELP, stdout);
            return EXIT_DONE;
        }
        if (option == OPTION_MARKDOWN && argc > 2) {
            print_message("--markdown writes the whole page, and takes no other argument");
            return EXIT_BAD_INPUT;
        }
        if (option == OPTION_MARKDOWN) {
            print_markdown();
        } else if (option != OPTION_WORD || !print_named_key(optarg)) {
            return EXIT_BAD_INPUT;
        }
    }
    if (argc == 1) {
        print_reference();
    }
    return EXIT_DONE;
}
