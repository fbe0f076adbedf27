/* Gives disk.tcpn its extern function, and simulates it at three rates.
 *
 *     cc disk.c -o disk $(pkg-config --cflags --libs wpse) -lm
 *     ./disk disk.tcpn
 *
 * The root of the distance between two random points of a unit line averages 8/15, so the mean
 * service is 1 ms + 8/15 x 12 ms, and half a turn: 11.57 ms. */
#include <math.h>
#include <stdio.h>
#include <wpse.h>

/* The arm speeds up for half of its way, so its time grows as the root of the distance. */
static const char *seek_time(void *state, const wpse_value *arguments, wpse_value *result)
{
    (void)state;
    int64_t tracks = arguments[0].whole;
    if (tracks > 50000)
        return "the disk has only 50,000 tracks";
    result->real = tracks == 0 ? 0 : 0.001 + 0.012 * sqrt((double)tracks / 50000);
    return NULL;
}

static wpse_status report(wpse_model *model, const char *rate)
{
    wpse_model_set(model, "rate", rate);
    wpse_result *result = wpse_simulate(model);
    wpse_status status = wpse_result_status(result);
    if (status == WPSE_ANSWERED) {
        wpse_estimate service = wpse_result_figure(result, "monitors.service.mean");
        wpse_estimate response = wpse_result_figure(result, "monitors.response.mean");
        printf("%s/s: service %.1f ms, response %.1f ms (%.1f to %.1f)\n", rate,
               1e3 * service.value, 1e3 * response.value, 1e3 * response.low, 1e3 * response.high);
    } else {
        fprintf(stderr, "%s\n", wpse_result_message(result));
    }
    wpse_result_free(result);
    return status;
}

int main(int argc, char **argv)
{
    static const char *const rates[] = {"20", "50", "70"};
    wpse_model *model = wpse_model_new(argc > 1 ? argv[1] : "disk.tcpn");
    wpse_model_add_extern(model, "seek_time", "int -> real", WPSE_PURE, seek_time);
    wpse_status status = WPSE_ANSWERED;
    for (size_t i = 0; i < sizeof rates / sizeof *rates && status == WPSE_ANSWERED; i++)
        status = report(model, rates[i]);
    wpse_model_free(model);
    return (int)status;
}
