/* What a scenario says of its queries' times and classes. docs/traffic.md has the keys. */
#pragma once

#include "models/scenario/delay.h"

enum {
    MODEL_MAX_HOURS = 168, /* those of a week, as in varying.tcpn */
    MODEL_MAX_CLASSES = 32,
};

typedef struct {
    double factor; /* 0 without bursts */
    double lasts, every;
} ModelBursts;

typedef struct {
    double *each;
    size_t count;
} ModelNumbers;

typedef struct {
    ModelNumbers curve; /* with a mean of 1; empty without a daily curve */
    double peak, day;
} ModelDaily;

typedef enum { MODEL_SHORT_DAY, MODEL_FULL_DAY } ModelDayLength;

typedef struct {
    const char *file;
    double speed, spread; /* as given; see model_replay_speed */
    ModelNumbers times;   /* as in the file, but rising from 0; empty without a replay */
} ModelReplay;

typedef struct {
    const char *name; /* a user's text, without control characters */
    double share;
    ModelDelay service;  /* in place of work.service, if it has a family */
    const char *queries; /* in place of work.queries, or NULL */
} ModelClass;

typedef struct {
    ModelClass *each;
    size_t count;
} ModelClasses;

typedef struct ModelScenario ModelScenario;

/* The variance of the arrivals in a long time, over their mean: 1 without bursts. */
double model_dispersion(const ModelScenario *scenario);

/* The rate in the day's peak hour over the mean rate: 1 without a daily curve. */
double model_peak_level(const ModelScenario *scenario);

/* In the file's own time, from its first timestamp until that comes again. */
double model_replay_cycle(const ModelReplay *replay);
/* How much faster than that it is played, so that its mean rate is load.rate. */
double model_replay_speed(const ModelScenario *scenario);
