#include "plan/catalogue.h"

#include "tests/harness.h"

/* Each machine as "[name key=value... price monthly watts]", then the currency and the warnings;
 * or else the error. */
static char *describe(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlanCatalogue) catalogue = plan_catalogue_read(test_write("c.csv", text), &error);
    if (!catalogue)
        return g_strconcat("refused ", error->message, NULL);
    GString *found = g_string_new(NULL);
    for (size_t i = 0; i < catalogue->machines->len; i++) {
        const PlanMachine *machine = &g_array_index(catalogue->machines, PlanMachine, i);
        g_string_append_printf(found, "[%s", machine->name);
        for (size_t j = 0; j < machine->specifications->len; j++) {
            PlanSpecification cell = g_array_index(machine->specifications, PlanSpecification, j);
            g_string_append_printf(found, " %s=%s", cell.key + strlen("machine."), cell.text);
        }
        g_string_append_printf(found, " %.10g %.10g %.10g]", machine->price, machine->monthly_price,
                               machine->power_watts);
    }
    g_string_append_printf(found, "%s%s", catalogue->currency,
                           catalogue->is_example ? " example" : "");
    for (size_t i = 0; i < catalogue->warnings->len; i++)
        g_string_append_printf(found, "\n%s", strstr(catalogue->warnings->pdata[i], "c.csv"));
    return g_string_free(found, false);
}

static void check(const char *text, const char *wanted)
{
    g_autofree char *found = describe(text);
    CU_ASSERT(test_contains(found, wanted) && test_contains(wanted, found));
}

TEST(every_column_becomes_its_key)
{
    check("name,cores,ram,disk,disk latency,disk bandwidth,disk parallel,network,network latency,"
          "speed,power,price,monthly price\n"
          "a,16,64 GiB,2 x 960 GB,80 µs,3 GB/s,64,10 GbE,0.05 ms,1.25,0.35 kW,\"$1,500.00\",$20\n",
          "[a cores=16 ram=64 GiB disk.size=1920 GB disk.latency=80 us disk.bandwidth=3 GB/s "
          "disk.parallel=64 network.bandwidth=10 Gbit/s network.latency=0.05 ms speed=1.25 1500 20 "
          "350]$");
    check("name,cores,price\ndear,1,1500\ncheap,1,1000",
          "[dear cores=1 1500 0 0][cheap cores=1 1000 0 0]");
}
