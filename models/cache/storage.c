#include "models/cache/storage.h"

#include "base/quantity.h"

#include <math.h>

static void clear_storage(void *storage)
{
    g_array_unref(((ModelStorage *)storage)->partitions);
}

static void add_partition(GArray *partitions, uint32_t partition)
{
    if (partitions->len == 0 ||
        g_array_index(partitions, uint32_t, partitions->len - 1) != partition)
        g_array_append_val(partitions, partition);
}

GArray *model_storage_new(const ModelScenario *scenario, ModelPartitionSize partition)
{
    GArray *all = g_array_new(FALSE, TRUE, sizeof(ModelStorage));
    g_array_set_clear_func(all, clear_storage);
    g_array_set_size(all, model_machine_count(scenario));
    ModelStorage *machines = (void *)all->data;
    for (unsigned i = 0; i < all->len; i++)
        machines[i].partitions = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t node = 0; node < scenario->cluster.p && all->len > 0; node++) {
        for (uint32_t replica = 0; replica < scenario->cluster.n; replica++)
            add_partition(machines[model_machine_of(scenario, replica, node)].partitions, node);
    }
    const ModelMachine *machine = &scenario->machine;
    double free_bytes = machine->ram > 0 ? machine->ram - machine->reserved : INFINITY;
    for (ModelStorage *each = machines; each < machines + all->len; each++) {
        each->file_bytes = each->partitions->len * partition.bytes;
        each->list_bytes = each->partitions->len * partition.list_bytes;
        each->cache_bytes = free_bytes - (each->file_bytes - each->list_bytes);
    }
    return all;
}

bool model_storage_check(const ModelScenario *scenario, ModelPartitionSize partition,
                         GError **error)
{
    double disk_bytes = scenario->machine.disk.size;
    g_autoptr(GArray) machines = model_storage_new(scenario, partition);
    for (unsigned i = 0; i < machines->len && disk_bytes > 0; i++) {
        const ModelStorage *each = &g_array_index(machines, ModelStorage, i);
        if (each->file_bytes > disk_bytes)
            return model_scenario_refuse(
                scenario, "machine.disk.size", error,
                "the index does not fit its disks: machine %u needs %s for %u partition%s, and has "
                "%s; give larger disks, or spread more partitions over more machines",
                i + 1, base_format_size(each->file_bytes).text, each->partitions->len,
                each->partitions->len == 1 ? "" : "s", base_format_size(disk_bytes).text);
    }
    return true;
}
