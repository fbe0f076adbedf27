#include "engine/read/http/body.h"

#include "engine/limits.h"

#include <brotli/decode.h>
#include <zlib.h>
#include <zstd.h>

enum { STEP_BYTES = 1 << 16 };

typedef enum { GOING, FINISHED, CUT_SHORT, CORRUPT, TOO_LARGE } Progress;

/* What is left to read, and the room left to write in. */
typedef struct {
    const uint8_t *in;
    size_t in_bytes;
    uint8_t *out;
    size_t out_bytes;
} Flow;

/* Compressed data is all but certain to have a control character this early. */
static bool is_text(EngineSpan bytes)
{
    enum { SAMPLE_BYTES = 128 };
    return engine_span_count_controls((EngineSpan){bytes.bytes, MIN(bytes.size, SAMPLE_BYTES)}) ==
           0;
}

/* Removes a line such as "1f4;name=value". */
static bool cut_chunk_size(EngineSpan *rest, size_t *size)
{
    EngineSpan after = *rest, line = engine_span_cut_line(&after);
    EngineSpan digits = engine_span_trim(engine_span_cut(&line, ';'));
    *size = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (!g_ascii_isxdigit(digits.bytes[i]) || *size > G_MAXINT32 / 16)
            return false;
        *size = 16 * *size + (size_t)g_ascii_xdigit_value(digits.bytes[i]);
    }
    if (digits.size > 0)
        *rest = after;
    return digits.size > 0;
}

/* Many crawlers join the chunks and keep the label, and a text can start with a line like "2024".
 */
static bool is_chunked(EngineSpan body, bool is_truncated)
{
    size_t size;
    if (!cut_chunk_size(&body, &size))
        return false;
    if (size == 0) {
        EngineSpan trailer = engine_span_cut_line(&body);
        return trailer.size == 0 ? body.size == 0
                                 : memchr(trailer.bytes, ':', trailer.size) != NULL;
    }
    if (size >= body.size)
        return is_truncated || !is_text(body) || engine_span_starts_with(body, "<");
    body = engine_span_from(body, size);
    return engine_span_cut_line(&body).size == 0 &&
           (body.size == 0 || cut_chunk_size(&body, &size));
}

/* If the framing breaks down, the rest is kept as it is. */
static GString *join_chunks(EngineSpan rest)
{
    GString *joined = g_string_sized_new(rest.size);
    for (size_t size; cut_chunk_size(&rest, &size);) {
        if (size == 0)
            return joined;
        size = MIN(size, rest.size);
        g_string_append_len(joined, rest.bytes, (gssize)size);
        rest = engine_span_from(rest, size);
        EngineSpan after = rest;
        if (engine_span_cut_line(&after).size > 0)
            break;
        rest = after;
    }
    return g_string_append_len(joined, rest.bytes, (gssize)rest.size);
}

/* Runs a decoder whose `step` goes on until it has no input or no room. */
static Progress pump(Progress (*step)(void *, Flow *), void *decoder, Flow *flow, GString *out)
{
    Progress progress = GOING;
    while (progress == GOING) {
        size_t before = out->len;
        g_string_set_size(out, before + STEP_BYTES);
        flow->out = (uint8_t *)out->str + before;
        flow->out_bytes = STEP_BYTES;
        progress = step(decoder, flow);
        g_string_truncate(out, out->len - flow->out_bytes);
        if (out->len > ENGINE_MAX_DOCUMENT_BYTES)
            progress = TOO_LARGE;
        else if (progress == GOING && flow->in_bytes == 0 && flow->out_bytes > 0)
            progress = CUT_SHORT;
    }
    return progress;
}

static void advance(Flow *flow, size_t read_bytes, size_t written_bytes)
{
    *flow = (Flow){flow->in + read_bytes, flow->in_bytes - read_bytes, flow->out + written_bytes,
                   flow->out_bytes - written_bytes};
}

static bool starts_gzip(const Flow *flow)
{
    return flow->in_bytes >= 2 && flow->in[0] == 0x1f && flow->in[1] == 0x8b;
}

static Progress step_zlib(void *decoder, Flow *flow)
{
    z_stream *stream = decoder;
    stream->next_in = (Bytef *)flow->in;
    stream->avail_in = (uInt)flow->in_bytes;
    stream->next_out = flow->out;
    stream->avail_out = (uInt)flow->out_bytes;
    int status = inflate(stream, Z_NO_FLUSH);
    advance(flow, flow->in_bytes - stream->avail_in, flow->out_bytes - stream->avail_out);
    if (status == Z_STREAM_END && starts_gzip(flow))
        status = inflateReset(stream);
    if (status == Z_STREAM_END)
        return FINISHED;
    return status == Z_OK || status == Z_BUF_ERROR ? GOING : CORRUPT;
}

