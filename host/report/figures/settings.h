// What the user asked of a report, in report.ini and through options.
#ifndef ANAX_HOST_REPORT_FIGURES_SETTINGS_H
#define ANAX_HOST_REPORT_FIGURES_SETTINGS_H

#include "anax/anax.h"
#include "anax/report.h"
#include "host/formats/ini_file.h"

enum {
    MAX_REPORT_ENTRIES = 1000,
    ENTRY_BYTES = 1024,
    // Sections count from 1. An entry overrides those of a lower section that it meets.
    SECTION_COMMON = 0,
    SECTION_OPTIONS = MAX_REPORT_ENTRIES + 1
};

typedef enum {
    SET_KIND,
    SET_X,
    SET_Y,
    SET_SERIES,
    SET_PANELS,
    SET_WHERE,
    SET_TITLE,
    SET_Y_RANGE,
    SET_LOG,
    SET_LIMIT,
    SET_SECTION // Its value is the section's name.
} SettingName;

typedef struct {
    SettingName name;
    size_t section;
    char origin[ORIGIN_BYTES + 16]; // As in "report.ini:3: x" or "--x".
    char value[ENTRY_BYTES];
} Entry;

typedef struct {
    Entry *entries;
    size_t count, section_count;
} Settings;

// In the order of their names in the messages.
typedef enum {
    KIND_AUTO,
    KIND_LINES,
    KIND_BARS,
    KIND_TIME_SERIES,
    KIND_LINKS,
    KIND_BUFFERS,
    KIND_LATENCIES,
    KIND_FLOWS,
    KIND_TIME_BUDGET
} FigureKind;

static inline bool is_heat_map(FigureKind kind) {
    return kind == KIND_LINKS || kind == KIND_BUFFERS;
}

// Whether each curve is one point's, from the records of all its seeds.
static inline bool is_distribution(FigureKind kind) {
    return kind == KIND_LATENCIES || kind == KIND_FLOWS;
}

// The settings of one section, checked as far as they can be without the results.
typedef struct {
    const Settings *settings;
    const AnaxSweep *sweep; // NULL if the folder has no manifest.
    size_t section;
    const Entry *given[SET_SECTION + 1]; // NULL where nothing is set.
    FigureKind kind;
    double y_low, y_high; // NaN where the figure chooses.
    bool log_x, log_y;
    size_t limit;
} Wishes;

// Free the entries either way.
AnaxStatus settings_read(Settings *settings, const char *folder, const AnaxReportOptions *options,
                         AnaxError *error);

AnaxStatus wishes_of(Wishes *wishes, const Settings *settings, size_t section, AnaxError *error);

bool entry_applies(const Entry *entry, size_t section);

// Copies the next item of a list between commas, less blanks and any double quotes round it.
// The cursor becomes NULL after the last.
bool next_item(const char **cursor, char item[ENTRY_BYTES]);

// NaN if it is not one.
double number_in(const char *text);

#endif
