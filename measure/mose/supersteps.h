/* One node's part in its replica's supersteps. Node 0 is the brokers, who also keep the barrier:
 *
 *   generator   BEGIN                                                    admits, then BEGIN
 *   brokers           GO to each; work; a BUNDLE to each         BETWEEN
 *   searchers                     work; a BUNDLE to each;  DONE
 *
 * A DONE says where its bundles went, so the next GO can say how many to wait for. */
#pragma once

#include "measure/mose/wire.h"

typedef struct MeasureSupersteps MeasureSupersteps;

/* The nodes are the ranks from `first_rank` on. Borrows the wire. */
MeasureSupersteps *measure_supersteps_new(MeasureWire *wire, int first_rank, uint32_t nodes);
void measure_supersteps_free(MeasureSupersteps *steps);

/* Takes in a BEGIN, GO, BUNDLE or DONE. Returns false for any other message. */
bool measure_supersteps_hear(MeasureSupersteps *steps, const MeasureMessage *message);

/* Whether the node is to work. As a superstep begins, this adds its messages to the inbox. */
bool measure_supersteps_work(MeasureSupersteps *steps, GQueue *inbox);

/* Keeps the message for its bundle. */
void measure_supersteps_send(MeasureSupersteps *steps, uint32_t node, MeasureDraft draft);

/* The work is done: sends the bundles, and comes to the barrier. Returns how many there were. */
uint32_t measure_supersteps_finish(MeasureSupersteps *steps);
