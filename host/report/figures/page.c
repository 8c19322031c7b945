#include "host/report/figures/page.h"

#include "host/campaign/receipts.h"
#include "host/formats/text.h"
#include "host/report/figures/gnuplot.h"

#include <errno.h>
#include <md5.h>
#include <stdlib.h>
#include <string.h>

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<style>\n"
    "body { font: 16px/1.45 system-ui, sans-serif; color: #222; background: #fff;\n"
    "       max-width: 60em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }\n"
    "h2 { margin-top: 1.8em; border-bottom: 1px solid #ccc }\n"
    "figure { margin: 2em 0 .5em } img { max-width: 100% } p { margin: .4em 0 }\n"
    ".warning { border-left: 4px solid #e69f00; background: #fdf6e7; padding: .2em .6em }\n"
    "th, td { text-align: left; vertical-align: top; padding: .1em 1.5em .1em 0 }\n"
    "th { white-space: nowrap } summary { cursor: pointer } details { margin: .4em 0 }\n"
    "</style>\n";

void write_escaped(FILE *html, const char *text) {
    for (; *text; text++) {
        const char *entity = *text == '<'   ? "&lt;"
                             : *text == '>' ? "&gt;"
                             : *text == '&' ? "&amp;"
                             : *text == '"' ? "&quot;"
                                            : NULL;
        fputs(entity ? entity : (char[]){*text, '\0'}, html);
    }
}

void page_element(Page *page, const char *tag, const char *format, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fprintf(page->html, "<%s>", tag);
    write_escaped(page->html, text);
    fprintf(page->html, "</%.*s>\n", (int)strcspn(tag, " "), tag);
}

// Also makes the folders above it.
static FILE *create_file(FilePath path) {
    return make_parent_folders(path, NULL) == ANAX_OK ? fopen(path.text, "we") : NULL;
}

static bool close_file(FILE *file) {
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

AnaxStatus page_open(Page *page, const char *folder, const char *title, AnaxError *error) {
    *page = (Page){0};
    if (!*folder || strlen(folder) >= sizeof page->folder) {
        return FAIL(error, ANAX_BAD_INPUT, "the name of the report's folder is empty or too long");
    }
    snprintf(page->folder, sizeof page->folder, "%s", folder);
    snprintf(page->figures, sizeof page->figures, "%s/figures", folder);
    page->html = open_memstream(&page->bytes, &page->length);
    if (!page->html) {
        return no_memory(error);
    }
    fputs(HEAD, page->html);
    page_element(page, "title", "%s", title);
    page_element(page, "h1", "%s", title);
    return ANAX_OK;
}

AnaxStatus page_save(Page *page, AnaxError *error) {
    fputs("</html>\n", page->html);
    if (fflush(page->html) != 0 || ferror(page->html)) {
        return no_memory(error);
    }
    const FilePath path = folder_file(&(Folder){.path = page->folder}, "report.html");
    const FilePath list = folder_file(&(Folder){.path = page->figures}, DRAWN_LIST);
    const AnaxStatus status = keep_aside_if_foreign(&list, &path, error);
    if (status != ANAX_OK) {
        return status;
    }
    char checksum[MD5_DIGEST_STRING_LENGTH];
    make_parent_folders(list, NULL); // Without its receipt, the page will only be kept aside.
    add_receipt(&list, MD5Data((const uint8_t *)page->bytes, page->length, checksum), NULL);
    FILE *file = create_file(path);
    if (file) {
        fwrite(page->bytes, 1, page->length, file);
    }
    return file && close_file(file) ? ANAX_OK : cannot_write(path.text, error);
}

void page_free(Page *page) {
    if (page->html) {
        fclose(page->html);
    }
    free(page->bytes);
    dictionary_free(&page->names);
}

static FilePath figure_path(const Page *page, const char *extension) {
    return folder_file(&(Folder){.path = page->figures}, "%s.%s", page->name, extension);
}

AnaxStatus page_start_figure(Page *page, const char *name, FILE **script, AnaxError *error) {
    char stem[sizeof page->name - 20] = "";
    for (size_t length = 0; *name && length + 1 < sizeof stem; name++) {
        int letter = lower_case(*name);
        if (is_digit(*name) || (letter >= 'a' && letter <= 'z') || *name == '_') {
            stem[length++] = (char)letter;
        } else if (length > 0 && stem[length - 1] != '-' && name[1]) {
            stem[length++] = '-';
        }
    }
    uint32_t count = page->names.count, id = 0;
    for (unsigned number = 1; page->names.count == count && id != NO_ID; number++) {
        snprintf(page->name, sizeof page->name, number > 1 ? "%s-%u" : "%s",
                 *stem ? stem : "figure", number);
        id = dictionary_add(&page->names, page->name, strlen(page->name));
    }
    if (id == NO_ID) {
        return no_memory(error);
    }
    const AnaxStatus status = gnuplot_make_way(page->figures, page->name, error);
    if (status != ANAX_OK) {
        return status;
    }
    *script = create_file(figure_path(page, "gp"));
    return *script ? ANAX_OK : cannot_write(figure_path(page, "gp").text, error);
}

// As an image, a picture shares neither identifiers nor styles with the page.
static AnaxStatus embed_picture(Page *page, const char *caption, AnaxError *error) {
    const FilePath path = figure_path(page, "svg");
    char end[8] = "";
    FILE *svg = fopen(path.text, "re");
    if (!svg) {
        return FAIL(error, ANAX_IO_FAILED, "cannot read %.800s: %s", path.text, strerror(errno));
    }
    fputs("<img alt=\"", page->html);
    write_escaped(page->html, caption);
    fputs("\" src=\"data:image/svg+xml,", page->html);
    for (int byte; (byte = getc_unlocked(svg)) != EOF;) {
        if (byte < ' ' || byte > '~' || strchr("%#&\"", byte)) {
            fprintf(page->html, "%%%02X", (unsigned)byte);
        } else {
            fputc(byte, page->html);
        }
        if (byte > ' ') {
            memmove(end, end + 1, sizeof "</svg>" - 2);
            end[sizeof "</svg>" - 2] = (char)byte;
        }
    }
    fputs("\">\n", page->html);
    fclose(svg);
    if (strcmp(end, "</svg>") != 0) { // gnuplot does not check its writes.
        return FAIL(error, ANAX_IO_FAILED, "gnuplot left %.800s unfinished; is the disk full?",
                    path.text);
    }
    return ANAX_OK;
}

AnaxStatus page_end_figure(Page *page, FILE *script, const char *caption, AnaxError *error) {
    const FilePath path = figure_path(page, "gp");
    if (!close_file(script)) {
        return cannot_write(path.text, error);
    }
    AnaxStatus status = gnuplot_run(page->figures, basename(path.text), error);
    gnuplot_note_drawn(page->figures, page->name);
    if (status != ANAX_OK) {
        return status;
    }
    fputs("<figure>\n", page->html);
    status = embed_picture(page, caption, error);
    fputs("<figcaption>", page->html);
    write_escaped(page->html, caption);
    fprintf(page->html,
            " <a href=\"figures/%s.svg\">SVG</a>, <a href=\"figures/%s.pdf\">PDF</a>, "
            "<a href=\"figures/%s.gp\">script</a></figcaption>\n</figure>\n",
            page->name, page->name, page->name);
    return status;
}
