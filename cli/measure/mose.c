/* Measuring a real MOSE. */
#include "cli/measure/parts.h"

CliStatus cli_measure_mose(const CliMeasuring *request G_GNUC_UNUSED)
{
    g_autoptr(GError) error = NULL;
    cli_misuse(&error, "this wpse cannot measure a scenario");
    return cli_fail(error);
}
