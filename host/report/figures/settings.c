#include "host/report/figures/settings.h"

#include "host/formats/growth.h"
#include "host/formats/number.h"
#include "host/formats/text.h"
#include "host/tables/sheets/sheet.h"

#include <math.h>
#include <string.h>

enum {
    USUAL_LIMIT = 6,
    MAX_LIMIT = 1000
};

static const char *const NAMES[] = {"kind",  "x",       "y",   "series", "panels", "where",
                                    "title", "y_range", "log", "limit",  NULL};
static const char *const KINDS[] = {"auto",    "lines",     "bars",  "time_series", "links",
                                    "buffers", "latencies", "flows", "time_budget", NULL};
static const char *const LOG_AXES[] = {"none", "x", "y", "xy", NULL};

static AnaxStatus choose(const char *origin, const char *word, const char *const *names,
                         size_t *choice, AnaxError *error) {
    size_t count = 0;
    for (; names[count]; count++) {
        if (equal_ignoring_case(word, names[count])) {
            *choice = count;
            return ANAX_OK;
        }
    }
    char buffer[200];
    Text allowed = text_in(buffer, sizeof buffer);
    for (size_t i = 0; i < count; i++) {
        text_add(&allowed, "%s%s", list_separator(i, count), names[i]);
    }
    return FAIL(error, ANAX_BAD_INPUT, "%s: \"%.80s\" is none of %s", origin, word, buffer);
}

static AnaxStatus add_entry(Settings *settings, Entry *entry, const char *value, AnaxError *error) {
    size_t length = strlen(value);
    if (length == 0 || length >= ENTRY_BYTES || !is_printable_utf8(value)) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: needs one line of UTF-8 text, of under %d bytes",
                    entry->origin, ENTRY_BYTES);
    }
    if (settings->count == MAX_REPORT_ENTRIES) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: a report takes at most %d settings and sections",
                    entry->origin, MAX_REPORT_ENTRIES);
    }
    for (size_t i = 0; i < settings->count && entry->name != SET_WHERE; i++) {
        const Entry *earlier = &settings->entries[i];
        if (earlier->section == entry->section && earlier->name == entry->name) {
            return FAIL(error, ANAX_BAD_INPUT, "%s: is given twice", entry->origin);
        }
    }
    Entry *entries = with_room_for_one_more(settings->entries, settings->count, sizeof *entries);
    if (!entries) {
        return no_memory(error);
    }
    memcpy(entry->value, value, length + 1);
    settings->entries = entries;
    entries[settings->count++] = *entry;
    return ANAX_OK;
}

static AnaxStatus take_section(void *context, const char *origin, const char *name,
                               AnaxError *error) {
    Settings *settings = context;
    Entry entry = {.name = SET_SECTION, .section = ++settings->section_count};
    snprintf(entry.origin, sizeof entry.origin, "%s", origin);
    return add_entry(settings, &entry, name, error);
}

// The origin is NULL for an option.
static AnaxStatus take_setting(void *context, const char *origin, const char *key,
                               const char *value, AnaxError *error) {
    Settings *settings = context;
    char word[COLUMN_NAME_BYTES], unquoted[ENTRY_BYTES];
    snprintf(word, sizeof word, "%s", key);
    for (char *dash = word; (dash = strchr(dash, '-'));) {
        *dash = '_';
    }
    size_t name = 0;
    AnaxStatus status = choose(origin ? origin : "an option", word, NAMES, &name, error);
    Entry entry = {.name = (SettingName)name,
                   .section = origin ? settings->section_count : SECTION_OPTIONS};
    snprintf(entry.origin, sizeof entry.origin, "%s%s%s", origin ? origin : "--",
             origin ? ": " : "", key);
    // In a file, quotes keep a # or ; from starting a comment.
    if (origin && *value == '"' && strchr(value + 1, '"') == value + strlen(value) - 1 &&
        strlen(value) < sizeof unquoted) {
        next_item(&value, unquoted);
        value = unquoted;
    }
    return status == ANAX_OK ? add_entry(settings, &entry, value, error) : status;
}

AnaxStatus settings_read(Settings *settings, const char *folder, const AnaxReportOptions *options,
                         AnaxError *error) {
    *settings = (Settings){0};
    AnaxStatus status = ANAX_OK;
    if (options->settings_file || folder_holds(folder, "report.ini")) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/report.ini", folder);
        InputFile input;
        status = ini_file_read(options->settings_file ? options->settings_file : path, 1,
                               &(IniHandlers){settings, take_section, take_setting}, &input, error);
    }
    for (size_t i = 0; i < options->setting_count && status == ANAX_OK; i++) {
        status = take_setting(settings, NULL, options->settings[i].name, options->settings[i].value,
                              error);
    }
    return status;
}

