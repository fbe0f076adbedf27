#include "plan/catalogue/columns.h"

#include "base/error.h"

#include <string.h>

/* A synonym that ends in a question mark is vague. */
static const PlanColumn columns[] = {
    {"name", PLAN_TEXT, .example = "small",
     .synonyms = "machine name|server name|model name|product name|instance name|machine?|server?|"
                 "model?|product?|instance?|instance type?|machine type?|server type?|"
                 "server model?|type?|item?|sku?|configuration?"},
    {"cores", PLAN_COUNT, "machine.cores", "16",
     "core|cpu cores|core count|number of cores|no of cores|num cores|total cores|physical cores|"
     "machine cores|vcpu?|vcpus?|cpus?|cpu?",
     true},
    {"ram", PLAN_SIZE, "machine.ram", "64 GB",
     "memory|mem|ram size|memory size|main memory|machine ram", true},
    {"disk", PLAN_SIZE, "machine.disk.size", "960 GB",
     "disks|disk size|disk space|disk capacity|storage|storage size|storage capacity|ssd|ssd size|"
     "nvme|hdd|drive|drives|machine disk size",
     true},
    {"disk latency", PLAN_TIME, "machine.disk.latency", "100 us",
     "storage latency|ssd latency|read latency|seek time|access time|machine disk latency", false},
    {"disk bandwidth", PLAN_BANDWIDTH, "machine.disk.bandwidth", "500 MB/s",
     "disk throughput|disk speed|storage bandwidth|storage throughput|read speed|"
     "machine disk bandwidth",
     true},
    {"disk parallel", PLAN_COUNT, "machine.disk.parallel", "32",
     "disk parallelism|queue depth|disk queue depth|machine disk parallel", true},
    {"network", PLAN_BANDWIDTH, "machine.network.bandwidth", "10 Gbit/s",
     "network bandwidth|network speed|networking|net|nic|ethernet|lan|uplink|bandwidth?|"
     "machine network bandwidth",
     true},
    {"network latency", PLAN_TIME, "machine.network.latency", "50 us",
     "net latency|machine network latency", false},
    {"speed", PLAN_FACTOR, "machine.speed", "1.2",
     "relative speed|rel speed|speed factor|machine speed", false},
    {"power", PLAN_POWER, .example = "350 W",
     .synonyms = "watts|wattage|power draw|power consumption|power use|power usage"},
    {"price", PLAN_MONEY, .example = "1500",
     .synonyms = "prices|unit price|purchase price|example price|cost?|unit cost?|purchase cost?|"
                 "list price?|net price?|upfront?|upfront price|upfront cost?|capex?"},
    {"monthly price", PLAN_MONEY, .example = "120",
     .synonyms = "monthly|monthly cost|monthly fee|monthly rent|per month|rent|rental"},
    {"currency", PLAN_TEXT, .example = "EUR", .synonyms = "ccy"},
    {"notes", PLAN_TEXT, .example = "",
     .synonyms = "note|comment|comments|remark|remarks|description|details|vendor|supplier|"
                 "manufacturer|source|url|link"},
};

G_STATIC_ASSERT(G_N_ELEMENTS(columns) == PLAN_COLUMN_UNKNOWN);

const PlanColumn *plan_column(PlanColumnId id)
{
    return &columns[id];
}

/* What follows `name` in `text`, or NULL if it does not start with it. Case and punctuation do not
 * count, so "disk size" is also Disk_Size and DiskSize. */
static const char *after_name(const char *text, const char *name)
{
    for (; *name && *name != '|'; name++) {
        if (!g_ascii_isalpha(*name))
            continue;
        text += strspn(text, " _-./#(");
        if (g_ascii_tolower(*text++) != *name)
            return NULL;
    }
    bool starts_word = g_ascii_isupper(*text) && g_ascii_islower(text[-1]);
    return g_ascii_isalnum(*text) && !starts_word ? NULL : text;
}

/* Whether `rest`, which follows the column's name, is nothing or a unit that suits it. */
static bool read_unit(const char *rest, PlanHeading *heading)
{
    g_autofree char *copy = g_strdup(rest);
    const char *unit = g_strstrip(g_strdelimit(copy, "()[]_,:*", ' '));
    unit += strspn(unit, "/- ");
    if (g_ascii_strncasecmp(unit, "in ", 3) == 0)
        unit += 3;
    PlanKind kind = columns[heading->id].kind;
    PlanTerms terms = {0};
    if (*unit &&
        !(kind == PLAN_MONEY ? plan_terms_read(unit, &terms) : !!plan_unit_find(kind, unit)))
        return false;
    if (terms.is_monthly)
        *heading = (PlanHeading){.id = PLAN_COLUMN_MONTHLY_PRICE};
    g_strlcpy(heading->unit, kind == PLAN_MONEY ? terms.currency : unit, sizeof heading->unit);
    return true;
}

static bool is_named(const char *text, const char *name, PlanColumnId id, PlanHeading *heading)
{
    const char *rest = after_name(text, name);
    *heading = (PlanHeading){.id = id, .is_vague = name[strcspn(name, "|?")] == '?'};
    return rest && read_unit(rest, heading);
}

PlanHeading plan_heading_read(const char *text)
{
    PlanHeading heading;
    if (!*text || strlen(text) > PLAN_LONGEST_AMOUNT)
        return (PlanHeading){.id = PLAN_COLUMN_UNKNOWN};
    g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    for (PlanColumnId id = 0; id < PLAN_COLUMN_UNKNOWN; id++) {
        if (is_named(plain, columns[id].name, id, &heading))
            return heading;
        for (const char *name = columns[id].synonyms; *name; name += strcspn(name, "|")) {
            name += *name == '|';
            if (is_named(plain, name, id, &heading))
                return heading;
        }
    }
    return (PlanHeading){.id = PLAN_COLUMN_UNKNOWN};
}

char *plan_heading_hint(const char *text)
{
    const char *names[PLAN_COLUMN_UNKNOWN + 2] = {[PLAN_COLUMN_UNKNOWN] = "memory"};
    for (PlanColumnId id = 0; id < PLAN_COLUMN_UNKNOWN; id++)
        names[id] = columns[id].name;
    g_autofree char *name = g_strstrip(g_strndup(text, strcspn(text, "([")));
    for (PlanColumnId id = PLAN_COLUMN_CORES; id < PLAN_COLUMN_CURRENCY; id++)
        if (*name && plan_heading_read(name).id == id)
            return g_strdup_printf("; its brackets hold no unit of %s, which is written as in %s",
                                   columns[id].name, columns[id].example);
    return base_did_you_mean(name, names);
}
