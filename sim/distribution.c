#include "sim/distribution.h"

#include "sim/zipf.h"

#include <glib.h>
#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

/* SimRandom as a generator for GSL's samplers. They borrow the state, so nothing seeds it. */

static unsigned long next_word(void *random)
{
    return sim_random_bits(random) >> 32;
}

static double next_fraction(void *random)
{
    return sim_random_uniform(random);
}

static const gsl_rng_type XOSHIRO = {
    .name = "xoshiro256++",
    .max = UINT32_MAX,
    .size = sizeof(SimRandom),
    .get = next_word,
    .get_double = next_fraction,
};

/* Checks. */

static const char *check_sizes(const double *arguments, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(arguments[i]))
            return "an argument is not a finite number";
        if (arguments[i] < 0)
            return "an argument is negative";
        if (arguments[i] > SIM_MAX_ARGUMENT)
            return "an argument is over " G_STRINGIFY(SIM_MAX_ARGUMENT);
    }
    return NULL;
}

/* The first thing wrong: an argument's size, or else `reason` if the family's own rule fails. */
static const char *require(const double *arguments, size_t count, bool rule, const char *reason)
{
    const char *wrong_size = check_sizes(arguments, count);
    return wrong_size || rule ? wrong_size : reason;
}

static bool is_whole(double number, double least, double most)
{
    return number == floor(number) && number >= least && number <= most;
}

static const char *check_range(const double *arguments, size_t count)
{
    return require(arguments, count, arguments[0] <= arguments[1], "low is above high");
}

static const char *check_shape(const double *arguments, size_t count)
{
    return require(arguments, count, arguments[0] >= 0.01, "the shape must be at least 0.01");
}

static const char *check_lognormal(const double *arguments, size_t count)
{
    return require(arguments, count, arguments[1] <= 1e6 * arguments[0],
                   "the deviation must be at most a million times the mean");
}

static const char *check_pareto(const double *arguments, size_t count)
{
    return require(arguments, count, arguments[0] > 1,
                   "the shape must be above 1, or the mean is infinite");
}

static const char *check_zipf(const double *arguments, size_t count)
{
    return require(arguments, count, is_whole(arguments[0], 1, SIM_ZIPF_MAX_RANKS),
                   "n must be a whole number from 1 to " G_STRINGIFY(SIM_ZIPF_MAX_RANKS));
}

static const char *check_discrete(const double *arguments, size_t count)
{
    if (is_whole(arguments[0], 0, 0x1p53) && is_whole(arguments[1], 0, 0x1p53))
        return check_range(arguments, count);
    return "low and high must be whole numbers from 0 to 2^53";
}

static const char *check_bernoulli(const double *arguments, size_t count)
{
    return require(arguments, count, arguments[0] <= 1, "p must be from 0 to 1");
}

/* Draws. */

static double draw_constant(SimRandom *random G_GNUC_UNUSED, const double *arguments,
                            size_t count G_GNUC_UNUSED)
{
    return arguments[0];
}

static double draw_uniform(SimRandom *random, const double *arguments, size_t count G_GNUC_UNUSED)
{
    double low = arguments[0], high = arguments[1];
    return low + (high - low) * sim_random_uniform(random);
}

static double draw_exponential(SimRandom *random, const double *arguments,
                               size_t count G_GNUC_UNUSED)
{
    return arguments[0] * sim_random_exponential(random);
}

static double draw_gamma(SimRandom *random, const double *arguments, size_t count G_GNUC_UNUSED)
{
    double shape = arguments[0], mean = arguments[1];
    return gsl_ran_gamma(&(gsl_rng){&XOSHIRO, random}, shape, mean / shape);
}

static double draw_lognormal(SimRandom *random, const double *arguments, size_t count G_GNUC_UNUSED)
{
    double mean = arguments[0], deviation = arguments[1];
    if (deviation == 0)
        return mean;
    double variation = deviation / mean, log_variance = log1p(variation * variation);
    double normal = gsl_ran_gaussian_ziggurat(&(gsl_rng){&XOSHIRO, random}, sqrt(log_variance));
    return mean * exp(normal - log_variance / 2);
}

