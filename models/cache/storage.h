/* What each machine must store, and how much of that its memory can hold. It needs no simulation:
 * model_partition_size gives the `partition`. */
#pragma once

#include "models/scale/size.h"
#include "models/scenario.h"

typedef struct {
    GArray *partitions; /* of uint32_t. Copies of one on a machine are one set of files */
    double file_bytes, list_bytes;
    /* The memory that is left for lists, after what is reserved and the rest of the files.
     * Negative if those do not fit, and infinite without machine.ram. */
    double cache_bytes;
} ModelStorage;

/* A ModelStorage for each machine. */
GArray *model_storage_new(const ModelScenario *scenario, ModelPartitionSize partition);

/* Fails, at machine.disk.size, if that is given and a machine's files are larger. */
bool model_storage_check(const ModelScenario *scenario, ModelPartitionSize partition,
                         GError **error);
