#include "host/campaign/publish.h"

#include "host/campaign/copies.h"
#include "host/campaign/manifest.h"
#include "host/campaign/receipts.h"
#include "host/campaign/tables.h"
#include "host/campaign/timeline_trace.h"
#include "host/config/keys.h"
#include "host/tables/sheets/summary.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    FILE_RESULTS,
    FILE_SUMMARY,
    FILE_TIMELINE_TRACE,
    FILE_FIRST_OBSERVATIONS,
    FILE_MANIFEST = FILE_FIRST_OBSERVATIONS + OBSERVATION_KINDS,
    FILE_COUNT
};

static FilePath path_of(const Folder *folder, size_t file) {
    const char *name = file == FILE_RESULTS          ? RESULTS_FILE
                       : file == FILE_SUMMARY        ? SUMMARY_FILE
                       : file == FILE_TIMELINE_TRACE ? TIMELINE_TRACE_FILE
                       : file == FILE_MANIFEST       ? MANIFEST_FILE
                                               : OBSERVATIONS[file - FILE_FIRST_OBSERVATIONS].file;
    return folder_file(folder, "%s", name);
}

static AnaxStatus move_aside(const Folder *folder, const FilePath *path, const char *reason,
                             AnaxError *error) {
    FilePath aside;
    const AnaxStatus status = keep_aside(path, &aside, error);
    if (status == ANAX_OK && *aside.text) {
        folder_notice(folder, "%.700s %s; it is kept as %.40s", path->text, reason,
                      basename(aside.text));
    }
    return status;
}

static AnaxStatus move_aside_if_foreign(const Folder *folder, const FilePath *path,
                                        AnaxError *error) {
    const FilePath list = folder_file(folder, PUBLISHED_LIST);
    return is_foreign(&list, path->text)
               ? move_aside(folder, path, "was edited, torn or written by something else", error)
               : ANAX_OK;
}

static AnaxStatus withdraw(const Folder *folder, size_t file, AnaxError *error) {
    const FilePath path = path_of(folder, file);
    const AnaxStatus status = move_aside_if_foreign(folder, &path, error);
    if (status == ANAX_OK && unlink(path.text) != 0 && errno != ENOENT) {
        return cannot_write(path.text, error);
    }
    return status;
}

static AnaxStatus write_content(FILE *stream, size_t file, const Folder *folder,
                                const AnaxSweep *sweep, const Ledger *ledger, AnaxError *error) {
    switch (file) {
    case FILE_RESULTS:
        return results_table_write(stream, sweep, ledger, error);
    case FILE_SUMMARY:
        return summary_write(path_of(folder, FILE_RESULTS).text, stream, error);
    case FILE_TIMELINE_TRACE:
        return timeline_trace_write(stream, sweep, ledger, error);
    case FILE_MANIFEST:
        manifest_write(stream, sweep, ledger);
        return ANAX_OK;
    default:
        return observations_table_write(stream, &OBSERVATIONS[file - FILE_FIRST_OBSERVATIONS],
                                        sweep, ledger, error);
    }
}

static AnaxStatus publish(const Folder *folder, size_t file, const AnaxSweep *sweep,
                          const Ledger *ledger, AnaxError *error) {
    if (file >= FILE_TIMELINE_TRACE && file < FILE_MANIFEST &&
        !sweep_observes(sweep, file == FILE_TIMELINE_TRACE
                                   ? observation_of(KEY(timeline))
                                   : &OBSERVATIONS[file - FILE_FIRST_OBSERVATIONS])) {
        return withdraw(folder, file, error);
    }
    Draft draft;
    AnaxStatus status = draft_open(&draft, folder, path_of(folder, file), error);
    if (status == ANAX_OK) {
        status = write_content(draft.stream, file, folder, sweep, ledger, error);
    }
    status = draft_close(&draft, status, error);
    if (status == ANAX_OK) {
        const FilePath list = folder_file(folder, PUBLISHED_LIST);
        status = add_receipt_for_file(&list, draft.temporary.text, error);
    }
    if (status == ANAX_OK) {
        status = move_aside_if_foreign(folder, &draft.path, error);
    }
    return draft_settle(&draft, status, error);
}

AnaxStatus publish_manifest(const Folder *folder, const AnaxSweep *sweep, const Ledger *ledger,
                            AnaxError *error) {
    AnaxStatus status = keep_copies(folder, sweep, error);
    status = status == ANAX_OK ? publish(folder, FILE_MANIFEST, sweep, ledger, error) : status;
    folder_sync(folder);
    return status;
}

AnaxStatus publish_all(const Folder *folder, const AnaxSweep *sweep, const Ledger *ledger,
                       AnaxError *error) {
    AnaxStatus status = ANAX_OK;
    for (size_t file = 0; file < FILE_MANIFEST && status == ANAX_OK; file++) {
        status = publish(folder, file, sweep, ledger, error);
    }
    return status == ANAX_OK ? publish_manifest(folder, sweep, ledger, error) : status;
}

AnaxStatus keep_tables_aside(const Folder *folder, AnaxError *error) {
    AnaxStatus status = ANAX_OK;
    // The results go last, so that an interruption leaves the sign of the loss.
    for (size_t file = FILE_MANIFEST; file-- > 0 && status == ANAX_OK;) {
        const FilePath path = path_of(folder, file);
        status = move_aside(folder, &path, "may hold rows that the journals have lost", error);
    }
    return status;
}

AnaxStatus publish_after(Holdings holdings, const Folder *folder, const AnaxSweep *sweep,
                         const Ledger *ledger, AnaxError *error) {
    const AnaxStatus status = tables_outlive_records(folder, holdings, ledger)
                                  ? keep_tables_aside(folder, error)
                                  : ANAX_OK;
    return status == ANAX_OK ? publish_all(folder, sweep, ledger, error) : status;
}

AnaxStatus withdraw_tables(const Folder *folder, AnaxError *error) {
    AnaxStatus status = ANAX_OK;
    for (size_t file = 0; file < FILE_MANIFEST && status == ANAX_OK; file++) {
        status = withdraw(folder, file, error);
    }
    return status;
}
