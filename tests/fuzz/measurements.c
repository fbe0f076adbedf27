/* Any saved measurement is refused, or can be calibrated from, alone or beside a lighter run. */
#include "measure/calibrate/calibrate.h"
#include "measure/saved.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size_bytes)
{
    const char *path = fuzz_file("measured.json", bytes, size_bytes);
    g_autoptr(GError) error = NULL;
    MeasureResult *result = measure_result_read(path, &error);
    fuzz_check_outcome(result, error);
    if (!result)
        return 0;
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)measure_result_free);
    g_ptr_array_add(all, result);
    if (size_bytes % 2) {
        MeasureResult *lighter = measure_result_read(path, NULL);
        measure_result_set_input(lighter, "load.users", "1", MODEL_GIVEN);
        lighter->throughput.value /= 8;
        g_ptr_array_add(all, lighter);
    }
    g_autoptr(MeasureCalibration) calibration = measure_calibrate(all, NULL, &error);
    fuzz_check_outcome(calibration, error);
    if (calibration)
        measure_profile_free(measure_calibration_profile(calibration));
    return 0;
}
