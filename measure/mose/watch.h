/* Rank 0's watch over the other ranks. */
#pragma once

#include "measure/mose/mose.h"

/* How long rank 0 goes without looking. */
#define MEASURE_WATCH_S 0.1

typedef struct {
    MeasureWire *wire;
    const MeasureMose *mose;
    char *failure; /* the first */
} MeasureWatch;

/* Notes what is wrong with a rank. The text goes on from its name. */
void measure_watch_blame(MeasureWatch *watch, int rank, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Looks for a dead rank. Returns whether nothing has failed, and no signal has come. */
bool measure_watch_is_calm(MeasureWatch *watch);

/* As measure_wire_receive, but it deals with a rank's trouble itself. */
MeasureMessage *measure_watch_receive(MeasureWatch *watch);
