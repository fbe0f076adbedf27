/* Writes the text of each page under PAGES, as the indexer reads it, to the same path under TEXTS
 * with ".txt" added. bench/corpus uses it.
 *
 * Usage: extract PAGES TEXTS */
#include "engine/read/collection.h"

#include <glib/gstdio.h>

typedef struct {
    const char *folder;
    GString *scratch;
} Output;

static bool write_text(const EngineDocument *document, void *data, GError **error)
{
    Output *output = data;
    bool misencoded;
    EngineSpan text = engine_document_text(document, output->scratch, &misencoded);
    g_autofree char *path = g_strconcat(output->folder, "/", document->id, ".txt", NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0777); /* if this fails, the writing says so */
    return g_file_set_contents_full(path, text.bytes, (gssize)text.size, G_FILE_SET_CONTENTS_NONE,
                                    0666, error);
}

static void report_skip(EngineSkipReason reason, const char *place, void *data G_GNUC_UNUSED)
{
    g_printerr("skipped %s (%s)\n", place, engine_skip_name(reason).text);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        g_printerr("usage: extract PAGES TEXTS\n");
        return 2;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) scratch = g_string_new(NULL);
    Output output = {argv[2], scratch};
    EngineSink sink = {.take = write_text, .skip = report_skip, .data = &output};
    if (engine_collection_read((const char *[]){argv[1], NULL}, &sink, &error))
        return 0;
    g_printerr("%s\n", error->message);
    return 1;
}
