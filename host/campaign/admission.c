#include "host/campaign/admission.h"

#include "core/error.h"
#include "host/campaign/manifest.h"
#include "host/config/sweep.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WAYS_OUT "; --fresh discards those rows, or choose another folder"

SweepChecksum sweep_checksum(const AnaxSweep *sweep) {
    MD5_CTX hash;
    MD5Init(&hash);
    for (size_t index = 0; index < sweep->point_count; index++) {
        Point point;
        const char *name = sweep_point(sweep, index, &point)->name;
        MD5Update(&hash, identity_of(&point).bytes, sizeof(Identity));
        MD5Update(&hash, (const uint8_t *)name, strlen(name) + 1);
    }
    SweepChecksum checksum;
    MD5End(&hash, checksum.text);
    return checksum;
}

bool has_tables_of_other_sweep(const Folder *folder, const AnaxSweep *sweep) {
    if (access(folder_file(folder, RESULTS_FILE).text, F_OK) != 0) {
        return false;
    }
    Manifest manifest;
    AnaxError ignored;
    const bool is_same =
        manifest_read(folder, &manifest, &ignored) == ANAX_OK &&
        sweep_replan(manifest.sweep, &ignored) == ANAX_OK &&
        strcmp(sweep_checksum(manifest.sweep).text, sweep_checksum(sweep).text) == 0;
    anax_sweep_free(manifest.sweep);
    return !is_same;
}

static AnaxStatus check_model_version(const Folder *folder, const char *stored, AnaxError *error) {
    if (strcmp(stored, MODEL_VERSION) == 0) {
        return ANAX_OK;
    }
    return FAIL(error, ANAX_BAD_INPUT,
                "%.700s holds rows of model version %.20s, and this Anax has version " MODEL_VERSION
                    WAYS_OUT,
                folder->path, stored);
}

static AnaxStatus check_model(const Folder *folder, const JournalReader *journal,
                              Signatures *signatures, AnaxError *error) {
    const AnaxStatus status = check_model_version(folder, journal->facts[FACT_MODEL], error);
    const char *changed = first_changed_mechanism(signatures, journal->facts[FACT_SIGNATURES]);
    if (status != ANAX_OK || !changed) {
        return status;
    }
    return FAIL(error, ANAX_BAD_INPUT,
                "%.700s holds rows from a build whose model gives other results for %.*s" WAYS_OUT,
                folder->path, (int)strcspn(changed, ":"), changed);
}

static AnaxStatus check_journals(const Folder *folder, const Ledger *ledger, const AnaxSweep *sweep,
                                 Signatures *signatures, AnaxError *error) {
    SweepChecksum checksum = {""};
    AnaxStatus status = ANAX_OK;
    for (size_t index = 0; index < ledger->journal_count && status == ANAX_OK; index++) {
        const JournalReader *journal = &ledger->journals[index];
        if (journal->is_live && !*checksum.text) {
            checksum = sweep_checksum(sweep);
        }
        if (journal->is_live && strcmp(journal->facts[FACT_SWEEP], checksum.text) != 0) {
            return FAIL(
                error, ANAX_BAD_INPUT,
                "shard %.20s of another sweep is running in %.700s; wait for it, or choose another folder",
                journal->facts[FACT_SHARD], folder->path);
        }
        if (journal->is_live || journal->record_count > 0) {
            status = check_model(folder, journal, signatures, error);
        }
    }
    return status;
}

// A manifest that cannot be read holds nothing that the journals lack, and is moved aside later.
static AnaxStatus check_manifest(const Folder *folder, const Ledger *ledger, const AnaxSweep *sweep,
                                 AnaxError *error) {
    Manifest manifest;
    AnaxStatus status = manifest_read(folder, &manifest, error);
    const bool has_rows = status == ANAX_OK && ledger->entry_count > 0;
    status = manifest.format > STORE_FORMAT ? status : ANAX_OK;
    if (has_rows) {
        status = check_model_version(folder, manifest.model, error);
    }
    for (size_t role = 0; role < INPUT_ROLES && has_rows && status == ANAX_OK; role++) {
        const InputFile *before = &manifest.sweep->inputs[role];
        const InputFile *now = &sweep->inputs[role];
        if (*before->path && *now->path && strcmp(before->sha256, now->sha256) != 0) {
            folder_notice(
                folder,
                "%.700s has changed since the last run; a stored row is used only where every key is the same",
                now->path);
        }
    }
    anax_sweep_free(manifest.sweep);
    return status;
}

static void report_unused_rows(const Folder *folder, const Ledger *ledger, const AnaxSweep *sweep) {
    bool *is_used = calloc(ledger->entry_count + 1, sizeof *is_used);
    for (size_t index = 0; is_used && index < sweep->point_count; index++) {
        Point point;
        sweep_point(sweep, index, &point);
        const Entry *entry = ledger_find(ledger, &point);
        if (entry) {
            is_used[entry - ledger->entries] = true;
        }
    }
    size_t unused = 0;
    for (size_t index = 0; is_used && index < ledger->entry_count; index++) {
        unused += !is_used[index] && !ledger->entries[index].is_trial;
    }
    free(is_used);
    if (unused > 0) {
        folder_notice(folder,
                      "%zu stored point%s not in this sweep: left out of " RESULTS_FILE
                      ", but kept for a later one",
                      unused, unused == 1 ? " is" : "s are");
    }
}

AnaxStatus admit_to_folder(const Folder *folder, const Ledger *ledger, const AnaxSweep *sweep,
                           Signatures *signatures, AnaxError *error) {
    AnaxStatus status = check_journals(folder, ledger, sweep, signatures, error);
    if (status == ANAX_OK) {
        status = check_manifest(folder, ledger, sweep, error);
    }
    if (status == ANAX_OK) {
        ledger_report_damage(ledger, folder);
        report_unused_rows(folder, ledger, sweep);
    }
    return status;
}
