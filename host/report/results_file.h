// FOLDER/results.csv. Rows go to a partial file beside it, which takes its name when complete.
#ifndef ANAX_HOST_REPORT_RESULTS_FILE_H
#define ANAX_HOST_REPORT_RESULTS_FILE_H

#include "anax/anax.h"

typedef struct ResultsFile ResultsFile;

// Creates the folder and writes the header. ANAX_BAD_INPUT if that cannot be done.
AnaxStatus results_file_open(const char *folder, const AnaxSweep *sweep, ResultsFile **file,
                             AnaxError *error);
AnaxStatus results_file_add(ResultsFile *file, const AnaxRow *row, AnaxError *error);
AnaxStatus results_file_complete(ResultsFile *file, AnaxError *error);

// An incomplete file stays if it holds any row, since each took time to simulate.
void results_file_close(ResultsFile *file);

#endif
