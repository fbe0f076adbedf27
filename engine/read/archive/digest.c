#include "engine/read/archive/digest.h"

#include <glib.h>

static const struct {
    const char *name;
    GChecksumType type;
} algorithms[] = {
    {"sha1", G_CHECKSUM_SHA1}, {"sha256", G_CHECKSUM_SHA256}, {"md5", G_CHECKSUM_MD5}};

/* In the alphabets of RFC 4648, with `width` bits to a digit. `bytes` ends with an extra 0. */
static bool spells(EngineSpan digits, const guint8 *bytes, unsigned width)
{
    const char *alphabet = width == 4 ? "0123456789abcdef" : "abcdefghijklmnopqrstuvwxyz234567";
    for (size_t i = 0, bit = 0; i < digits.size; i++, bit += width) {
        unsigned pair = (unsigned)bytes[bit / 8] << 8 | bytes[bit / 8 + 1];
        unsigned value = pair >> (16 - width - bit % 8) & ((1U << width) - 1);
        if (g_ascii_tolower(digits.bytes[i]) != alphabet[value])
            return false;
    }
    return true;
}

static EngineDigestCheck check(GChecksumType type, EngineSpan digits, EngineSpan bytes)
{
    gsize size = (gsize)g_checksum_type_get_length(type);
    unsigned width = digits.size == 2 * size ? 4 : 5;
    if (digits.size != (8 * size + width - 1) / width)
        return ENGINE_DIGEST_UNKNOWN;
    guint8 sum[256 / 8 + 1] = {0};
    g_autoptr(GChecksum) checksum = g_checksum_new(type);
    g_checksum_update(checksum, (const guchar *)bytes.bytes, (gssize)bytes.size);
    g_checksum_get_digest(checksum, sum, &size);
    return spells(digits, sum, width) ? ENGINE_DIGEST_RIGHT : ENGINE_DIGEST_WRONG;
}

EngineDigestCheck engine_digest_check(EngineSpan digest, EngineSpan bytes)
{
    EngineSpan name = engine_span_cut(&digest, ':');
    for (size_t i = 0; i < G_N_ELEMENTS(algorithms); i++) {
        if (engine_span_is(name, algorithms[i].name))
            return check(algorithms[i].type, engine_span_cut(&digest, '='), bytes);
    }
    return ENGINE_DIGEST_UNKNOWN;
}
