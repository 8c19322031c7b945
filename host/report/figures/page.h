// The report's HTML page and the files of its figures. All text is escaped here.
#ifndef ANAX_HOST_REPORT_FIGURES_PAGE_H
#define ANAX_HOST_REPORT_FIGURES_PAGE_H

#include "host/tables/sheets/sheet.h"

typedef struct {
    char folder[PATH_MAX - 200], figures[PATH_MAX - 180]; // Leaves room for the names inside.
    FILE *html; // In memory, so that a failure leaves the previous page.
    char *bytes;
    size_t length;
    Dictionary names; // Of the figures so far.
    char name[120];   // Of the figure in hand.
} Page;

// Free the page either way.
AnaxStatus page_open(Page *page, const char *folder, const char *title, AnaxError *error);
AnaxStatus page_save(Page *page, AnaxError *error);
void page_free(Page *page);

// For HTML or SVG.
void write_escaped(FILE *html, const char *text);

// Writes <tag>text</tag>. The tag may hold attributes.
__attribute__((format(printf, 3, 4))) void page_element(Page *page, const char *tag,
                                                        const char *format, ...);
#define page_paragraph(page, ...) page_element(page, "p", __VA_ARGS__)
#define page_warn(page, ...) page_element(page, "p class=\"warning\"", __VA_ARGS__)

// Opens the script of a new figure, named as much like `name` as is safe and still free.
AnaxStatus page_start_figure(Page *page, const char *name, FILE **script, AnaxError *error);

// Closes the script, runs it, and shows the picture.
AnaxStatus page_end_figure(Page *page, FILE *script, const char *caption, AnaxError *error);

#endif
