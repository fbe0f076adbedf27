/* Web archives that are damaged. */
#include "engine/limits.h"
#include "tests/engine/account.h"
#include "tests/harness.h"

enum { RECORDS = 12, TRIALS = 40 };

typedef enum { LONGER, SHORTER, CUT, BAD_HEADER, GARBAGE_BEFORE, FLIPPED_BIT, HARMS } Harm;

static unsigned draw(uint64_t *seed, size_t limit)
{
    *seed = *seed * UINT64_C(6364136223846793005) + 1442695040888963407;
    return (unsigned)((*seed >> 33) % limit);
}

/* Its body is `word` and some punctuation. `error_bytes` is added to the length that it states. */
static GString *make_record(bool is_arc, unsigned word, int error_bytes, uint64_t *seed)
{
    g_autoptr(GString) body = g_string_new(NULL);
    g_string_printf(body, "%u ", word);
    for (unsigned left = 50 + draw(seed, 400); left > 0; left--)
        g_string_append_c(body, "\n .,!-+*"[draw(seed, 8)]);
    g_autofree char *block = g_strdup_printf(
        "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: %zu\r\n\r\n%s.",
        body->len + 1, body->str);
    int length = (int)strlen(block) + error_bytes;
    GString *record = g_string_new(NULL);
    if (is_arc)
        g_string_printf(record, "http://%u 1.2.3.4 20080430204825 text/plain %d\n%s\n", word,
                        length, block);
    else
        g_string_printf(record,
                        "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: http://%u\r\n"
                        "Content-Length: %d\r\n\r\n%s\r\n\r\n",
                        word, length, block);
    return record;
}

/* Appends a record as it is stored, with the `harm` done to it. HARMS does none. */
static void append_harmed(GString *file, bool is_arc, bool is_gzip, unsigned word, Harm harm,
                          uint64_t *seed)
{
    int longer_bytes = 5 + (int)draw(seed, draw(seed, 2) ? 2000 : 1000 * 1000 * 1000);
    int error_bytes = harm == SHORTER ? -1 - (int)draw(seed, 50) : 0;
    g_autoptr(GString) record =
        make_record(is_arc, word, harm == LONGER ? longer_bytes : error_bytes, seed);
    if (harm == BAD_HEADER)
        record->str[is_arc ? 20 : draw(seed, 8)] = '#';
    for (unsigned left = harm == GARBAGE_BEFORE ? 1 + draw(seed, 300) : 0; left > 0; left--)
        g_string_append_c(file, (char)(0x80 + draw(seed, 0x80)));
    size_t start = file->len;
    if (is_gzip)
        append_deflated(file, span_of(record), AS_GZIP, (int)draw(seed, 3));
    else
        g_string_append_len(file, record->str, (gssize)record->len);
    size_t size = file->len - start;
    /* In plain ARC, a part of a URL and then another can pass for one URL. */
    size_t kept_bytes = is_arc && !is_gzip ? strlen("http://10 1") : 1;
    if (harm == CUT)
        g_string_truncate(file, start + kept_bytes + draw(seed, size - kept_bytes - 5));
    /* A member's header and its last bits are not all checked, and do not all matter. */
    if (harm == FLIPPED_BIT)
        file->str[start + (draw(seed, 4) ? 11 + draw(seed, size - 22) : draw(seed, 3))] ^= 4;
}

static void check_random_damage(const char *name, uint64_t seed)
{
    bool is_arc = strstr(name, ".arc"), is_gzip = strstr(name, ".gz");
    g_autoptr(GString) file = g_string_new(NULL);
    g_autoptr(GString) wanted = g_string_new(NULL);
    Harm harm = HARMS;
    for (unsigned word = 0; word < RECORDS; word++) {
        /* Two harmed neighbours can be one stretch of damage. */
        harm = harm == HARMS && draw(&seed, 3) == 0 ? draw(&seed, HARMS - !is_gzip) : HARMS;
        if (harm != HARMS)
            g_string_append_printf(wanted, "damaged at %zu;", file->len);
        if (harm == HARMS || harm == GARBAGE_BEFORE)
            g_string_append_printf(wanted, "http://%u: %u;", word, word);
        append_harmed(file, is_arc, is_gzip, word, harm, &seed);
    }
    check_bytes(name, file, wanted->str);
}

TEST(random_damage_loses_only_the_records_that_it_touches)
{
    static const char *const names[] = {"read/a.warc", "read/a.warc.gz", "read/a.arc",
                                        "read/a.arc.gz"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        for (uint64_t trial = 0; trial < TRIALS; trial++)
            check_random_damage(names[i], trial << 32 | i);
    }
}

static void append_word(GString *file, const char *word)
{
    append_warc(file, "conversion", "u", "", engine_span_of(word));
}

