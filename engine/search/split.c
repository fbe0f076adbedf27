#include "engine/search/split.h"

#include "engine/index/frequency_list.h"

typedef struct {
    uint32_t partition, count;
    size_t end_byte;
} Part;

struct EngineSplit {
    uint32_t p, collection_size, part_count;
    size_t size_bytes;
    Part parts[]; /* of the partitions that hold the term, ascending; their lists follow */
};

static uint32_t partition_of(EnginePosting posting, uint32_t p)
{
    return posting.document % p;
}

static uint32_t shortfall_of(EnginePosting posting, uint32_t greatest_frequency)
{
    return greatest_frequency - posting.frequency;
}

/* A stable counting sort by key_of(posting, keys), which is below `keys`. Replaces *postings. */
static void sort_by(EnginePosting **postings, uint32_t count,
                    uint32_t (*key_of)(EnginePosting, uint32_t), uint32_t keys)
{
    g_autofree EnginePosting *unsorted = *postings;
    g_autofree uint32_t *starts = g_new0(uint32_t, keys + 1);
    for (uint32_t i = 0; i < count; i++)
        starts[key_of(unsorted[i], keys) + 1]++;
    for (uint32_t key = 1; key < keys; key++)
        starts[key] += starts[key - 1];
    *postings = g_new0(EnginePosting, count);
    for (uint32_t i = 0; i < count; i++)
        (*postings)[starts[key_of(unsorted[i], keys)]++] = unsorted[i];
}

/* The list's postings by partition, and within each in the protocol's order. */
static EnginePosting *deal(const EngineList *list, uint32_t p, EngineProtocol protocol)
{
    EnginePosting *postings = g_new(EnginePosting, list->count);
    uint32_t greatest_frequency = 0;
    EngineCursor cursor;
    engine_cursor_open(&cursor, list, 0);
    for (uint32_t i = 0; i < list->count; i++, engine_cursor_next(&cursor)) {
        postings[i] = cursor.posting;
        greatest_frequency = MAX(greatest_frequency, cursor.posting.frequency);
    }
    if (protocol == ENGINE_PROTOCOL_RANKER)
        sort_by(&postings, list->count, shortfall_of, greatest_frequency);
    /* With more partitions than documents, either modulus leaves a number as it is. */
    sort_by(&postings, list->count, partition_of, MIN(p, list->among));
    return postings;
}

/* Encodes the leading postings that share a partition, renumbering them as its shard does. */
static Part encode_part(GString *lists, EnginePosting *postings, uint32_t left,
                        const EngineDocuments *documents, uint32_t p, EngineProtocol protocol,
                        EngineCodec codec)
{
    EngineShard shard = {partition_of(*postings, p), p};
    uint32_t count = 0;
    while (count < left && partition_of(postings[count], p) == shard.partition)
        postings[count++].document /= p;
    if (protocol == ENGINE_PROTOCOL_RANKER) {
        engine_frequency_list_encode(lists, postings, count,
                                     engine_shard_size(shard, documents->count));
    } else {
        EngineListWriter writer = engine_list_start(count, documents, shard);
        writer.codec = codec;
        engine_list_add_all(&writer, postings, lists);
    }
    return (Part){shard.partition, count, lists->len};
}

EngineSplit *engine_split_new(const EngineIndex *index, const EngineTerm *term, uint32_t p,
                              EngineProtocol protocol)
{
    EngineList list = engine_index_list(index, term);
    g_autofree EnginePosting *postings = deal(&list, p, protocol);
    g_autofree Part *parts = g_new(Part, MIN(p, list.count));
    g_autoptr(GString) lists = g_string_new(NULL);
    uint32_t part_count = 0;
    for (uint32_t done = 0; done < list.count; done += parts[part_count++].count)
        parts[part_count] =
            encode_part(lists, postings + done, list.count - done, engine_index_documents(index), p,
                        protocol, engine_codec_of(list.bytes));
    engine_append(lists, 0, ENGINE_READ_AHEAD);

    size_t size_bytes = sizeof(EngineSplit) + part_count * sizeof(Part) + lists->len;
    EngineSplit *split = g_malloc(size_bytes);
    *split = (EngineSplit){p, list.among, part_count, size_bytes};
    memcpy(split->parts, parts, part_count * sizeof(Part));
    memcpy(split->parts + part_count, lists->str, lists->len);
    return split;
}

size_t engine_split_size_bytes(const EngineSplit *split)
{
    return split->size_bytes;
}

static const Part *find_part(const EngineSplit *split, uint32_t partition)
{
    /* A part lies no later than its partition's number, and no earlier than that less the number
     * of partitions without a part. For a common term this leaves one place to look. */
    uint32_t absent = split->p - split->part_count;
    uint32_t low = partition > absent ? partition - absent : 0;
    uint32_t high = MIN(partition + 1, split->part_count);
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (split->parts[middle].partition == partition)
            return &split->parts[middle];
        if (split->parts[middle].partition < partition)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

EngineList engine_split_list(const EngineSplit *split, uint32_t partition)
{
    const Part *part = find_part(split, partition);
    if (!part)
        return (EngineList){0};
    size_t start = part == split->parts ? 0 : part[-1].end_byte;
    return (EngineList){
        .bytes = (const uint8_t *)(split->parts + split->part_count) + start,
        .size_bytes = part->end_byte - start,
        .count = part->count,
        .among = engine_shard_size((EngineShard){partition, split->p}, split->collection_size),
    };
}
