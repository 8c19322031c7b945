// Uniform traffic from the first `senders` nodes, in the even stretches of `period` cycles.
#include <anax/module.h>

ANAX_PATTERN(1);
ANAX_INTEGER_KEY(senders, 1000000, 0, 1000000, "The nodes that send.");
ANAX_INTEGER_KEY(period, 1000000000, 1, 1000000000, "How long they send, and then rest.");
ANAX_INTEGER_KEY(beyond, 0, 0, 1000, "Added to each destination.");
ANAX_INTEGER_KEY(share, 1, 0, 1, "Divides the node's number.");
ANAX_COLUMN(drawn, sum, "The destinations that it has drawn.");
ANAX_COLUMN(heard, sum, "The packets of whose creation it has heard.");

ANAX_FN void on_created(Anax *at, const AnaxPacket *packet) {
    anax_record(at, heard, 1);
}

ANAX_FN uint32_t on_destination(Anax *at, uint32_t node) {
    if (node / anax_key(at, share) >= anax_key(at, senders)) {
        return ANAX_NO_MORE;
    }
    if (anax_cycle(at) / (uint64_t)anax_key(at, period) % 2 != 0) {
        return node;
    }
    const uint32_t other = anax_random(at, 0, anax_nodes(at) - 1);
    anax_record(at, drawn, 1);
    return other + (other >= node) + (uint32_t)anax_key(at, beyond);
}
