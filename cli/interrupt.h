/* Ctrl-C as a request to stop and give the results so far. */
#pragma once

#include <stdbool.h>

/* From now on the first Ctrl-C is only noted, and the second ends the process. */
void cli_catch_interrupt(void);
/* The same for SIGTERM too, which is how mpirun passes Ctrl-C on and a batch system ends a job. */
void cli_catch_termination(void);

/* Whether Ctrl-C was pressed. Cheap, and any thread may call it. */
bool cli_interrupted(void);
