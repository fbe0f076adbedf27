#include "cli/report/traffic.h"

#include "cli/report/scenario.h"
#include "models/parts/traffic/breakdown.h"

#include <stdio.h>

/* 14:00 in a day, and +0:05:00 in a file. */
static BaseText format_moment(const ModelScenario *scenario, double time)
{
    BaseText text;
    double seconds = round(time), minutes = floor(seconds / 60), hours = floor(minutes / 60);
    bool is_replay = scenario->load.replay.file != NULL;
    if (scenario->units != MODEL_SECONDS || (!is_replay && scenario->load.daily.day < 7200))
        return cli_time_format(scenario)(time);
    if (is_replay)
        g_snprintf(text.text, sizeof text.text, "+%.0f:%02.0f:%02.0f", hours, fmod(minutes, 60),
                   fmod(seconds, 60));
    else
        g_snprintf(text.text, sizeof text.text, "%02.0f:%02.0f", hours, fmod(minutes, 60));
    return text;
}

static BaseText format_start(const ModelScenario *scenario, const ModelBreakdown *breakdown,
                             uint32_t period)
{
    return format_moment(scenario, period == breakdown->period_count ? breakdown->end
                                                                     : period * breakdown->length);
}

void cli_print_traffic(const ModelScenario *scenario, const ModelResult *result)
{
    const ModelBreakdown *breakdown = result->breakdown;
    const ModelReplay *replay = &scenario->load.replay;
    if (scenario->load.bursts.factor > 0)
        printf("            %s times as high in bursts, which last %s and come every %s\n",
               cli_input(scenario, "load.bursts.factor"), cli_input(scenario, "load.bursts.lasts"),
               cli_input(scenario, "load.bursts.every"));
    if (replay->file)
        printf("            %s timestamps over %s, replayed at %s times their speed\n",
               base_format_count(replay->times.count).text,
               cli_time_format(scenario)(replay->times.each[replay->times.count - 1]).text,
               base_format_number(model_replay_speed(scenario)).text);
    if (!breakdown || scenario->load.daily.curve.count == 0)
        return;
    printf("            %s times that at the peak; %.0f day%s",
           base_format_number(scenario->load.daily.curve.each[breakdown->peak]).text,
           breakdown->cycles, breakdown->cycles == 1 ? "" : "s");
    if (breakdown->scale < 1)
        printf(", shortened to %s",
               cli_time_format(scenario)(breakdown->scale * scenario->load.daily.day).text);
    putchar('\n');
}

bool cli_print_overloaded_periods(const ModelScenario *scenario, const ModelResult *result)
{
    const ModelBreakdown *breakdown = result->breakdown;
    uint32_t count = breakdown ? breakdown->period_count : 0, overloaded = 0, first = 0, last = 0;
    int cleared = -1;
    for (uint32_t step = 0; step < count; step++) {
        uint32_t period = (breakdown->first + step) % count;
        if (breakdown->periods[period].state == MODEL_FALLS_BEHIND) {
            first = overloaded++ ? first : period;
            last = period;
            cleared = -1;
        } else if (cleared < 0 && breakdown->periods[period].state != MODEL_CATCHES_UP) {
            cleared = (int)period;
        }
    }
    if (overloaded == 0 || count == 1)
        return false;
    bool is_one_stretch = (last + count - first) % count + 1 == overloaded;
    printf("overloaded %s %s %s %s; ", is_one_stretch ? "from" : "at times between",
           format_start(scenario, breakdown, first).text, is_one_stretch ? "to" : "and",
           format_start(scenario, breakdown, last + 1).text);
    if (cleared >= 0)
        printf("the backlog clears by %s\n",
               format_start(scenario, breakdown, (uint32_t)cleared + 1).text);
    else
        printf("the backlog %s\n",
               scenario->load.replay.file ? "outlasts the file" : "does not clear within the day");
    return true;
}

static void print_cell(double value, CliFormatter format)
{
    printf(" %9s", isnan(value) ? "-" : format(value).text);
}

static const struct {
    const char *name, *key;
    size_t offset;
} endings[] = {
    {"partial", "policy.partial_after", offsetof(ModelSlice, partial)},
    {"refused", "cluster.queue", offsetof(ModelSlice, refused)},
    {"timed out", "policy.timeout", offsetof(ModelSlice, timed_out)},
};

