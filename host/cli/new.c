// anax new: writes a module to start from.
#include "host/cli/commands.h"
#include "host/cli/message.h"
#include "host/cli/options.h"
#include "host/engine/variants/sources.h"
#include "host/formats/modules/module_file.h"
#include "host/formats/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define TEMPLATE_NAME "mine"

static const char HELP[] =
    "Usage: anax new routing|pattern|congestion NAME\n"
    "       anax new header\n\n"
    "Writes NAME.h, a commented routing, traffic pattern or congestion control that already runs,\n"
    "as in `anax run routing=./NAME.h`. It needs a C compiler, and for a GPU nvcc.\n\n"
    "  header   writes module.h instead, which lists all that such a file can declare and call\n\n"
    "No file is overwritten. `anax new-package` starts a tuning package.\n";

static const char *embedded_text(const char *name) {
    const ModelSource *source = MODEL_SOURCES;
    while (strcmp(source->name, name) != 0) {
        source++;
    }
    return source->text;
}

// Where the template names its own file or keys, it gets the user's name.
static bool write_new_file(const char *path, const char *text, const char *name, int name_length) {
    FILE *stream = fopen(path, "wxe");
    for (const char *mark; stream && name && (mark = strstr(text, TEMPLATE_NAME "."));
         text = mark + strlen(TEMPLATE_NAME)) {
        fprintf(stream, "%.*s%.*s", (int)(mark - text), text, name_length, name);
    }
    if (!stream || (fputs(text, stream) < 0) + (fclose(stream) != 0) > 0) {
        print_message("cannot write %s: %s", path, strerror(errno));
        return false;
    }
    return true;
}

static int write_module(UserKind kind, const char *name) {
    static const char *const KEYS_OF_KINDS[USER_KINDS] = {
        [USER_ROUTING] = "routing", [USER_CONGESTION] = "congestion", [USER_PATTERN] = "traffic"};
    const size_t length = strlen(name) - (has_ending(name, ".h") ? strlen(".h") : 0);
    if (!is_module_name(name, length)) {
        print_message("\"%.80s\": " MODULE_NAME_RULE, name);
        return EXIT_BAD_INPUT;
    }
    char path[MODULE_NAME_BYTES], template[100];
    snprintf(path, sizeof path, "%.*s.h", (int)length, name);
    snprintf(template, sizeof template, "examples/templates/%s.h", USER_KIND_WORDS[kind]);
    if (!write_new_file(path, embedded_text(template), name, (int)length)) {
        return EXIT_BAD_INPUT;
    }
    printf("Wrote %1$s, which runs as it is. Edit it, and then:\n\n"
           "    anax check %2$s=./%1$s%3$s\n    anax run %2$s=./%1$s%3$s load=0.1:0.4:0.1\n",
           path, KEYS_OF_KINDS[kind], kind == USER_CONGESTION ? " traffic=hotspot" : "");
    return EXIT_DONE;
}

int command_new(int argc, char **argv) {
    static const struct option OPTIONS[] = {{"help", no_argument, NULL, OPTION_HELP}, {0}};
    const char *words[2] = {"", ""};
    size_t count = 0;
    for (int option; (option = next_option(argc, argv, OPTIONS)) != OPTION_END; count++) {
        if (option != OPTION_WORD) {
            fputs(option == OPTION_HELP ? HELP : "", stdout);
            return option == OPTION_HELP ? EXIT_DONE : EXIT_BAD_INPUT;
        }
        words[count != 0] = optarg;
    }
    if (count == 1 && equal_ignoring_case(words[0], "header")) {
        return write_new_file("module.h", embedded_text("anax/module.h"), NULL, 0) ? EXIT_DONE
                                                                                   : EXIT_BAD_INPUT;
    }
    const char *word = equal_ignoring_case(words[0], "traffic") ? "pattern" : words[0];
    for (UserKind kind = 0; count == 2 && kind < USER_KINDS; kind++) {
        if (equal_ignoring_case(word, USER_KIND_WORDS[kind])) {
            return write_module(kind, words[1]);
        }
    }
    print_message(
        "new takes routing, pattern or congestion and then a name, as in `anax new routing mine`");
    return EXIT_BAD_INPUT;
}
