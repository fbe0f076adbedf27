/* What a format's reader is given, and what it gives back. To add a format, write its file and
 * list it in import.c. */
#pragma once

#include "engine/read/bytes/source.h"
#include "measure/import/import.h"
#include "measure/import/times.h"

/* What became of a line, or of a record that is no line. */
typedef enum {
    MEASURE_USED,
    MEASURE_FOREIGN, /* not of this format */
    MEASURE_NO_SEARCH,
    MEASURE_OTHER_PHASE,
    MEASURE_REPEATED,
    MEASURE_UNWANTED,
    MEASURE_MALFORMED,
    MEASURE_TOO_LONG,
    MEASURE_CUT_SHORT,
    MEASURE_DAMAGED,
    MEASURE_FAILED_RUN,
    MEASURE_NO_READS,
    MEASURE_FATES
} MeasureFate;

typedef enum {
    MEASURE_QUERY,
    MEASURE_SHARD_REQUEST,
    MEASURE_SHARD_FETCH,
    MEASURE_REQUEST_KINDS
} MeasureRequestKind;

typedef struct {
    MeasureRequestKind kind;
    bool failed;
    MeasureTime time;
    bool is_timed_at_end;
    double duration_s;      /* NAN if the log has none */
    bool has_bare_number;   /* that may be the duration, in a unit that the log does not give */
    unsigned shards;        /* that its query went to; 0 if the log does not say */
    bool is_at_first_shard; /* so it can stand for its query */
    char *shard;            /* the name of a Solr shard, or NULL */
    char *subject;          /* what `only` is matched against, or NULL */
    char *text;             /* the query's words, or NULL; needed only for `texts` */
} MeasureRequest;

/* A query of which nothing is known. */
MeasureRequest measure_request_blank(void);
void measure_request_clear(MeasureRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MeasureRequest, measure_request_clear)

typedef struct {
    const char *text; /* UTF-8, trimmed */
    JsonObject *json; /* if the line is one, or NULL */
    const MeasureImportOptions *options;
} MeasureLine;

typedef struct MeasureFormat MeasureFormat;

/* A file that is being read, or has been. */
typedef struct {
    MeasureImport *import;
    const MeasureImportOptions *options;
    char *path;
    EngineSource *source;
    const MeasureFormat *format; /* NULL until it is known */
    guint64 line;                /* the one being read, or 0 if the format has no lines */
    guint64 counts[MEASURE_FATES], first_lines[MEASURE_FATES];
    bool has_durations;    /* its latest request had one */
    guint64 doubtful_line; /* the last, if it was used though it may have lost its end; or 0 */
    guint64 digest;        /* of its requests, in any order */
    /* A run is 8 timed requests in a row. Of the runs' digests that start with each byte, the
     * highest is kept, so files that share many runs keep some of the same. */
    guint64 timed, latest_run, runs[256];
    guint64 latest_content;
    guint8 changes; /* a bit for each of the last 8: whether it was unlike the one before */
} MeasureLog;

struct MeasureFormat {
    const char *name; /* as typed after --format */
    /* Either it reads lines, and the first that is neither foreign nor a repeat claims a file; */
    MeasureFate (*read_line)(const MeasureLine *line, MeasureRequest *request);
    /* or it knows a file by its start, and reads it all. */
    bool (*recognises)(const char *head);
    bool (*read)(MeasureLog *log, GError **error);

    bool has_threshold;   /* it holds only slow requests */
    bool is_load_test;    /* its arrivals are not users' */
    const char *includes; /* what a server's own durations cover; NULL for any other format */
};

extern const MeasureFormat measure_access_format, measure_access_json_format;
extern const MeasureFormat measure_fio_format, measure_iperf_format;
extern const MeasureFormat measure_jmeter_csv_format, measure_jmeter_xml_format;
extern const MeasureFormat measure_slowlog_format;
extern const MeasureFormat measure_solr_format, measure_solr_slow_format;

void measure_log_count(MeasureLog *log, MeasureFate fate);

/* Counts the request, and uses it unless the options or its duration rule it out. */
void measure_log_add(MeasureLog *log, const MeasureRequest *request);
