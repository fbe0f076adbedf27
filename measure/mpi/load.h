/* Finding out whether this process is a rank, and loading the module that joins it to the others.
 */
#pragma once

#include "measure/mpi/link.h"

#include <glib.h>

/* What the launcher's environment says, before MPI starts. It has no cores. */
MeasurePlace measure_launched_place(void);

/* Fails if this wpse has no MPI. The error goes on with `consequence`, as in "so it cannot...". */
bool measure_link_exists(const char *consequence, GError **error);

/* Loads the module and starts MPI. It fails if that does not reach the other ranks. */
const MeasureLink *measure_link_start(MeasurePlace *place, GError **error);
