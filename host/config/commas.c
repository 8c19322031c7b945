#include "host/config/commas.h"

#include "host/config/units.h"
#include "host/formats/text.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

bool has_decimal_comma(const char *written) {
    for (const char *comma = strchr(written, ','); comma; comma = strchr(comma + 1, ',')) {
        const char *number = comma;
        while (number > written && is_digit(number[-1])) {
            number--;
        }
        if (is_digit(comma[1]) && (number == written || number[-1] != '.')) {
            return true;
        }
    }
    return false;
}

bool has_thousands_comma(const char *written) {
    for (const char *comma = strstr(written, ",0"); comma; comma = strstr(comma + 1, ",0")) {
        if (written[0] != '0' && strspn(comma + 1, DIGITS) == 3) {
            return true;
        }
    }
    return false;
}

const char *comma_doubt(size_t key, const char *written) {
    size_t before = strspn(written, DIGITS);
    size_t after = written[before] == ',' ? strspn(written + before + 1, DIGITS) : 0;
    if (after == 0) {
        return NULL;
    }
    const char *rest = written + before + 1 + after;
    int64_t amount = 0;
    if (strspn(written, "0") < before &&
        amount_parse(key, strrchr(written, ',') + 1, &amount) == NUMBER_OK) {
        return "A unit counts only for its own value, and decimals take a point";
    }
    // Where values are usually large, 100,800 is a list, though 12,5 may not be. So is the usual
    // pair of speedups.
    const bool is_plain_list = (KEYS[key].default_value >= 10 * DECIMAL_ONE && after > 1) ||
                               (key == KEY(internal_speedup) && strcmp(written, "1,2") == 0);
    if (KEYS[key].type == TYPE_DECIMAL && !*rest && !is_plain_list) {
        return "If that is a decimal comma, write a point instead";
    }
    while (*rest == ',' && strspn(rest + 1, DIGITS) == 3) {
        rest += 4;
    }
    // Where values are usually small, as in global_latency=50,100, a list is what is meant.
    bool is_usually_large = KEYS[key].type == TYPE_INTEGER && KEYS[key].default_value >= 1000;
    if (is_usually_large && before <= 3 && after == 3 && !*rest) {
        return "If that is one number, write it without thousands separators";
    }
    return NULL;
}
