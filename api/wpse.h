/* libwpse simulates timed coloured Petri nets and search clusters. The manual's library.md has the
 * keys, the options and an example.
 *
 * Texts are UTF-8, and are copied when they are passed in. No pointer may be NULL unless its
 * comment says so. The library neither prints nor exits, except that it aborts if the system
 * refuses it memory or a thread. Any number of simulations may run at once, on any threads. */
#ifndef WPSE_H
#define WPSE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Of the library that is loaded, as "1.0.0". */
const char *wpse_version(void);

/* A file to simulate, and how. Nothing is read or checked before wpse_simulate. */
typedef struct wpse_model wpse_model;

/* A net (.tcpn, .pnml or .xml) or a scenario (.yaml or .yml). */
wpse_model *wpse_model_new(const char *path);
/* Does nothing for NULL. */
void wpse_model_free(wpse_model *model);

/* Sets a net's parameter or a scenario's key, as --set does. A later call replaces the value. */
void wpse_model_set(wpse_model *model, const char *name, const char *value);

/* Sets an option of `wpse simulate`, without its dashes: "seed" or "threads", and for a net also
 * "firings", "until", "precision" or "replications". A NULL value restores the default. */
void wpse_model_set_option(wpse_model *model, const char *name, const char *value);

/* A bool is the whole number 0 or 1, and an enumeration is its position from 0. */
typedef union {
    int64_t whole;
    double real;
} wpse_value;

/* Sets `result`, unless that is a unit, and returns NULL. Or else returns why it cannot, which
 * fails the simulation; that text must last until wpse_simulate returns. Replications call it from
 * their own threads, several at once. `state` is the replication's, or NULL if none is made. */
typedef const char *(*wpse_function)(void *state, const wpse_value *arguments, wpse_value *result);

typedef enum {
    WPSE_PURE = 0,    /* `extern fun`: its result follows from its arguments alone */
    WPSE_STATEFUL = 1 /* `extern stateful fun`: it is called once by each action that names it */
} wpse_purity;

/* Supplies the function that a net declares as `name`, replacing any of that name. The signature
 * lists the numbers in and out, as in "int, real -> real", "unit -> int" or "int -> unit". */
void wpse_model_add_extern(wpse_model *model, const char *name, const char *signature,
                           wpse_purity purity, wpse_function function);

/* Gives each replication of a net a state for its externs, which only one thread uses at a time.
 * Both functions are called once for each, on any thread and several at once. Both may be NULL. */
void wpse_model_keep_state(wpse_model *model, void *(*new_state)(uint32_t replication, void *data),
                           void (*free_state)(void *state, void *data), void *data);

/* Has `goes_on` called now and then during a run, on the thread of wpse_simulate, with the firings,
 * queries or files that are done. False stops the run with its figures so far. It may be NULL. */
void wpse_model_watch(wpse_model *model, bool (*goes_on)(uint64_t done, void *data), void *data);

/* What a simulation came to. It owns every text that it gives, and may outlive its model. */
typedef struct wpse_result wpse_result;

/* Never NULL: a failure is a result too. The model must not be changed meanwhile. */
wpse_result *wpse_simulate(const wpse_model *model);
/* Does nothing for NULL. */
void wpse_result_free(wpse_result *result);

typedef enum {
    WPSE_ANSWERED = 0, /* "overloaded" is an answer */
    WPSE_FAILED = 1,   /* bad input or a fault in the run; there are no figures */
    WPSE_STOPPED = 3   /* at a limit, when told to, or dead short of `final`; with any figures */
} wpse_status;

wpse_status wpse_result_status(const wpse_result *result);
/* Why it failed or stopped, in one line or several; NULL for an answer. */
const char *wpse_result_message(const wpse_result *result);
/* Each in turn, from 0; NULL after the last. */
const char *wpse_result_warning(const wpse_result *result, size_t index);

/* A figure and its 95% interval. What is not known, as the interval of a count, is NAN. */
typedef struct {
    double value, low, high;
} wpse_estimate;

/* The figures are the columns of `wpse sweep`, such as "latency.p99" or "monitors.wait.mean", and
 * a later release may add some. All three numbers are NAN if there is no such figure. */
wpse_estimate wpse_result_figure(const wpse_result *result, const char *key);
/* The key of each figure in turn, from 0; NULL after the last. */
const char *wpse_result_key(const wpse_result *result, size_t index);
/* The "verdict", the "bottleneck" or the "units"; NULL if it has none. */
const char *wpse_result_text(const wpse_result *result, const char *key);

/* Lets long runs compile their nets to machine code, which changes no result. `command` is a C
 * compiler with any options, or NULL to compile no more, and `folder` keeps what it builds. If that
 * fails, `warn` is called once, on any thread, and nets are interpreted. `warn` may be NULL.
 * This holds for the whole process, so call it only while no simulation runs. */
void wpse_use_compiler(const char *command, const char *folder,
                       void (*warn)(const char *cause, void *data), void *data);

#ifdef __cplusplus
}
#endif

#endif
