// A traffic pattern for Anax. As it stands, each node sends a share of its packets to the next few
// nodes in turn, and the rest to any other node. Change it, and run it again:
//
//     anax check traffic=./mine.h
//     anax run h=3 traffic=uniform,./mine.h mine.near_share=0.5,0.9 load=0.2:0.8:0.2
//
// `anax new header` writes module.h, which lists all that this file can declare and call.
#include <anax/module.h>

ANAX_PATTERN(1);

// These are the keys mine.near_share and mine.reach. Their numbers are the default, the least and
// the most. A decimal reaches the code as a whole number, in units of 1/ANAX_ONE.
ANAX_DECIMAL_KEY(near_share, 0.5, 0, 1, "The share of the packets that go to the next nodes.");
ANAX_INTEGER_KEY(reach, 4, 1, 1000000, "How many nodes count as the next ones.");

// This is the result column mine.near_packets.
ANAX_COLUMN(near_packets, sum, "The measured packets that were for the next nodes.");

// Each node has one of these, which starts as zeros. The number is its size in bytes, or more.
typedef struct {
    uint32_t turn;
} Sender;
ANAX_NODE_STATE(Sender, 4);

// Whenever the key `load` makes a packet due. A node that names itself sends nothing this time.
// Each random draw has a number of its own, here 0 and 1.
ANAX_FN uint32_t on_destination(Anax *at, uint32_t node) {
    const uint32_t nodes = anax_nodes(at);
    const uint32_t anywhere = anax_random(at, 0, nodes - 1);
    if (anax_random(at, 1, ANAX_ONE) >= anax_key(at, near_share)) {
        return anywhere < node ? anywhere : anywhere + 1;
    }
    Sender *sender = anax_node_state(at);
    sender->turn =
        sender->turn < anax_key(at, reach) && sender->turn + 1 < nodes ? sender->turn + 1 : 1;
    anax_record(at, near_packets, 1);
    return (node + sender->turn) % nodes;
}