TEST(a_length_that_swallows_whole_records_is_found_out)
{
    g_autoptr(GString) file = g_string_new(NULL);
    append_word(file, "a");
    size_t record_bytes = file->len;
    g_autofree char *length = g_strdup_printf("Length: %zu", 1 + 2 * record_bytes);
    g_string_replace(file, "Length: 1", length, 1);
    append_word(file, "b");
    append_word(file, "c");
    append_word(file, "d");
    check_bytes("read/swallowing", file, "damaged at 0;u: b;u: c;u: d;");
}

TEST(a_length_that_stops_at_a_blank_line_is_found_out)
{
    g_autoptr(GString) file = g_string_new(NULL);
    append_word(file, "a\n\nbcd");
    g_string_replace(file, "Length: 6", "Length: 1", 1);
    append_word(file, "e");
    check_bytes("read/short", file, "damaged at 0;u: e;");

    g_autoptr(GString) text = g_string_new(NULL);
    append_word(text, "a");
    append_deflated(g_string_truncate(file, 0), span_of(text), AS_GZIP, 1);
    g_autofree char *wanted = g_strdup_printf("u: a;damaged at %zu;", file->len);
    append_deflated(file, span_of(g_string_append(text, "more")), AS_GZIP, 1);
    check_bytes("read/short", file, wanted);
}

TEST(a_log_whose_lines_look_like_arc_headers_is_text)
{
    check_account(test_write("read/log", "a:b 0 200804302048 c 23\na:b 0 200804302048 c 0\n"
                                         "a:b 0 200804302048 c 0\n"),
                  "log: a b 0 200804302048 c 23 a b 0 200804302048 c 0 a b 0 200804302048 c 0;");
}

TEST(one_gzip_member_gives_the_records_before_its_end_is_cut)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_word(text, "a");
    g_autofree char *wanted = g_strdup_printf("u: a;damaged at 0 (then %zu unzipped);", text->len);
    append_word(text, "b");
    g_autoptr(GString) file = g_string_new(NULL);
    append_deflated(file, span_of(text), AS_GZIP, 0);
    check_bytes("read/whole", file, "u: a;u: b;");

    file->str[file->len - 8] ^= 1;
    g_autofree char *garbled =
        g_strdup_printf("%sgarbled at 0 (then %zu unzipped);", wanted, text->len);
    check_bytes("read/whole", file, garbled);
    check_bytes("read/whole", g_string_truncate(file, file->len - 14), wanted);
}

TEST(a_digest_counts_once_the_file_has_had_one_right)
{
    /* Those of "abc", from FIPS 180 and RFC 1321. */
    const char *sha1 = "WARC-Block-Digest: sha1:VGMT4NSHA2AWVOR6EVYXQUGCNSONBWE5\r\n";
    const char *md5 = "WARC-Block-Digest: MD5:900150983cd24fb0d6963f7d28e17f72\r\n";
    g_autoptr(GString) file = g_string_new(NULL);
    append_warc(file, "conversion", "u", sha1, SPAN("stale"));
    append_warc(file, "conversion", "u", sha1, SPAN("abc"));
    append_warc(file, "conversion", "u", md5, SPAN("abc"));
    append_warc(file, "conversion", "u", "WARC-Block-Digest: new:1\r\n", SPAN("x"));
    g_autofree char *wanted =
        g_strdup_printf("u: stale;u: abc;u: abc;u: x;damaged at %zu;u: y;", file->len);
    append_warc(file, "conversion", "u", sha1, SPAN("abb"));
    append_word(file, "y");
    check_bytes("read/digests", file, wanted);
}

TEST(a_record_past_the_limit_is_passed_over)
{
    g_autofree char *spaces = g_strnfill(ENGINE_MAX_DOCUMENT_BYTES / 64, ' ');
    g_autoptr(GString) member = g_string_new(NULL);
    append_deflated(member, engine_span_of(spaces), AS_GZIP, 1);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "WARC/1.0\r\nWARC-Type: conversion\r\nWARC-Target-URI: u\r\n"
                    "Content-Length: %zu\r\n\r\n",
                    65 * strlen(spaces));
    g_autoptr(GString) file = g_string_new(NULL);
    append_deflated(file, span_of(text), AS_GZIP, 1);
    for (int i = 0; i < 65; i++)
        g_string_append_len(file, member->str, (gssize)member->len);
    append_word(g_string_assign(text, "\r\n\r\n"), "next");
    append_deflated(file, span_of(text), AS_GZIP, 1);
    check_bytes("read/large", file, "too_large at 0;u: next;");
}

TEST(a_header_is_found_wherever_it_falls_after_long_garbage)
{
    for (int size = 2 * 65536 - 90; size < 2 * 65536 + 4; size += 3) {
        g_autoptr(GString) file = g_string_new(NULL);
        g_string_printf(file, "#%*s", size, "#");
        append_word(file, "a");
        check_bytes("read/garbage.warc", file, "damaged at 0;u: a;");
    }
}

TEST(an_archive_with_a_damaged_start_is_recognised_without_its_name)
{
    g_autoptr(GString) file = g_string_new("#");
    append_word(file, "a");
    append_word(file, "b");
    check_bytes("read/nameless", file, "damaged at 0;u: a;u: b;");
}