static AnaxStatus read_y_range(Wishes *wishes, const Entry *entry, AnaxError *error) {
    char buffer[ENTRY_BYTES], *high = memcpy(buffer, entry->value, sizeof buffer);
    const char *low = trim_blanks(strsep(&high, ":"));
    high = high ? trim_blanks(high) : NULL;
    wishes->y_low = number_in(low);
    wishes->y_high = high ? number_in(high) : NAN;
    if (!high || (*low && isnan(wishes->y_low)) || (*high && isnan(wishes->y_high)) ||
        (*low ? wishes->y_low : 0) >= wishes->y_high || (wishes->log_y && wishes->y_low <= 0)) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%s: takes LOW:HIGH, as in 0:500 or :500, and above 0 on a log axis",
                    entry->origin);
    }
    return ANAX_OK;
}

static FigureKind kind_that_shows(const char *results) {
    char first[ENTRY_BYTES];
    next_item(&results, first);
    if (equal_ignoring_case(first, "utilization") || equal_ignoring_case(first, "occupancy")) {
        return KIND_LINKS;
    }
    if (equal_ignoring_case(first, "cumulative_share") ||
        equal_ignoring_case(first, "tail_share")) {
        return KIND_LATENCIES;
    }
    return equal_ignoring_case(first, "link_phits") || equal_ignoring_case(first, "injection_phits")
               ? KIND_BUFFERS
               : KIND_AUTO;
}

AnaxStatus wishes_of(Wishes *wishes, const Settings *settings, size_t section, AnaxError *error) {
    *wishes = (Wishes){.settings = settings, .section = section, .y_low = NAN, .y_high = NAN};
    const Entry **given = wishes->given;
    for (size_t i = 0; i < settings->count; i++) {
        const Entry *entry = &settings->entries[i];
        bool titles_the_page = entry->name == SET_TITLE && entry->section != section;
        if (entry_applies(entry, section) && !(titles_the_page && section != SECTION_COMMON)) {
            given[entry->name] = entry;
        }
    }
    AnaxStatus status = ANAX_OK;
    size_t kind = KIND_AUTO, log_axes = 0;
    if (given[SET_KIND]) {
        status = choose(given[SET_KIND]->origin, given[SET_KIND]->value, KINDS, &kind, error);
    }
    if (given[SET_LOG] && status == ANAX_OK) {
        status = choose(given[SET_LOG]->origin, given[SET_LOG]->value, LOG_AXES, &log_axes, error);
    }
    if (!given[SET_KIND] && given[SET_Y] && kind_that_shows(given[SET_Y]->value) != KIND_AUTO) {
        given[SET_KIND] = given[SET_Y];
        kind = kind_that_shows(given[SET_Y]->value);
    }
    wishes->kind = (FigureKind)kind;
    wishes->log_x = log_axes & 1;
    wishes->log_y = log_axes & 2;
    if (given[SET_Y_RANGE] && status == ANAX_OK) {
        status = read_y_range(wishes, given[SET_Y_RANGE], error);
    }
    int64_t limit = USUAL_LIMIT;
    if (given[SET_LIMIT] && (number_parse(given[SET_LIMIT]->value, 0, &limit) != NUMBER_OK ||
                             limit < 1 || limit > MAX_LIMIT)) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: takes a whole number from 1 to %d",
                    given[SET_LIMIT]->origin, MAX_LIMIT);
    }
    wishes->limit = (size_t)limit;
    return status;
}

bool entry_applies(const Entry *entry, size_t section) {
    return entry->section == section || entry->section == SECTION_COMMON ||
           entry->section == SECTION_OPTIONS;
}

bool next_item(const char **cursor, char item[ENTRY_BYTES]) {
    if (!*cursor) {
        return false;
    }
    const char *start = *cursor + strspn(*cursor, " ");
    const char *quote = *start == '"' ? strchr(start + 1, '"') : NULL;
    const char *comma = strchrnul(quote ? quote : start, ',');
    *cursor = *comma ? comma + 1 : NULL;
    const char *end = comma;
    while (end > start && end[-1] == ' ') {
        end--;
    }
    int quoted = quote && quote + 1 == end;
    snprintf(item, ENTRY_BYTES, "%.*s", (int)(end - start) - 2 * quoted, start + quoted);
    return true;
}

double number_in(const char *text) {
    int64_t value = 0;
    if (number_parse(text, 9, &value) == NUMBER_OK) {
        return (double)value / 1e9;
    }
    return number_parse(text, 0, &value) == NUMBER_OK ? (double)value : NAN;
}
