#include "cli/report/estimate.h"

#include <math.h>

CliText cli_format_interval(SimEstimate estimate, CliFormatter format)
{
    CliText interval = {"(too little data for an interval)"};
    if (isnan(estimate.value))
        return (CliText){"(no data)"};
    if (sim_estimate_has_interval(estimate))
        g_snprintf(interval.text, sizeof interval.text, "(%s to %s)", format(estimate.low).text,
                   format(estimate.high).text);
    return interval;
}

void cli_add_estimate(JsonBuilder *json, const char *name, SimEstimate estimate)
{
    cli_json_estimate(json, name, estimate.value, estimate.low, estimate.high);
}