/* Servers confuse gzip, zlib and raw deflate, so the bytes decide. RFC 1950 gives zlib's header. */
static Progress undo_deflate(Flow *flow, GString *out)
{
    enum { EITHER_HEADER = 32 };
    bool is_zlib = flow->in_bytes >= 2 && (flow->in[0] & 0x8f) == Z_DEFLATED &&
                   (flow->in[0] << 8 | flow->in[1]) % 31 == 0;
    z_stream stream = {0};
    int window = is_zlib || starts_gzip(flow) ? EITHER_HEADER + MAX_WBITS : -MAX_WBITS;
    if (inflateInit2(&stream, window) != Z_OK)
        g_error("out of memory");
    Progress progress = pump(step_zlib, &stream, flow, out);
    inflateEnd(&stream);
    return progress;
}

static Progress step_brotli(void *decoder, Flow *flow)
{
    BrotliDecoderResult result = BrotliDecoderDecompressStream(decoder, &flow->in_bytes, &flow->in,
                                                               &flow->out_bytes, &flow->out, NULL);
    if (result == BROTLI_DECODER_RESULT_SUCCESS)
        return FINISHED;
    return result == BROTLI_DECODER_RESULT_ERROR ? CORRUPT : GOING;
}

static Progress undo_brotli(Flow *flow, GString *out)
{
    BrotliDecoderState *decoder = BrotliDecoderCreateInstance(NULL, NULL, NULL);
    if (!decoder)
        g_error("out of memory");
    Progress progress = pump(step_brotli, decoder, flow, out);
    BrotliDecoderDestroyInstance(decoder);
    return progress;
}

static Progress step_zstd(void *decoder, Flow *flow)
{
    ZSTD_inBuffer in = {flow->in, flow->in_bytes, 0};
    ZSTD_outBuffer out = {flow->out, flow->out_bytes, 0};
    size_t pending = ZSTD_decompressStream(decoder, &out, &in);
    advance(flow, in.pos, out.pos);
    if (ZSTD_isError(pending))
        return CORRUPT;
    return pending == 0 && flow->in_bytes < sizeof(uint32_t) ? FINISHED : GOING;
}

static Progress undo_zstd(Flow *flow, GString *out)
{
    ZSTD_DCtx *decoder = ZSTD_createDCtx();
    if (!decoder)
        g_error("out of memory");
    Progress progress = pump(step_zstd, decoder, flow, out);
    ZSTD_freeDCtx(decoder);
    return progress;
}

typedef struct {
    const char *name;
    Progress (*undo)(Flow *flow, GString *out);
} Coding;

/* Any other name, such as "identity", "none" or "UTF-8", changes nothing. */
static const Coding known_codings[] = {
    {"gzip", undo_deflate}, {"x-gzip", undo_deflate}, {"deflate", undo_deflate},
    {"br", undo_brotli},    {"zstd", undo_zstd},
};

static void replace(EngineSpan *body, GString **storage, GString *bytes)
{
    if (*storage)
        g_string_free(*storage, true);
    *storage = bytes;
    *body = (EngineSpan){bytes->str, bytes->len};
}

static bool undo(const Coding *coding, EngineSpan *body, GString **storage,
                 EngineSkipReason *reason)
{
    g_autoptr(GString) out = g_string_new(NULL);
    Flow flow = {.in = (const uint8_t *)body->bytes, .in_bytes = body->size};
    Progress progress = coding->undo(&flow, out);
    bool is_exact = progress == FINISHED && flow.in_bytes == 0;
    if (!is_exact && progress != TOO_LARGE && is_text(*body))
        return true;
    if (progress == CORRUPT || progress == TOO_LARGE || (progress == CUT_SHORT && out->len == 0)) {
        *reason = progress == TOO_LARGE ? ENGINE_SKIP_TOO_LARGE : ENGINE_SKIP_UNDECODABLE;
        return false;
    }
    replace(body, storage, g_steal_pointer(&out));
    return true;
}

static bool undo_all(const EngineCodings *codings, EngineSpan *body, GString **storage,
                     EngineSkipReason *reason)
{
    for (unsigned i = codings->count; i-- > 0;) {
        for (size_t k = 0; k < G_N_ELEMENTS(known_codings); k++) {
            if (engine_span_is(codings->names[i], known_codings[k].name) &&
                !undo(&known_codings[k], body, storage, reason))
                return false;
        }
    }
    return true;
}

bool engine_body_decode(EngineResponse *response, bool is_truncated, GString **storage,
                        EngineSkipReason *reason)
{
    EngineSpan *body = &response->body;
    if (response->is_chunked && is_chunked(*body, is_truncated))
        replace(body, storage, join_chunks(*body));
    if (!undo_all(&response->transfer_codings, body, storage, reason) ||
        !undo_all(&response->content_codings, body, storage, reason))
        return false;
    *reason = ENGINE_SKIP_TOO_LARGE;
    return body->size <= ENGINE_MAX_DOCUMENT_BYTES;
}
