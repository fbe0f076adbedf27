/* What access logs mean, whether they are text or JSON. */
#pragma once

#include "measure/import/format.h"

/* `target` is the URL, or the request line that holds it. */
MeasureFate measure_access_judge(const MeasureLine *line, EngineSpan target, double status,
                                 MeasureRequest *request);
