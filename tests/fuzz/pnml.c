/* Any bytes are refused, or are PNML of a net that runs and is explored, or stops with a message.
 */
#include "petri/load.h"
#include "sim/random.h"
#include "tests/fuzz/playing.h"

#include <libxml/parser.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size_bytes, size_t most_bytes);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size_bytes, size_t most_bytes, unsigned seed);

static void list_below(xmlNode *parent, GPtrArray *elements)
{
    for (xmlNode *child = xmlFirstElementChild(parent); child;
         child = xmlNextElementSibling(child)) {
        g_ptr_array_add(elements, child);
        list_below(child, elements);
    }
}

static void set_number(xmlNode *element, SimRandom *random)
{
    static const char *const numbers[] = {
        "0", "1", "-1", "3", "2147483647", "9223372036854775807", "-9223372036854775807"};
    const xmlChar *number = BAD_CAST numbers[sim_random_below(random, G_N_ELEMENTS(numbers))];
    xmlNodeSetContent(element->properties ? (xmlNode *)element->properties : element, number);
}

static void change_tree(const GPtrArray *elements, SimRandom *random)
{
    enum { REMOVE, REPLACE, REPEAT, RENAME, RENUMBER, CHANGES };
    xmlNode *element = elements->pdata[sim_random_below(random, elements->len)];
    xmlNode *other = elements->pdata[sim_random_below(random, elements->len)];
    /* One that stands in the same kind of parent is likelier to make sense there. */
    for (unsigned tries = 0; tries < 20 && !xmlStrEqual(other->parent->name, element->parent->name);
         tries++)
        other = elements->pdata[sim_random_below(random, elements->len)];
    uint64_t change = sim_random_below(random, CHANGES);
    if (change == REPLACE || change == REPEAT)
        xmlAddNextSibling(element, xmlDocCopyNode(other, element->doc, 1));
    if (change == REMOVE || change == REPLACE) {
        xmlUnlinkNode(element);
        xmlFreeNode(element);
    } else if (change == RENAME) {
        xmlNodeSetName(element, other->name);
    } else if (change == RENUMBER) {
        set_number(element, random);
    }
}

/* Most changes to its bytes only make XML malformed, so most are made to its tree. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size_bytes, size_t most_bytes, unsigned seed)
{
    xmlDoc *document =
        seed % 4 == 0 ? NULL
                      : xmlReadMemory((const char *)bytes, (int)size_bytes, NULL, NULL,
                                      XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    g_autoptr(GPtrArray) elements = g_ptr_array_new();
    list_below(xmlDocGetRootElement(document), elements);
    xmlChar *text = NULL;
    int length = 0;
    if (elements->len > 0) {
        SimRandom random = sim_random_stream(seed, 0, "tree");
        change_tree(elements, &random);
        xmlDocDumpMemory(document, &text, &length);
    }
    bool fits = text && (size_t)length <= most_bytes;
    if (fits)
        memcpy(bytes, text, (size_t)length);
    xmlFree(text);
    xmlFreeDoc(document);
    return fits ? (size_t)length : LLVMFuzzerMutate(bytes, size_bytes, most_bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size_bytes)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PetriNet) net =
        petri_net_load(fuzz_file("net.pnml", bytes, size_bytes), NULL, &error);
    fuzz_check_outcome(net, error);
    if (net)
        fuzz_play(net, size_bytes);
    return 0;
}
