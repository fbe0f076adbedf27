#include "measure/calibrate/calibration.h"

#include <string.h>

bool measure_cost_is_share(const MeasureCost *cost)
{
    return g_str_has_suffix(cost->key, ".spread") || strcmp(cost->key, "machine.cold") == 0 ||
           strcmp(cost->key, "costs.crowding") == 0;
}

void measure_add_cost(MeasureCalibration *calibration, const char *key, const char *protocol,
                      SimEstimate estimate)
{
    g_array_append_vals(calibration->costs, &(MeasureCost){key, protocol, estimate}, 1);
}

void measure_add_quality(MeasureCalibration *calibration, const char *subject, MeasureFit fit)
{
    g_array_append_vals(calibration->qualities, &(MeasureQuality){g_strdup(subject), fit}, 1);
}

void measure_add_doubt(MeasureCalibration *calibration, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (unsigned i = 0; i < calibration->doubts->len; i++) {
        const MeasureDoubt *doubt = &g_array_index(calibration->doubts, MeasureDoubt, i);
        if (strcmp(doubt->key, key) == 0 && strcmp(doubt->reason, reason) == 0)
            return;
    }
    g_array_append_vals(calibration->doubts, &(MeasureDoubt){key, g_steal_pointer(&reason)}, 1);
}

static void clear_quality(void *quality)
{
    g_free(((MeasureQuality *)quality)->subject);
}

static void clear_doubt(void *doubt)
{
    g_free(((MeasureDoubt *)doubt)->reason);
}

MeasureCalibration *measure_calibration_new(void)
{
    MeasureCalibration *calibration = g_new(MeasureCalibration, 1);
    *calibration = (MeasureCalibration){
        .costs = g_array_new(false, false, sizeof(MeasureCost)),
        .qualities = g_array_new(false, false, sizeof(MeasureQuality)),
        .doubts = g_array_new(false, false, sizeof(MeasureDoubt)),
        .service_s = g_array_new(false, false, sizeof(double)),
        .configurations = g_ptr_array_new_with_free_func(g_free),
    };
    g_array_set_clear_func(calibration->qualities, clear_quality);
    g_array_set_clear_func(calibration->doubts, clear_doubt);
    return calibration;
}

void measure_calibration_free(MeasureCalibration *calibration)
{
    g_array_unref(calibration->costs);
    g_array_unref(calibration->qualities);
    g_array_unref(calibration->doubts);
    g_array_unref(calibration->service_s);
    g_ptr_array_unref(calibration->configurations);
    g_free(calibration);
}

static void set_keys(MeasureProfile *profile, const MeasureCalibration *calibration)
{
    for (unsigned i = 0; i < calibration->costs->len; i++) {
        const MeasureCost *cost = &g_array_index(calibration->costs, MeasureCost, i);
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        measure_profile_narrow(profile, cost->protocol);
        if (measure_cost_is_share(cost))
            measure_profile_set(
                profile, cost->key, "%s%%",
                g_ascii_formatd(digits, sizeof digits, "%.1f", 100 * cost->estimate.value));
        else
            measure_profile_set_time(profile, cost->key, cost->estimate.value);
    }
    measure_profile_narrow(profile, NULL);
    if (calibration->service_s->len == 0)
        return;
    measure_profile_set_times(profile, "work.service", (const void *)calibration->service_s->data,
                              calibration->service_s->len);
    measure_profile_set(profile, "work.service_partitions", "1");
    measure_profile_set(profile, "work.service_draw", "query");
    measure_profile_narrow(profile, "merge");
    measure_profile_set(profile, "cluster.fetch_size", "%" G_GUINT64_FORMAT,
                        calibration->fetch_size);
    measure_profile_narrow(profile, NULL);
}

static void add_evidence(JsonBuilder *json, const MeasureCalibration *calibration)
{
    measure_json_add_number(json, "generator", calibration->generator_s);
    json_builder_begin_array(json_builder_set_member_name(json, "configurations"));
    for (unsigned i = 0; i < calibration->configurations->len; i++)
        json_builder_add_string_value(json, calibration->configurations->pdata[i]);
    json_builder_end_array(json);
    measure_json_begin(json, "fits");
    for (unsigned i = 0; i < calibration->qualities->len; i++) {
        const MeasureQuality *quality = &g_array_index(calibration->qualities, MeasureQuality, i);
        measure_json_begin(json, quality->subject);
        measure_json_add_number(json, "count", (double)quality->fit.tasks);
        measure_json_add_number(json, "explained", quality->fit.explained);
        measure_json_add_number(json, "spread", quality->fit.spread);
        json_builder_end_object(json);
    }
    json_builder_end_object(json);
}

MeasureProfile *measure_calibration_profile(const MeasureCalibration *calibration)
{
    MeasureProfile *profile = measure_profile_new("calibrate");
    set_keys(profile, calibration);
    for (unsigned i = 0; i < calibration->doubts->len; i++) {
        const MeasureDoubt *doubt = &g_array_index(calibration->doubts, MeasureDoubt, i);
        measure_profile_note(profile, NULL, "%s %s", doubt->key, doubt->reason);
    }
    add_evidence(measure_profile_observed(profile), calibration);
    return profile;
}
