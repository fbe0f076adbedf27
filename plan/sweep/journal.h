/* A sweep's file of results, and the journal beside it that holds every point ever finished for it.
 * Rows are found by their ids, so those of another model are kept and never used.
 *
 *   wpse sweep journal 1\n
 *   DIGEST {"point":ID,"build":DIGEST,"program":...,"model":...,"values":{...},...a row...}\n
 *   DIGEST {"results":DIGEST,"points":[ID,...]}\n
 *
 * A line starts with the digest of its JSON and a space, and the JSON with the members up to
 * "program", or "points", in that order. The second kind says that a file of results was written,
 * and from which points. Lines are only ever appended. docs/sweeps.md has the members. */
#pragma once

#include "plan/sweep/sweep.h"

typedef struct PlanJournal PlanJournal;

/* What the journal held when it was opened. */
typedef struct {
    size_t reused;  /* points of the sweep */
    size_t foreign; /* points of the sweep that only other builds of wpse have simulated */
    size_t others;  /* rows that are of none of them */
    size_t damaged; /* lines; one that a kill cut short does not count */
} PlanJournalCensus;

/* Opens or starts the journal of the file `results`, locks it, and gives the sweep the rows that it
 * has. With `refresh`, only those of this build. It refuses a sweep's input as either file. Borrows
 * `sweep`. */
PlanJournal *plan_journal_open(const char *results, PlanSweep *sweep, bool refresh, GError **error);
void plan_journal_free(PlanJournal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanJournal, plan_journal_free)

const char *plan_journal_path(const PlanJournal *journal);
PlanJournalCensus plan_journal_census(const PlanJournal *journal);

/* Both of the next two first move an old file of results to a free name, unless this sweep will
 * repeat all that it holds. */

/* Puts the point's row on the disk, if it has figures. */
bool plan_journal_save(PlanJournal *journal, size_t point, GError **error);
/* Replaces the file of results with `text`, which shows the rows that the sweep has. */
bool plan_journal_conclude(PlanJournal *journal, const GString *text, GError **error);

/* Where the old file went, or NULL. */
const char *plan_journal_moved_to(const PlanJournal *journal);
