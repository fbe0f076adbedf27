#include "models/scale/copies.h"

#include "models/scale/terms.h"

#include <stdlib.h>

/* Standard deviations: of a copy's distance from its original, in documents of the sample, and of
 * the logarithm of its length. docs/scaling.md says how they were chosen. */
static const double reach = 20, stretch = 0.2;

typedef struct {
    double place;
    uint32_t original;
    uint32_t *number; /* where its new number goes */
} Document;

static int compare_places(const void *left, const void *right)
{
    const Document *a = left, *b = right;
    return (a->place > b->place) - (a->place < b->place);
}

/* Folds a place back between 0 and `end`, so that the ends are as crowded as the middle. */
static double reflect(double place, double end)
{
    return fabs(remainder(place, 2 * end));
}

static EngineDocumentRow stretch_row(EngineDocumentRow row, SimRandom *random)
{
    double factor = exp(stretch * model_draw_normal(random) - stretch * stretch / 2);
    return (EngineDocumentRow){(uint32_t)CLAMP(round(row.length * factor), 1, UINT32_MAX),
                               (float)fmax(1, row.norm * sqrt(factor))};
}

ModelCopies model_copies(const EngineDocuments *sample, uint32_t documents)
{
    uint32_t count = sample->count, added = documents - count;
    ModelCopies made = {g_new(EngineDocumentRow, documents), g_new(uint32_t, count),
                        g_new(uint32_t, count + 1), g_new(uint32_t, added)};
    SimRandom random = sim_random_stream(0, 0, "copies");
    g_autofree Document *all = g_new(Document, documents);
    Document *next = all;
    made.starts[0] = 0;
    for (uint32_t original = 0; original < count; original++) {
        *next++ = (Document){original + 0.5, original, &made.originals[original]};
        made.starts[original + 1] = (uint32_t)((uint64_t)(original + 1) * added / count);
        for (uint32_t copy = made.starts[original]; copy < made.starts[original + 1]; copy++) {
            double place = reflect(original + 0.5 + reach * model_draw_normal(&random), count);
            *next++ = (Document){place, original, &made.copies[copy]};
        }
    }
    qsort(all, documents, sizeof *all, compare_places);
    for (uint32_t number = 0; number < documents; number++) {
        const Document *document = &all[number];
        *document->number = number;
        EngineDocumentRow row = engine_document_row(sample, document->original);
        bool is_original = document->number == &made.originals[document->original];
        made.rows[number] = is_original ? row : stretch_row(row, &random);
    }
    return made;
}

void model_copies_clear(ModelCopies *copies)
{
    g_free(copies->rows);
    g_free(copies->originals);
    g_free(copies->starts);
    g_free(copies->copies);
}
