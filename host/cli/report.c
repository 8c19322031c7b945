// anax report: draws the figures of an output folder.
#include "anax/report.h"
#include "host/cli/commands.h"
#include "host/cli/message.h"
#include "host/cli/options.h"

#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "Usage: anax report DIR [OPTIONS]\n\n"
    "Draws the results in DIR with gnuplot, choosing axes, curves and panels from what\n"
    "was swept. Writes DIR/report.html, and SVG, PDF and scripts in DIR/figures.\n\n"
    "  --y RESULTS         What to draw, as in latency_p99,accepted_load\n"
    "  --x NAME            The key or result on the x axis\n"
    "  --series KEYS       A curve for each of their values; or none\n"
    "  --panels KEYS       A panel for each of their values; or none\n"
    "  --where KEY=VALUES  Only these points, as in routing=min,pb or load=0.1:0.5; repeatable\n"
    "  --kind KIND         auto, lines, bars, time_series, links, buffers, latencies, flows\n"
    "                      or time_budget\n"
    "  --y-range LOW:HIGH  Either may be left out\n"
    "  --log AXES          x, y, xy or none\n"
    "  --title TEXT        The page's title\n"
    "  --limit N           The most figures of one result (default: 6)\n"
    "  --settings FILE     Read the settings above from FILE, not DIR/report.ini\n"
    "  --out FOLDER        Write there, not in DIR\n\n"
    "Exit status: 0 done; 1 gnuplot or a write failed; 2 bad input.\n";

enum {
    OPTION_OUT = 256,
    OPTION_SETTINGS_FILE,
    OPTION_SETTING // Plus its position below.
};

static const struct option OPTIONS[] = {
    {"y", required_argument, NULL, OPTION_SETTING},
    {"x", required_argument, NULL, OPTION_SETTING + 1},
    {"series", required_argument, NULL, OPTION_SETTING + 2},
    {"panels", required_argument, NULL, OPTION_SETTING + 3},
    {"where", required_argument, NULL, OPTION_SETTING + 4},
    {"kind", required_argument, NULL, OPTION_SETTING + 5},
    {"y-range", required_argument, NULL, OPTION_SETTING + 6},
    {"log", required_argument, NULL, OPTION_SETTING + 7},
    {"title", required_argument, NULL, OPTION_SETTING + 8},
    {"limit", required_argument, NULL, OPTION_SETTING + 9},
    {"settings", required_argument, NULL, OPTION_SETTINGS_FILE},
    {"out", required_argument, NULL, OPTION_OUT},
    {"help", no_argument, NULL, OPTION_HELP},
    {0},
};

static int draw(const char *folder, const AnaxReportOptions *options) {
    AnaxError error;
    size_t figures = 0;
    AnaxStatus status = anax_report(folder, options, &figures, &error);
    if (!check(status, &error)) {
        return exit_status_of(status);
    }
    const char *out = options->out ? options->out : folder;
    print_message("wrote %s%sreport.html, with %zu figure%s", out,
                  out[strlen(out) - 1] == '/' ? "" : "/", figures, figures == 1 ? "" : "s");
    return EXIT_DONE;
}

static int serve(int argc, char **argv, AnaxReportSetting *settings) {
    AnaxReportOptions options = {.settings = settings};
    const char *folder = NULL;
    size_t folders = 0;
    for (int option; (option = next_option(argc, argv, OPTIONS)) != OPTION_END;) {
        if (option == OPTION_HELP) {
            fputs(HELP, stdout);
            return EXIT_DONE;
        }
        if (option == OPTION_WORD) {
            folder = optarg;
            folders++;
        } else if (option == OPTION_OUT) {
            options.out = optarg;
        } else if (option == OPTION_SETTINGS_FILE) {
            options.settings_file = optarg;
        } else if (option >= OPTION_SETTING) {
            settings[options.setting_count++] =
                (AnaxReportSetting){OPTIONS[option - OPTION_SETTING].name, optarg};
        } else {
            return EXIT_BAD_INPUT;
        }
    }
    if (!folder || folders > 1) {
        print_message(
            "report takes one folder, and each condition needs its own --where; see `anax report --help`");
        return EXIT_BAD_INPUT;
    }
    return draw(folder, &options);
}

int command_report(int argc, char **argv) {
    AnaxReportSetting *settings = calloc((size_t)argc, sizeof *settings);
    if (!settings) {
        print_message("out of memory");
        return EXIT_FAILED;
    }
    int status = serve(argc, argv, settings);
    free(settings);
    return status;
}
