/* WARC's labelled digests, such as "sha1:3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ". */
#pragma once

#include "engine/read/bytes/span.h"

typedef enum {
    ENGINE_DIGEST_UNKNOWN, /* not MD5, SHA-1 or SHA-256 in base 16 or 32 */
    ENGINE_DIGEST_RIGHT,
    ENGINE_DIGEST_WRONG,
} EngineDigestCheck;

EngineDigestCheck engine_digest_check(EngineSpan digest, EngineSpan bytes);
