#include "host/config/sides.h"

#include <stdlib.h>
#include <string.h>

// The bytes of the sign between two sides, or 0. A word processor turns x into a times sign.
static size_t sign_length(const char *text) {
    static const char TIMES[] = "\u00D7";
    return strncmp(text, TIMES, strlen(TIMES)) == 0 ? strlen(TIMES) : lower_case(*text) == 'x';
}

// Returns what is wrong, or NULL.
static const char *parse_sides(const char *text, GridSides *sides) {
    *sides = (GridSides){0};
    for (long routers = 1; is_digit(*text);) {
        char *end = NULL;
        const long side = strtol(text, &end, 10);
        if (side < 1 || side > MAX_GRID_SIDE) {
            return "a side is out of range";
        }
        routers *= side;
        if (sides->count == MAX_DIMENSIONS || routers > MAX_GRID_ROUTERS) {
            return sides->count == MAX_DIMENSIONS ? "there are too many sides"
                                                  : "there are too many routers";
        }
        sides->lengths[sides->count++] = (uint16_t)side;
        if (*end == '\0') {
            return NULL;
        }
        text = end + sign_length(end);
    }
    return "these are not the sides of a grid";
}

static bool respell_sides(const char *written, Text *spelling, Text *cause) {
    GridSides sides;
    const char *fault = parse_sides(written, &sides);
    if (fault) {
        text_add(cause, "%s", fault);
        return false;
    }
    for (uint32_t each = 0; each < sides.count; each++) {
        text_add(spelling, "%s%u", each ? "x" : "", sides.lengths[each]);
    }
    return true;
}

const TextForm SIDES_FORM = {
    .allowed = "up to 8 sides of 1 to 256, as in 8x8x4, with at most 131072 routers",
    .respell = respell_sides,
    .presets = (const char *const[]){"8x8"},
    .preset_count = 1};

GridSides sides_of(int64_t value) {
    GridSides sides;
    parse_sides(interned_text(&SIDES_FORM, value), &sides);
    return sides;
}
