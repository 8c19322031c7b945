// The source that a module's file becomes, however it was saved or damaged.
#include "host/config/file_values.h"
#include "host/config/user_modules.h"
#include "host/engine/variants/user_code.h"
#include "tests/user/texts.h"
#include "tests/workloads/mutate.h"

#include <stdlib.h>

// NULL if the file is refused.
static const char *code_of(const char *text, size_t size) {
    write_bytes("mine.h", text, size);
    Design design = {0};
    return file_value_parse(&MODULE_FORM, (FileBase){0}, "mine.h", &design.user_files[USER_ROUTING],
                            &(AnaxError){""}) == ANAX_OK
               ? freed_later(user_code_for(&design))
               : NULL;
}

static void every_way_of_saving_it_gives_the_same_code(void **state) {
    (void)state;
    static const char *const LINE_ENDS[] = {"\r\n", "\r"};
    const char *clean = code_of(MINE, strlen(MINE));
    assert_mentions(clean, "#line 1 \"mine.h\"\n\n", "key_anaxuser0_share) = 1 };\n",
                    "anaxuser0_on_plan(");
    for (size_t each = 0; each < COUNT_OF(LINE_ENDS); each++) {
        char saved[2 * sizeof MINE];
        Text text = text_in(saved, sizeof saved);
        text_add(&text, "\xEF\xBB\xBF");
        for (const char *at = MINE; *at; at++) {
            text_add(&text, "%s", *at == '\n' ? LINE_ENDS[each] : (char[]){*at, '\0'});
        }
        assert_string_equal(code_of(saved, text.length), clean);
    }
}

static void a_damaged_file_is_refused_or_read(void **state) {
    (void)state;
    unsigned read = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        const FileText text = mutated("mine.h", MINE, seed);
        read += code_of(text.bytes, text.size) != NULL;
        free(text.bytes);
    }
    assert_in_range(read, 50, 950);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_way_of_saving_it_gives_the_same_code),
        SCRATCH_TEST(a_damaged_file_is_refused_or_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
