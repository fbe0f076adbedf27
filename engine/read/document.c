#include "engine/read/document.h"

#include "engine/read/markup.h"

EngineSpan engine_document_text(const EngineDocument *document, GString *scratch, bool *misencoded)
{
    if (!document->is_markup) {
        *misencoded = !g_utf8_validate_len(document->bytes.bytes, document->bytes.size, NULL);
        return document->bytes;
    }
    g_string_truncate(scratch, 0);
    *misencoded = !engine_markup_append_text(scratch, document->bytes);
    return (EngineSpan){scratch->str, scratch->len};
}
