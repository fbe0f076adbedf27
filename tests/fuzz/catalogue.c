/* Any price list is refused, or keeps the promises of plan/catalogue.h. */
#include "plan/catalogue.h"

#include "tests/fuzz/fuzz.h"

#include <math.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size_bytes)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlanCatalogue) catalogue =
        plan_catalogue_read(fuzz_file("quotes.csv", bytes, size_bytes), &error);
    fuzz_check_outcome(catalogue, error);
    g_assert(!catalogue || catalogue->machines->len > 0);
    for (unsigned i = 0; catalogue && i < catalogue->machines->len; i++) {
        const PlanMachine *machine = &g_array_index(catalogue->machines, PlanMachine, i);
        g_assert(*machine->name && !strchr(machine->name, '\n'));
        const double amounts[] = {machine->price, machine->monthly_price, machine->power_watts};
        for (size_t amount = 0; amount < G_N_ELEMENTS(amounts); amount++)
            g_assert(isfinite(amounts[amount]) && amounts[amount] >= 0);
        g_assert(g_utf8_validate(plan_format_price(catalogue, machine->price).text, -1, NULL));
    }
    return 0;
}
