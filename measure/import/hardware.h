/* Benchmarks of a disk and of a network, and the keys that they give. */
#pragma once

#include "measure/profile.h"

/* The reads of a group of fio's jobs, which run together. */
typedef struct {
    double group;
    double reads_per_s, bytes_per_s;
    double in_flight; /* by Little's law */
    bool is_random, is_direct;
    bool has_options; /* early versions of fio 2 record none */
    bool is_paced;    /* it kept to a rate that it was given */
    bool also_wrote;
} MeasureDiskRun;

typedef struct {
    double bits_per_s;
    double least_round_trip_s; /* NAN if it was not reported */
    bool is_paced;             /* the sender kept to a rate that it was given */
    bool is_loopback;
} MeasureNetworkRun;

/* With no runs they add nothing. */
void measure_disk_describe(const GArray *runs, MeasureProfile *profile);
void measure_network_describe(const GArray *runs, MeasureProfile *profile);