static double draw_weibull(SimRandom *random, const double *arguments, size_t count G_GNUC_UNUSED)
{
    double shape = arguments[0], mean = arguments[1];
    return gsl_ran_weibull(&(gsl_rng){&XOSHIRO, random}, mean / tgamma(1 + 1 / shape), shape);
}

static double draw_pareto(SimRandom *random, const double *arguments, size_t count G_GNUC_UNUSED)
{
    double shape = arguments[0], mean = arguments[1];
    return gsl_ran_pareto(&(gsl_rng){&XOSHIRO, random}, shape, mean * (shape - 1) / shape);
}

static double draw_zipf(SimRandom *random, const double *arguments, size_t count G_GNUC_UNUSED)
{
    return sim_zipf_draw(random, arguments[0], arguments[1]);
}

static double draw_empirical(SimRandom *random, const double *arguments, size_t count)
{
    return arguments[sim_random_below(random, count)];
}

static double draw_discrete(SimRandom *random, const double *arguments, size_t count G_GNUC_UNUSED)
{
    double low = arguments[0], high = arguments[1];
    return low + (double)sim_random_below(random, (uint64_t)(high - low) + 1);
}

static double draw_bernoulli(SimRandom *random, const double *arguments, size_t count G_GNUC_UNUSED)
{
    return sim_random_uniform(random) < arguments[0];
}

/* Means. */

static double first_argument(const double *arguments, size_t count G_GNUC_UNUSED)
{
    return arguments[0];
}

static double last_argument(const double *arguments, size_t count)
{
    return arguments[count - 1];
}

static double average(const double *arguments, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += arguments[i];
    return sum / (double)count;
}

static double mean_of_zipf(const double *arguments, size_t count G_GNUC_UNUSED)
{
    return sim_zipf_mean(arguments[0], arguments[1]);
}

static const SimFamily *const FAMILIES[] = {
    &(const SimFamily){"constant", "constant(value)", 1, 1, 0, false, check_sizes, draw_constant,
                       first_argument},
    &(const SimFamily){"uniform", "uniform(low, high)", 2, 2, 0, false, check_range, draw_uniform,
                       average},
    &(const SimFamily){"exponential", "exponential(mean)", 1, 1, 0, false, check_sizes,
                       draw_exponential, first_argument},
    &(const SimFamily){"gamma", "gamma(shape, mean)", 2, 2, 1, false, check_shape, draw_gamma,
                       last_argument},
    &(const SimFamily){"lognormal", "lognormal(mean, deviation)", 2, 2, 0, false, check_lognormal,
                       draw_lognormal, first_argument},
    &(const SimFamily){"weibull", "weibull(shape, mean)", 2, 2, 1, false, check_shape, draw_weibull,
                       last_argument},
    &(const SimFamily){"pareto", "pareto(shape, mean)", 2, 2, 1, false, check_pareto, draw_pareto,
                       last_argument},
    &(const SimFamily){"zipf", "zipf(n, exponent)", 2, 2, 2, true, check_zipf, draw_zipf,
                       mean_of_zipf},
    &(const SimFamily){"empirical", "empirical(value, ...)", 1, SIZE_MAX, 0, false, check_sizes,
                       draw_empirical, average},
    &(const SimFamily){"discrete", "discrete(low, high)", 2, 2, 2, true, check_discrete,
                       draw_discrete, average},
    &(const SimFamily){"bernoulli", "bernoulli(p)", 1, 1, 1, true, check_bernoulli, draw_bernoulli,
                       first_argument},
    NULL,
};

const SimFamily *const *sim_families(void)
{
    return FAMILIES;
}

const SimFamily *sim_family_find(const char *name)
{
    const SimFamily *const *family = FAMILIES;
    while (*family && strcmp((*family)->name, name) != 0)
        family++;
    return *family;
}