static void print_heading(const ModelScenario *scenario, const char *name, int width)
{
    printf("\n%-*s %9s %9s %9s %9s %9s", width, name, "arrivals", "answers", "mean", "p95", "p99");
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (cli_input(scenario, endings[i].key))
            printf(" %9s", endings[i].name);
    }
    putchar('\n');
}

static int columns_of(const char *text)
{
    int columns = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        columns += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return columns;
}

static void print_slice(const ModelScenario *scenario, const char *name, int width,
                        const ModelSlice *slice)
{
    printf("%s%*s", name, MAX(width - columns_of(name), 0), "");
    print_cell(slice->rate, cli_rate_format(scenario));
    print_cell(slice->throughput.value, cli_rate_format(scenario));
    print_cell(slice->mean.value, cli_time_format(scenario));
    print_cell(slice->p95.value, cli_time_format(scenario));
    print_cell(slice->p99.value, cli_time_format(scenario));
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (cli_input(scenario, endings[i].key))
            print_cell(G_STRUCT_MEMBER(SimEstimate, slice, endings[i].offset).value,
                       base_format_share);
    }
}

static void print_peak(const ModelScenario *scenario, const ModelBreakdown *breakdown)
{
    const ModelSlice *peak = &breakdown->periods[breakdown->peak];
    CliFormatter time = cli_time_format(scenario);
    printf("Peak        %s to %s, at %s", format_start(scenario, breakdown, breakdown->peak).text,
           format_start(scenario, breakdown, breakdown->peak + 1).text,
           cli_rate_format(scenario)(peak->rate).text);
    if (!isnan(peak->p99.value))
        printf(": p99 %s %s", time(peak->p99.value).text,
               cli_format_interval(peak->p99, time).text);
    putchar('\n');
}

enum { NAME_WIDTH = 11 };

static void print_periods(const ModelScenario *scenario, const ModelResult *result)
{
    const ModelBreakdown *breakdown = result->breakdown;
    printf("            (on average over the whole %s, and more at its peak)\n",
           scenario->load.replay.file ? "file" : "day");
    print_heading(scenario, "From", NAME_WIDTH);
    for (uint32_t i = 0; i < breakdown->period_count; i++) {
        const ModelSlice *slice = &breakdown->periods[i];
        print_slice(scenario, format_start(scenario, breakdown, i).text, NAME_WIDTH, slice);
        if (slice->state != MODEL_KEEPS_UP)
            printf("  %s", model_period_state_name(slice->state));
        if (i == breakdown->peak)
            printf("%s peak", slice->state == MODEL_KEEPS_UP ? " " : ",");
        putchar('\n');
    }
    print_slice(scenario, "all", NAME_WIDTH, &breakdown->whole);
    putchar('\n');
    print_peak(scenario, breakdown);
    if (result->verdict != SIM_VERDICT_OVERLOADED)
        return;
    double most = 0;
    for (uint32_t i = 0; i < breakdown->period_count; i++)
        most = fmax(most, breakdown->periods[i].backlog);
    double step = pow(10, fmax(floor(log10(most)) - 1, 0)); /* for two digits */
    printf("Backlog     up to about %s queries%s\n",
           base_format_count((guint64)(round(most / step) * step)).text,
           breakdown->scale < 1 ? "; run.day: full gives their waits" : "");
}

static void print_classes(const ModelScenario *scenario, const ModelBreakdown *breakdown)
{
    const ModelClass *classes = scenario->load.classes.each;
    int width = NAME_WIDTH;
    for (uint32_t i = 0; i < breakdown->class_count; i++)
        width = MAX(width, columns_of(classes[i].name));
    print_heading(scenario, "Class", width);
    for (uint32_t i = 0; i < breakdown->class_count; i++) {
        print_slice(scenario, classes[i].name, width, &breakdown->classes[i]);
        putchar('\n');
    }
}

void cli_print_breakdown(const ModelScenario *scenario, const ModelResult *result)
{
    if (result->breakdown && result->breakdown->period_count > 1)
        print_periods(scenario, result);
    if (result->breakdown && result->breakdown->class_count > 0)
        print_classes(scenario, result->breakdown);
}
