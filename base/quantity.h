/* Numbers with units, as people type them and as they like to read them.
 *
 *   number  3   0.25   1e6
 *   time    ns us µs ms s min h d
 *   rate    qps, or a count per unit of time: 200/s, 7200/min
 *   size    B kB MB GB TB PB (powers of 1000), KiB MiB GiB TiB PiB (powers of 1024)
 *   bandwidth  a size per unit of time, 125 MB/s; or in bits: 100 Mbit/s, 10 Gbps
 *   share   5%
 *
 * The space before a unit is optional. A leading zero is not octal, and the locale plays no part.
 * An error quotes the text and says what would work; the caller adds where the text was. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    BASE_NUMBER = 1 << 0,    /* no unit */
    BASE_TIME = 1 << 1,      /* held in seconds */
    BASE_RATE = 1 << 2,      /* held per second */
    BASE_SIZE = 1 << 3,      /* held in bytes */
    BASE_SHARE = 1 << 4,     /* 5% is held as 0.05 */
    BASE_BANDWIDTH = 1 << 5, /* held in bytes per second */
} BaseDimension;

/* Added to the accepted dimensions, lets the value be negative. */
enum { BASE_SIGNED = 1 << 15 };

typedef struct {
    double value; /* finite */
    BaseDimension dimension;
} BaseQuantity;

/* `accepted` is a set of dimensions, such as BASE_TIME | BASE_NUMBER. */
bool base_parse_quantity(const char *text, unsigned accepted, BaseQuantity *quantity,
                         GError **error);

/* A whole number from `least` to `most`. Digits are exact over 64 bits, and 1e6 is whole too. */
bool base_parse_whole(const char *text, guint64 least, guint64 most, guint64 *whole,
                      GError **error);

/* The position of `text` among the NULL-terminated `choices`. */
bool base_parse_choice(const char *text, const char *const *choices, unsigned *choice,
                       GError **error);

/* Short text returned by value, so that printf("%s", base_format_time(t).text) frees nothing.
 * `text` lasts only to the end of the statement unless the struct is kept in a variable. */
typedef struct {
    char text[40];
} BaseText;

/* Every digit, in groups: 1,048,576. */
BaseText base_format_count(guint64 count);

/* These keep three significant digits or more, and write what is not finite as "n/a". */
BaseText base_format_number(double number);   /* 0.0123, 4.50, 12,346 */
BaseText base_format_time(double time_s);     /* 20.0 us, 1.50 s, 2.00 h */
BaseText base_format_rate(double rate_per_s); /* 1,200/s */
BaseText base_format_size(double size_bytes); /* 512 B, 1.50 GB */
BaseText base_format_share(double share);     /* 12.5% */
