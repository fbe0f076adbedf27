#include "cli/import/report.h"

#include "base/quantity.h"
#include "cli/command.h"
#include "cli/json.h"
#include "measure/profile.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_VALUE = 60 };

static BaseText count_at(JsonObject *object, const char *name)
{
    return base_format_count((guint64)measure_json_number(object, name));
}

static void print_file(JsonObject *file)
{
    printf("%s: %s, %s used", measure_json_text(file, "path"), measure_json_text(file, "format"),
           count_at(file, "used").text);
    JsonObject *skipped = json_object_get_object_member(file, "skipped");
    g_autoptr(GList) reasons = json_object_get_members(skipped);
    for (const GList *reason = reasons; reason; reason = reason->next) {
        g_autofree char *words = g_strdelimit(g_strdup(reason->data), "_", ' ');
        printf("%s%s %s", reason == reasons ? "; skipped " : ", ",
               count_at(skipped, reason->data).text, words);
    }
    putchar('\n');
}

static void print_requests(JsonObject *observed, const char *name, const char *title)
{
    static const char *const times[] = {"mean", "least", "p50", "p95", "p99"};
    if (!json_object_has_member(observed, name))
        return;
    JsonObject *tally = json_object_get_object_member(observed, name);
    printf("%-15s%11s%8s", title, count_at(tally, "count").text, count_at(tally, "failed").text);
    if (json_object_get_boolean_member(tally, "inferred")) {
        puts("  counted from their shard requests");
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        double time_s = measure_json_number(tally, times[i]);
        printf("%10s", isnan(time_s) ? "-" : base_format_time(time_s).text);
    }
    double concurrency = measure_json_number(tally, "concurrency");
    printf("%10s\n", isnan(concurrency) ? "-" : base_format_number(concurrency).text);
}

static void print_arrivals(JsonObject *observed)
{
    if (json_object_has_member(observed, "shards"))
        printf("%-15s%s\n", "Shards seen", count_at(observed, "shards").text);
    if (!json_object_has_member(observed, "arrivals"))
        return;
    printf("%-15s%s for %s from %s", "Arrivals",
           base_format_rate(measure_json_number(observed, "arrivals.rate")).text,
           base_format_time(measure_json_number(observed, "arrivals.span")).text,
           measure_json_text(observed, "arrivals.first"));
    double peak_per_s = measure_json_number(observed, "arrivals.peak_rate");
    if (!isnan(peak_per_s))
        printf("; %s in the busiest minute", base_format_rate(peak_per_s).text);
    putchar('\n');
}

static void print_hardware(JsonObject *observed)
{
    if (json_object_has_member(observed, "disk")) {
        double latency_s = measure_json_number(observed, "disk.read_latency");
        printf("%-15s", "Disk");
        if (!isnan(latency_s))
            printf("%s a read, with %s in flight; ", base_format_time(latency_s).text,
                   base_format_number(measure_json_number(observed, "disk.in_flight")).text);
        printf("at most %s and %s/s\n",
               base_format_rate(measure_json_number(observed, "disk.reads_per_second")).text,
               base_format_size(measure_json_number(observed, "disk.bytes_per_second")).text);
    }
    if (json_object_has_member(observed, "network"))
        printf("%-15s%s Gbit/s received\n", "Network",
               base_format_number(measure_json_number(observed, "network.bits_per_second") / 1e9)
                   .text);
}

static void print_keys(JsonObject *keys)
{
    g_autoptr(GList) names = json_object_get_members(keys);
    puts(names ? "\nKeys for a scenario" : "\nThis gives no keys for a scenario.");
    for (const GList *name = names; name; name = name->next) {
        const char *value = json_object_get_string_member(keys, name->data);
        printf("  %s: %.*s%s\n", (const char *)name->data, LONGEST_VALUE, value,
               strlen(value) > LONGEST_VALUE ? "..." : "");
    }
}

static void print_text(JsonObject *profile, JsonObject *observed)
{
    JsonArray *files = json_object_get_array_member(observed, "files");
    for (unsigned i = 0; i < json_array_get_length(files); i++)
        print_file(json_array_get_object_element(files, i));
    putchar('\n');
    if (json_object_has_member(observed, "queries"))
        printf("%-15s%11s%8s%10s%10s%10s%10s%10s%10s\n", "As logged", "succeeded", "failed", "mean",
               "least", "p50", "p95", "p99", "at once");
    print_requests(observed, "queries", "Queries");
    print_requests(observed, "shard_requests", "Shard requests");
    print_requests(observed, "fetches", "Fetches");
    print_arrivals(observed);
    print_hardware(observed);
    print_keys(json_object_get_object_member(profile, "keys"));
}

static void copy_member(JsonObject *object G_GNUC_UNUSED, const char *name, JsonNode *node,
                        void *json)
{
    json_builder_add_value(json_builder_set_member_name(json, name), json_node_copy(node));
}

void cli_import_report(JsonObject *profile, bool as_json)
{
    JsonObject *observed = json_object_get_object_member(profile, "observed");
    if (as_json) {
        g_autoptr(JsonBuilder) json = cli_json_new();
        json_object_foreach_member(observed, copy_member, json);
        copy_member(profile, "keys", json_object_get_member(profile, "keys"), json);
        copy_member(profile, "notes", json_object_get_member(profile, "notes"), json);
        cli_json_print(json);
    } else {
        print_text(profile, observed);
    }
    fflush(stdout);
    JsonArray *notes = json_object_get_array_member(profile, "notes");
    for (unsigned i = 0; i < json_array_get_length(notes); i++)
        cli_warn("%s", json_array_get_string_element(notes, i));
}
