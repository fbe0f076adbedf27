/* This machine's clocks and processors. */
#pragma once

/* Wall-clock time that never goes back, from an arbitrary start. */
double measure_now_s(void);

/* The processor time that the calling thread has used, and that all the process's threads have. */
double measure_thread_s(void);
double measure_process_s(void);

/* From now on the process keeps what it frees, as a server would. Otherwise a step's time would
 * depend on whether its memory had just been handed back to the kernel. */
void measure_keep_memory(void);

/* Sums over the processors that this process may run on. */
typedef struct {
    unsigned cores;
    double busy_s; /* working for any process, or taken away by the hypervisor */
    double total_s;
} MeasureMachine;

/* Since the machine started, in steps of about 10 ms. The times are 0 if /proc does not tell. */
MeasureMachine measure_machine_read(void);

/* The same from the texts of /proc/stat and /proc/self/status. */
MeasureMachine measure_machine_parse(const char *stat, const char *status, double ticks_per_s);
