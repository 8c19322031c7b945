#include "host/config/units.h"

#include "host/formats/rounding.h"
#include "host/formats/text.h"
#include "kernels/state/network.h"

#include <string.h>

// Out of every range, yet small enough for the defaults that derive from it.
#define MOST_CONVERTED (2 * MAX_RUN_CYCLES + 1)

static bool counts_in(size_t key, const char *unit) {
    return KEYS[key].type == TYPE_INTEGER && KEYS[key].unit && strcmp(KEYS[key].unit, unit) == 0;
}

bool key_takes_times(size_t key) {
    return counts_in(key, "cycles");
}

bool key_takes_units(size_t key) {
    return key_takes_times(key) || counts_in(key, "phits");
}

static NumberStatus time_parse(const char *text, size_t length, int64_t *picoseconds) {
    static const struct {
        const char *name;
        int places;
    } UNITS[] = {{"ps", 0},      {"ns", 3}, {"us", 6}, {"\u00b5s", 6},
                 {"\u03bcs", 6}, {"ms", 9}, {"s", 12}};
    const char *unit = text + length + strspn(text + length, " ");
    char number[2 * NUMBER_BYTES];
    for (size_t each = 0; each < sizeof UNITS / sizeof *UNITS && length < sizeof number; each++) {
        if (equal_ignoring_case(unit, UNITS[each].name)) {
            memcpy(number, text, length);
            number[length] = '\0';
            return number_parse_rounded(number, UNITS[each].places, picoseconds);
        }
    }
    return NUMBER_MALFORMED;
}

NumberStatus amount_parse(size_t key, const char *text, int64_t *amount) {
    const size_t length = strspn(text, "0123456789+-.eE");
    if (!text[length] || !key_takes_units(key)) {
        return NUMBER_MALFORMED;
    }
    const NumberStatus status =
        key_takes_times(key) ? time_parse(text, length, amount) : size_parse(text, amount);
    return status == NUMBER_OK && (*amount >= WITH_UNIT || *amount <= -WITH_UNIT) ? NUMBER_TOO_LARGE
                                                                                  : status;
}

const char *amount_format(size_t key, int64_t amount, char buffer[NUMBER_BYTES]) {
    const bool is_time = key_takes_times(key);
    Text text = text_in(buffer, NUMBER_BYTES);
    text_add(&text, "%s%s", number_format(amount, is_time ? 3 : 0, (char[NUMBER_BYTES]){0}),
             is_time ? "ns" : "B");
    return buffer;
}

int64_t amount_convert(size_t key, int64_t amount, LinkScale scale) {
    __int128_t count = 0;
    int64_t grain = 1;
    if (key_takes_times(key)) {
        // link_gbps counts in bits per second, so both sides are in 10^-12 bits.
        grain = key == KEY(tuner_epoch) ? CHECKPOINT_CYCLES : 1;
        const __int128_t divisor = (__int128_t)8 * scale.phit_bytes * grain * 1000000000000;
        count = ((__int128_t)amount * scale.link_gbps + divisor / 2) / divisor;
    } else {
        // A buffer has room for whole phits, and anything else needs them.
        count = (amount + (key_is_buffer(key) ? 0 : scale.phit_bytes - 1)) / scale.phit_bytes;
    }
    count = (count < 1 ? 1 : count) * grain;
    return count > MOST_CONVERTED ? MOST_CONVERTED : (int64_t)count;
}
