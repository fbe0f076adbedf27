#include "measure/calibrate/fit.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_multifit.h>
#include <math.h>

enum { REWEIGHTINGS = 8 };

/* An amount that the others predict to within this share says nothing of its own. */
static const double least_novelty = 0.01;
/* Of the mean time, so that a task that is fitted as nothing does not take all the weight. */
static const double least_fitted = 0.01;

typedef struct {
    const MeasureTiming *tasks;
    size_t count;
    unsigned columns[MEASURE_MOST_COSTS], width; /* the costs that are being fitted */
} Problem;

static double fitted_time(const MeasureFit *fit, const MeasureTiming *task)
{
    double time_s = 0;
    for (unsigned cost = 0; cost < MEASURE_MOST_COSTS; cost++)
        time_s += fit->costs[cost].value * task->amounts[cost];
    return time_s;
}

/* Weighted least squares for `wanted`. Returns the weighted sum of the squared residuals. */
static double solve(const Problem *problem, const double *wanted, const double *weights,
                    gsl_vector *costs, gsl_matrix *covariance)
{
    gsl_matrix *amounts = gsl_matrix_alloc(problem->count, problem->width);
    for (size_t row = 0; row < problem->count; row++) {
        for (unsigned column = 0; column < problem->width; column++)
            gsl_matrix_set(amounts, row, column,
                           problem->tasks[row].amounts[problem->columns[column]]);
    }
    gsl_multifit_linear_workspace *space =
        gsl_multifit_linear_alloc(problem->count, problem->width);
    gsl_vector_const_view y = gsl_vector_const_view_array(wanted, problem->count);
    gsl_vector_const_view w = gsl_vector_const_view_array(weights, problem->count);
    double squares;
    gsl_multifit_wlinear(amounts, &w.vector, &y.vector, costs, covariance, &squares, space);
    gsl_multifit_linear_free(space);
    gsl_matrix_free(amounts);
    return squares;
}

static MeasureStanding standing_of(const Problem *problem, unsigned cost)
{
    g_autofree double *amounts = g_new(double, problem->count),
                      *ones = g_new(double, problem->count);
    double squares = 0;
    for (size_t row = 0; row < problem->count; row++) {
        amounts[row] = problem->tasks[row].amounts[cost];
        ones[row] = 1;
        squares += amounts[row] * amounts[row];
    }
    if (squares == 0 || problem->width == 0)
        return squares == 0 ? MEASURE_UNSEEN : MEASURE_FITTED;
    gsl_vector *factors = gsl_vector_alloc(problem->width);
    gsl_matrix *covariance = gsl_matrix_alloc(problem->width, problem->width);
    double left = solve(problem, amounts, ones, factors, covariance);
    gsl_vector_free(factors);
    gsl_matrix_free(covariance);
    return sqrt(left / squares) < least_novelty ? MEASURE_TANGLED : MEASURE_FITTED;
}

/* The sandwich estimate, which does not take the weights to be the true inverse variances. */
static double variance_of(const Problem *problem, const MeasureFit *fit, const double *weights,
                          const gsl_matrix *inverse, unsigned column)
{
    double variance = 0;
    for (size_t row = 0; row < problem->count; row++) {
        const MeasureTiming *task = &problem->tasks[row];
        double pull = 0;
        for (unsigned other = 0; other < problem->width; other++)
            pull += gsl_matrix_get(inverse, column, other) * task->amounts[problem->columns[other]];
        variance += pow(pull * weights[row] * (task->time_s - fitted_time(fit, task)), 2);
    }
    return variance * (double)problem->count / (double)(problem->count - problem->width);
}

/* Each task weighs as one over its fitted time, which is what makes the sums agree. */
static void fit_columns(const Problem *problem, MeasureFit *fit)
{
    g_autofree double *times = g_new(double, problem->count),
                      *weights = g_new(double, problem->count);
    double mean_s = 0;
    for (size_t row = 0; row < problem->count; row++) {
        times[row] = problem->tasks[row].time_s;
        mean_s += times[row] / (double)problem->count;
    }
    gsl_vector *costs = gsl_vector_alloc(problem->width);
    gsl_matrix *inverse = gsl_matrix_alloc(problem->width, problem->width);
    for (unsigned turn = 0; turn < REWEIGHTINGS; turn++) {
        for (size_t row = 0; row < problem->count; row++)
            weights[row] =
                turn == 0 || mean_s == 0
                    ? 1
                    : 1 / fmax(fitted_time(fit, &problem->tasks[row]), least_fitted * mean_s);
        solve(problem, times, weights, costs, inverse);
        for (unsigned column = 0; column < problem->width; column++)
            fit->costs[problem->columns[column]].value = gsl_vector_get(costs, column);
    }
    size_t freedom = problem->count - problem->width;
    for (unsigned column = 0; column < problem->width; column++) {
        SimEstimate *cost = &fit->costs[problem->columns[column]];
        double reach = freedom == 0 ? NAN
                                    : gsl_cdf_tdist_Pinv(0.975, (double)freedom) *
                                          sqrt(variance_of(problem, fit, weights, inverse, column));
        *cost = (SimEstimate){cost->value, freedom ? fmax(cost->value - reach, 0) : NAN,
                              cost->value + reach};
    }
    gsl_vector_free(costs);
    gsl_matrix_free(inverse);
}

static bool drop_a_negative_cost(Problem *problem, MeasureFit *fit)
{
    for (unsigned column = 0; column < problem->width; column++) {
        unsigned cost = problem->columns[column];
        if (fit->costs[cost].value >= 0)
            continue;
        fit->costs[cost] = (SimEstimate){0, NAN, NAN};
        fit->standings[cost] = MEASURE_NEGATIVE;
        problem->columns[column] = problem->columns[--problem->width];
        return true;
    }
    return false;
}

static void judge(const Problem *problem, MeasureFit *fit)
{
    double mean_s = 0, total = 0, residual = 0, fitted = 0;
    for (size_t row = 0; row < problem->count; row++)
        mean_s += problem->tasks[row].time_s / (double)problem->count;
    for (size_t row = 0; row < problem->count; row++) {
        double time_s = problem->tasks[row].time_s,
               fitted_s = fitted_time(fit, &problem->tasks[row]);
        total += pow(time_s - mean_s, 2);
        residual += pow(time_s - fitted_s, 2);
        fitted += fitted_s * fitted_s;
    }
    fit->explained = total > 0 ? 1 - residual / total : NAN;
    fit->spread = fitted > 0 ? sqrt(residual / fitted) : 0;
}

MeasureFit measure_fit(const GArray *tasks)
{
    MeasureFit fit = {.tasks = tasks->len};
    Problem problem = {(const void *)tasks->data, .count = tasks->len};
    for (unsigned cost = 0; cost < MEASURE_MOST_COSTS; cost++) {
        fit.costs[cost] = (SimEstimate){0, NAN, NAN};
        fit.standings[cost] = standing_of(&problem, cost);
        if (fit.standings[cost] == MEASURE_FITTED)
            problem.columns[problem.width++] = cost;
    }
    for (bool is_open = true; is_open && problem.width > 0;) {
        fit_columns(&problem, &fit);
        is_open = drop_a_negative_cost(&problem, &fit);
    }
    judge(&problem, &fit);
    return fit;
}
