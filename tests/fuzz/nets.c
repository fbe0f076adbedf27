/* Any text is refused, or is a net that runs and is explored, or stops with a message. Its includes
 * are looked for in a list of files, and never on the disk. */
#include "petri/load.h"
#include "tests/fuzz/playing.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size_bytes)
{
    g_autofree char *text = g_utf8_make_valid((const char *)bytes, (gssize)size_bytes);
    const PetriFile files[] = {{"net", text}, {"part", "place shared : 0 .. 3 = all"}, {0}};
    g_autoptr(GError) error = NULL;
    g_autoptr(PetriNet) net = petri_net_load("net", &(PetriLoadOptions){.files = files}, &error);
    fuzz_check_outcome(net, error);
    if (net)
        fuzz_play(net, size_bytes);
    return 0;
}
