/* Starting this program again as ranks on this machine, through Open MPI's mpirun.
 *
 * Rank 0 calls back on a private socket, and takes over the launcher's standard output and error,
 * and its journal. At the end it sends its exit status the same way. So the user sees one ordinary
 * program, and what mpirun says is shown only if it explains a failure. */
#pragma once

#include "measure/journal.h"

/* Runs the ranks with `arguments`, which end with NULL, and returns rank 0's exit status, or -1
 * with an error whose first line is the cause. Once `is_interrupted`, rank 0 gets a SIGINT; if it
 * then ends without a status and with an empty journal, the error is a BASE_ERROR_LIMIT. The ranks
 * end with this process, however that ends. */
int measure_launch(int ranks, const char *const *arguments, const MeasureJournal *journal,
                   bool (*is_interrupted)(void), GError **error);

/* Rank 0's line to that launcher. */
typedef struct MeasureLauncher MeasureLauncher;

/* NULL under a user's own mpirun. */
MeasureLauncher *measure_launcher_call(void);
/* The launcher owns it. It may be NULL. */
MeasureJournal *measure_launcher_journal(const MeasureLauncher *launcher);
/* Flush the output first. It frees the launcher. */
void measure_launcher_hang_up(MeasureLauncher *launcher, int status);
