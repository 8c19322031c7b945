// What a terminal gets.
#include "tests/cli/runs.h"

#include <stdlib.h>

static ProgramOptions terminal(unsigned short width) {
    return (ProgramOptions){
        .out_on_terminal = true, .err_on_terminal = true, .terminal_width = width};
}

// What stays on the screen once carriage returns have done their overwriting. ASCII only.
static const char *screen_after(const char *output) {
    char *screen = freed_later(calloc(strlen(output) + 1, 1));
    size_t line_start = 0;
    size_t cursor = 0;
    for (; *output; output++) {
        if (*output == '\r') {
            cursor = line_start;
        } else if (*output == '\n') {
            cursor = strlen(screen);
            while (cursor > line_start && screen[cursor - 1] == ' ') {
                screen[--cursor] = '\0';
            }
            screen[cursor++] = '\n';
            line_start = cursor;
        } else {
            screen[cursor++] = *output;
        }
    }
    if (screen[line_start + strspn(screen + line_start, " ")] == '\0') {
        screen[line_start] = '\0';
    }
    return screen;
}

static const char *line_of(const char *text, size_t number) {
    for (; number > 0 && *text; number--) {
        text += strcspn(text, "\n") + 1;
    }
    return formatted("%.*s", (int)strcspn(text, "\n"), text);
}

static void a_terminal_gets_an_aligned_table_and_a_bar_that_goes_away(void **state) {
    (void)state;
    const char *output = succeeded(
        ANAX_WITH(terminal(120), BRIEF_RUN, "routing=min,valiant", "load=0.05,0.2", ON_CPU));
    assert_mentions(output, "% [");
    const char *screen = screen_after(output);
    assert_null(strpbrk(screen, "%,["));
    const char *header = line_of(screen, 0);
    assert_string_equal(
        header,
        "routing  load  status     accepted_load  latency_mean  steady  latency_p99  hops_mean  misrouted_share");
    static const char *const STARTS[] = {"min      0.05  ok ", "min       0.2  ok ",
                                         "valiant  0.05  ok ", "valiant   0.2  ok "};
    for (size_t row = 0; row < 4; row++) {
        assert_memory_equal(line_of(screen, row + 1), STARTS[row], strlen(STARTS[row]));
        assert_int_equal(strlen(line_of(screen, row + 1)), strlen(header));
    }
    assert_int_equal(strlen(screen), 5 * (strlen(header) + 1));
}

static void nothing_wraps_on_a_narrow_terminal(void **state) {
    (void)state;
    const char *output = succeeded(ANAX_WITH(terminal(50), BRIEF_RUN, "load=0.1,0.2", ON_CPU));
    assert_mentions(output, "status", "accepted_load", "latency_mean");
    for (; *output; output += strspn(output, "\r\n")) {
        assert_in_range(strcspn(output, "\r\n"), 0, 50);
        output += strcspn(output, "\r\n");
    }
}

static void names_are_aligned_by_their_width_on_screen(void **state) {
    (void)state;
    write_file("names.ini", "[r\u00e9seaux]\nh=1\n[\u8702\u8702]\nh=2\n[=x]\nh=3\n");
    ProgramOptions options = {.out_on_terminal = true, .environment = {"LC_ALL=C"}};
    assert_string_equal(succeeded(ANAX_WITH(options, "run", "names.ini", "--dry-run")),
                        "series   h\n"
                        "r\u00e9seaux  1\n"
                        "\u8702\u8702     2\n"
                        "=x       3\n");
}

static void the_bar_shows_beside_a_file_but_not_beside_a_pipe(void **state) {
    (void)state;
    ProgramOptions options = {.err_on_terminal = true};
    ProgramRun piped = ANAX_WITH(options, BRIEF_RUN, ON_CPU);
    assert_string_equal(piped.err, "");
    options.out_path = "rows.csv";
    ProgramRun redirected = ANAX_WITH(options, BRIEF_RUN, ON_CPU);
    assert_mentions(redirected.err, "% [");
    assert_string_equal(screen_after(redirected.err), "");
    assert_string_equal(read_file("rows.csv"), succeeded(piped));
}

static void a_deadlock_is_reported_clear_of_the_bar(void **state) {
    (void)state;
    ProgramRun run = ANAX_WITH(terminal(200), DEADLOCKING_RUN, "local_vcs=1", ON_CPU);
    assert_int_equal(run.status, 1);
    const char *screen = screen_after(run.out);
    assert_memory_equal(line_of(screen, 0), "anax: warning: local_buffer", 27);
    assert_memory_equal(line_of(screen, 1), "anax: warning: global_buffer", 28);
    assert_memory_equal(line_of(screen, 3), "deadlock", 8);
    assert_memory_equal(line_of(screen, 4), "anax: point 1: deadlock", 23);
    assert_null(strchr(strstr(screen, "global_buffer=auto"), '%'));
}

static void control_characters_in_a_file_do_not_reach_the_terminal(void **state) {
    (void)state;
    write_file("odd.ini", "routing = \033[2Jmin\n");
    ProgramRun run = ANAX_WITH(terminal(80), "run", "odd.ini");
    assert_mentions(run.out, "odd.ini:1", "?[2Jmin");
    assert_null(strchr(run.out, '\033'));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_terminal_gets_an_aligned_table_and_a_bar_that_goes_away),
        SCRATCH_TEST(nothing_wraps_on_a_narrow_terminal),
        SCRATCH_TEST(names_are_aligned_by_their_width_on_screen),
        SCRATCH_TEST(the_bar_shows_beside_a_file_but_not_beside_a_pipe),
        SCRATCH_TEST(a_deadlock_is_reported_clear_of_the_bar),
        SCRATCH_TEST(control_characters_in_a_file_do_not_reach_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
