#include "measure/import/jmeter.h"

#include "measure/import/fields.h"

#include <math.h>

bool measure_jmeter_is_transaction(const char *message)
{
    return message && g_str_has_prefix(message, "Number of samples in transaction");
}

void measure_jmeter_add(MeasureLog *log, char *const fields[MEASURE_JMETER_FIELDS])
{
    const char *elapsed = fields[MEASURE_JMETER_ELAPSED], *url = fields[MEASURE_JMETER_URL];
    const char *label = fields[MEASURE_JMETER_LABEL], *success = fields[MEASURE_JMETER_SUCCESS];
    g_auto(MeasureRequest) request = measure_request_blank();
    request.duration_s = elapsed ? measure_span_number(engine_span_of(elapsed)) / 1e3 : NAN;
    request.failed = success && g_ascii_strcasecmp(success, "false") == 0;
    if (isnan(request.duration_s) ||
        (success && !request.failed && g_ascii_strcasecmp(success, "true") != 0)) {
        measure_log_count(log, MEASURE_MALFORMED);
        return;
    }
    if (fields[MEASURE_JMETER_TIME])
        request.time = measure_time_parse(fields[MEASURE_JMETER_TIME], log->options->zone);
    request.subject = g_strjoin(" ", label ? label : "", url, NULL);
    if (url && log->options->texts)
        request.text = measure_query_of_url(url);
    measure_log_add(log, &request);
}
