/* What a record is told, written down in memory that another process shares. If the writer dies,
 * that process can still make the record. Writing takes no system call, and the other process does
 * nothing meanwhile, so the run is not disturbed. There is one writer. */
#pragma once

#include "measure/record.h"

typedef struct MeasureJournal MeasureJournal;

/* Keeps the first `most_events`, and takes memory only as they come. */
MeasureJournal *measure_journal_new(size_t most_events, GError **error);
/* The journal owns it. Another process can open the same journal from a copy. */
int measure_journal_descriptor(const MeasureJournal *journal);
/* Takes the descriptor over. NULL if it is not a journal's. */
MeasureJournal *measure_journal_open(int descriptor);
void measure_journal_free(MeasureJournal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasureJournal, measure_journal_free)

/* As the record's functions of these names. With a NULL journal, these four do nothing. */
void measure_journal_arrive(MeasureJournal *journal, double due_s, double now_s);
void measure_journal_end(MeasureJournal *journal, MeasureEnding ending, double due_s, double now_s);
void measure_journal_close(MeasureJournal *journal);
void measure_journal_forget(MeasureJournal *journal);

bool measure_journal_is_empty(const MeasureJournal *journal);

/* Tells a new record all that was kept. Returns false if later events may have found no room. */
bool measure_journal_replay(const MeasureJournal *journal, MeasureRecord *record);
