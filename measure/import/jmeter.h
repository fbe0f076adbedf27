/* A sample of JMeter's, whether it was saved as CSV or as XML. */
#pragma once

#include "measure/import/format.h"

typedef enum {
    MEASURE_JMETER_TIME, /* of the start, as JMeter ships */
    MEASURE_JMETER_ELAPSED,
    MEASURE_JMETER_LABEL,
    MEASURE_JMETER_MESSAGE,
    MEASURE_JMETER_SUCCESS,
    MEASURE_JMETER_URL,
    MEASURE_JMETER_FIELDS
} MeasureJmeterField;

/* Whether a sample with this message sums up others, for a transaction controller. */
bool measure_jmeter_is_transaction(const char *message);

/* A field that was not saved is NULL. */
void measure_jmeter_add(MeasureLog *log, char *const fields[MEASURE_JMETER_FIELDS]);
