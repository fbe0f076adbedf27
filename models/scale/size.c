#include "models/scale/size.h"

#include "engine/search/split.h"

enum { STEP = 4, MOST_PARTS_MEASURED = 64, MOST_LISTS = 1000, FEWEST_LISTS = 16 };
#define MOST_POSTINGS_ENCODED 2e7

/* The mean of the parts into which the index is split. */
typedef struct {
    double documents, terms, list_bytes;
} Part;

static double encoded_bytes(const EngineIndex *index, const EngineTerm *term, uint32_t parts,
                            EngineProtocol protocol)
{
    if (parts == 1 && protocol == ENGINE_PROTOCOL_MERGE)
        return (double)term->list_bytes;
    g_autofree EngineSplit *split = engine_split_new(index, term, parts, protocol);
    uint32_t measured = MIN(parts, MOST_PARTS_MEASURED);
    double bytes = 0;
    for (uint32_t part = 0; part < measured; part++)
        bytes += (double)engine_split_list(split, part).size_bytes;
    return bytes / measured;
}

/* Lists are picked at even steps through the index's bytes, so each pick stands for as many bytes
 * as any other, and tells by how much the parts' encoding changes them. */
static Part measure_part(const EngineIndex *index, uint32_t parts, EngineProtocol protocol)
{
    double documents = engine_index_summary(index)->documents;
    double lists = floor(CLAMP(MOST_POSTINGS_ENCODED / documents, FEWEST_LISTS, MOST_LISTS));
    double step = (double)engine_index_section_bytes(index, ENGINE_SECTION_POSTINGS) / lists;
    double passed = 0, picks = 0, log_missed = log1p(-1.0 / parts);
    Part part = {.documents = documents / parts};
    for (EngineTermWalk walk = engine_index_terms(index); engine_term_walk_next(&walk);) {
        double bytes = (double)walk.term.list_bytes;
        double hits = floor((passed + bytes) / step + 0.5) - floor(passed / step + 0.5);
        if (hits > 0)
            part.list_bytes += hits * encoded_bytes(index, &walk.term, parts, protocol) / bytes;
        picks += hits;
        passed += bytes;
        part.terms -= expm1(walk.term.documents * log_missed);
    }
    part.list_bytes *= passed / MAX(picks, 1);
    return part;
}

/* The vocabulary grows by Heaps' law. The lists take so much for each document and so much for each
 * term, which pays for the padding and the long gaps of the rarest. */
static Part resize(Part large, Part small, double heaps, double documents)
{
    double extra_terms = STEP * small.terms - large.terms, ratio = documents / large.documents;
    double per_term =
        extra_terms > 0 ? (STEP * small.list_bytes - large.list_bytes) / extra_terms : 0;
    per_term = CLAMP(per_term, 0, large.list_bytes / large.terms / 2);
    double terms = large.terms * pow(ratio, heaps);
    return (Part){documents, terms,
                  (large.list_bytes - per_term * large.terms) * ratio + per_term * terms};
}

ModelPartitionSize model_partition_size(const EngineIndex *index,
                                        const EngineSearchOptions *options, double documents)
{
    const EngineSummary *summary = engine_index_summary(index);
    double file_bytes = (double)engine_index_size_bytes(index), each = documents / options->p;
    if (summary->postings == 0)
        return (ModelPartitionSize){
            .documents = each, .bytes = file_bytes / options->p, .heaps = NAN};

    uint32_t parts = (uint32_t)CLAMP(round(summary->documents / each), 1, ENGINE_MAX_PARTITIONS);
    Part part = measure_part(index, parts, options->protocol);
    double heaps = NAN;
    if (documents != summary->documents) {
        Part small = measure_part(index, STEP * parts, options->protocol);
        heaps = log(part.terms / small.terms) / log(STEP);
        part = resize(part, small, heaps, each);
    }
    double lexicon_bytes = (double)(engine_index_section_bytes(index, ENGINE_SECTION_GROUPS) +
                                    engine_index_section_bytes(index, ENGINE_SECTION_LEXICON));
    double table_bytes = file_bytes - lexicon_bytes -
                         (double)engine_index_section_bytes(index, ENGINE_SECTION_POSTINGS);
    double share = each / summary->documents;
    lexicon_bytes *= part.terms / summary->terms;
    return (ModelPartitionSize){
        .documents = each,
        .terms = part.terms,
        .postings = share * (double)summary->postings,
        .bytes = share * table_bytes + lexicon_bytes + part.list_bytes,
        .list_bytes = part.list_bytes,
        .lexicon_bytes = lexicon_bytes,
        .heaps = heaps,
    };
}
