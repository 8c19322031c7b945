// anax convert: a peer's file as an INI file.
#include "host/cli/commands.h"
#include "host/cli/message.h"
#include "host/cli/request.h"

static const char HELP[] =
    "Usage: anax convert FILE [key=value ...] [--skip-invalid]\n\n"
    "Prints the INI file that gives the same results as `anax run` does with a file\n"
    "of BookSim's or FOGSim's. The keys may be the peer's or Anax's. Comments list\n"
    "every approximation.\n\n"
    "  --skip-invalid  Accept impossible points, as `anax run` then must\n\n"
    "Example: anax convert mesh.cfg injection_rate=0.01:0.1:0.01 > mesh.ini\n";

static const struct option OPTIONS[] = {
    {"skip-invalid", no_argument, NULL, OPTION_SKIP_INVALID},
    {"help", no_argument, NULL, OPTION_HELP},
    {0},
};

static int serve(Request *request, int argc, char **argv) {
    for (int option; (option = next_option(argc, argv, OPTIONS)) != OPTION_END;) {
        if (option == OPTION_HELP) {
            fputs(HELP, stdout);
            return EXIT_DONE;
        }
        if (!request_read(request, OPTIONS, option)) {
            return EXIT_BAD_INPUT;
        }
    }
    AnaxError error;
    const AnaxStatus status = anax_experiment_convert(request->experiment, stdout, &error);
    return check(status, &error) ? EXIT_DONE : exit_status_of(status);
}

int command_convert(int argc, char **argv) {
    Request request;
    const int status = request_open(&request) ? serve(&request, argc, argv) : EXIT_FAILED;
    request_close(&request);
    return status;
}
