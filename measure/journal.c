#include "measure/journal.h"

#include "base/error.h"

#include <errno.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Any other kind of event is a MeasureEnding. */
enum { ARRIVAL = MEASURE_ENDINGS, CLOSING };

typedef struct {
    int kind;
    double due_s, now_s;
} Event;

typedef struct {
    atomic_size_t count; /* is raised after the event is written, so a death leaves none in part */
    Event events[];
} Pages;

struct MeasureJournal {
    int descriptor;
    Pages *pages;
    size_t size_bytes, most_events;
};

MeasureJournal *measure_journal_open(int descriptor)
{
    struct stat about;
    size_t size_bytes = fstat(descriptor, &about) == 0 ? (size_t)about.st_size : 0;
    void *pages = size_bytes >= sizeof(Pages)
                      ? mmap(NULL, size_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0)
                      : MAP_FAILED;
    if (pages == MAP_FAILED) {
        close(descriptor);
        return NULL;
    }
    MeasureJournal journal = {descriptor, pages, size_bytes,
                              (size_bytes - sizeof(Pages)) / sizeof(Event)};
    return g_memdup2(&journal, sizeof journal);
}

MeasureJournal *measure_journal_new(size_t most_events, GError **error)
{
    int descriptor = memfd_create("wpse-journal", MFD_CLOEXEC);
    MeasureJournal *journal = NULL;
    if (descriptor >= 0 &&
        ftruncate(descriptor, (off_t)(sizeof(Pages) + most_events * sizeof(Event))) != 0)
        close(descriptor);
    else if (descriptor >= 0)
        journal = measure_journal_open(descriptor);
    if (!journal)
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "cannot share memory with the ranks: %s",
                    g_strerror(errno));
    return journal;
}

int measure_journal_descriptor(const MeasureJournal *journal)
{
    return journal->descriptor;
}

void measure_journal_free(MeasureJournal *journal)
{
    munmap(journal->pages, journal->size_bytes);
    close(journal->descriptor);
    g_free(journal);
}

static void note(MeasureJournal *journal, Event event)
{
    if (!journal || journal->pages->count == journal->most_events)
        return;
    journal->pages->events[journal->pages->count] = event;
    journal->pages->count++;
}

void measure_journal_arrive(MeasureJournal *journal, double due_s, double now_s)
{
    note(journal, (Event){ARRIVAL, due_s, now_s});
}

void measure_journal_end(MeasureJournal *journal, MeasureEnding ending, double due_s, double now_s)
{
    note(journal, (Event){(int)ending, due_s, now_s});
}

void measure_journal_close(MeasureJournal *journal)
{
    note(journal, (Event){.kind = CLOSING});
}

void measure_journal_forget(MeasureJournal *journal)
{
    if (journal)
        journal->pages->count = 0;
}

bool measure_journal_is_empty(const MeasureJournal *journal)
{
    return journal->pages->count == 0;
}

bool measure_journal_replay(const MeasureJournal *journal, MeasureRecord *record)
{
    size_t count = journal->pages->count;
    for (size_t i = 0; i < MIN(count, journal->most_events); i++) {
        Event event = journal->pages->events[i];
        if (event.kind == ARRIVAL)
            measure_record_arrive(record, event.due_s, event.now_s);
        else if (event.kind == CLOSING)
            measure_record_close(record);
        else
            measure_record_end(record, (MeasureEnding)event.kind, event.due_s, event.now_s);
    }
    return count < journal->most_events;
}
