/* A scenario's value, so many times as large, as text that the scenario would accept. */
#pragma once

#include "models/scenario.h"

/* "1.5" or "300/s". The caller frees it. */
char *plan_amount_text(double number, const char *unit);

/* In the unit that it has. Of a distribution, every time is multiplied and the shape stays. NULL if
 * it is zero or no amount, as a word, a list or a file is. The caller frees it. */
char *plan_multiple_of(const ModelInput *input, double factor);
