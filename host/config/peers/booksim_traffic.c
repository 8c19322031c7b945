// BookSim's patterns, its injection and the length of its runs.
#include "host/config/peers/booksim.h"
#include "host/formats/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_ARGUMENTS = 32
};

// Reads 3 or {3,9}, and moves past it. Returns how many numbers there were, or 0 for other text.
static size_t take_numbers(const char **text, int64_t numbers[MOST_ARGUMENTS]) {
    const bool is_list = **text == '{';
    size_t count = 0;
    for (*text += is_list; count < MOST_ARGUMENTS && is_digit(**text); ++*text) {
        char *end = NULL;
        numbers[count] = strtoll(*text, &end, 10);
        if (numbers[count++] > INT32_MAX) {
            return 0;
        }
        *text = end + (is_list && *end == '}');
        if (!is_list || *end != ',') {
            return !is_list || *end == '}' ? count : 0;
        }
    }
    return 0;
}

// As in hotspot(3) or hotspot({{3,9},{1,1}}): the targets, and then their weights.
static void translate_hotspot(Translation *translation, const char *arguments) {
    int64_t targets[MOST_ARGUMENTS], weights[MOST_ARGUMENTS];
    arguments += *arguments == '(';
    arguments += *arguments == '{';
    const size_t count = take_numbers(&arguments, targets);
    bool is_even = count > 0;
    if (is_even && *arguments == ',') {
        arguments++;
        const size_t weight_count = take_numbers(&arguments, weights);
        is_even = weight_count > 0;
        for (size_t index = 1; index < weight_count && index < count; index++) {
            is_even &= weights[index] == weights[0];
        }
    }
    if (!is_even || strcmp(arguments + (*arguments == '}'), ")") != 0) {
        peer_refuse(translation, "traffic",
                    "Anax takes up to 32 targets of equal weight, as in hotspot({{3,9}})");
        return;
    }
    char buffer[MOST_ARGUMENTS * 12];
    Text nodes = text_in(buffer, sizeof buffer);
    for (size_t index = 0; index < count; index++) {
        text_add(&nodes, "%s%lld", index ? "+" : "", (long long)targets[index]);
    }
    peer_set(translation, "traffic", "traffic", "hotspot_classic");
    peer_set(translation, "traffic", "hotspot_share", "1");
    peer_set(translation, "traffic", "hotspot_nodes", nodes.data);
    peer_approximate(translation, "traffic", "the targets themselves send to the other nodes");
}

// They shift n digits in base k*xr. Arguments replace k, n and xr, in that order.
static void translate_digits(Translation *translation, BooksimNetwork network,
                             const char *arguments) {
    static const char *const NAMES[] = {"k", "n", "xr"};
    int64_t numbers[MOST_ARGUMENTS] = {0};
    size_t count = 0;
    if (*arguments) {
        arguments++;
        count = take_numbers(&arguments, numbers);
        if (count == 0 || count > 3 || strcmp(arguments, ")") != 0) {
            peer_refuse(translation, "traffic", "its arguments are ({k,n,xr})");
        }
    }
    for (; count < 3; count++) {
        numbers[count] = peer_at_least(translation, NAMES[count], 1);
    }
    const int64_t base = numbers[0] * numbers[2];
    if (network.nodes && capped_power(base, numbers[1]) != network.nodes) {
        peer_refuse(translation, "traffic",
                    "it is no permutation unless (k*xr)^n is the %lld nodes",
                    (long long)network.nodes);
    }
    peer_set_integer(translation, "traffic", "pattern_base", base);
}

typedef enum {
    PLAIN,
    OF_BITS,
    OF_DIGITS,
    DRAWN
} BooksimPatternKind;

typedef struct {
    const char *name, *equivalent;
    BooksimPatternKind kind;
    bool takes_self_traffic;
    bool survives_renumbering; // From rows of nodes to routers' nodes.
} BooksimPattern;

static const BooksimPattern PATTERNS[] = {
    {"uniform", "uniform", PLAIN, true, true},
    {"bitcomp", "bit_complement", OF_BITS, true, true},
    {"bitrev", "bit_reversal", OF_BITS, true, false},
    {"transpose", "transpose", OF_BITS, true, false},
    {"shuffle", "shuffle", OF_BITS, true, false},
    {"tornado", "tornado", OF_DIGITS, true, false},
    {"neighbor", "neighbor", OF_DIGITS, true, false},
    {"randperm", "random_permutation", DRAWN, true, true},
    {"diagonal", "diagonal", PLAIN, false, false},
    {"asymmetric", "asymmetric", PLAIN, false, false},
};

static void translate_listed(Translation *translation, BooksimNetwork network,
                             const BooksimPattern *pattern, const char *arguments) {
    peer_set(translation, "traffic", "traffic", pattern->equivalent);
    if (pattern->takes_self_traffic) {
        peer_set(translation, "traffic", "self_traffic", "yes");
    }
    if (pattern->kind == OF_DIGITS) {
        translate_digits(translation, network, arguments);
    } else if (pattern->kind == DRAWN) {
        peer_approximate(translation, "traffic", "Anax draws a permutation of its own, from seed");
    } else if (*arguments) {
        peer_refuse(translation, "traffic", "%s takes no arguments", pattern->name);
    }
    const bool is_square = network.nodes == 0 || network.nodes % 3 == 1; // For a power of two.
    if (pattern->kind == OF_BITS && ((network.nodes & (network.nodes - 1)) ||
                                     (strcmp(pattern->name, "transpose") == 0 && !is_square))) {
        peer_refuse(translation, "traffic",
                    "BookSim needs a power of two nodes, for transpose of four, and there are %lld",
                    (long long)network.nodes);
    }
    if (network.numbers_by_rows && !pattern->survives_renumbering) {
        peer_approximate(
            translation, "traffic",
            "packets take other paths, since Anax numbers nodes router by router, and BookSim row by row across the grid");
    }
}

static void translate_pattern(Translation *translation, BooksimNetwork network) {
    const char *written = peer_word(translation, "traffic");
    const size_t length = strcspn(written, "(");
    char buffer[256];
    Text names = text_in(buffer, sizeof buffer);
    for (const BooksimPattern *pattern = PATTERNS;
         pattern < PATTERNS + sizeof PATTERNS / sizeof *PATTERNS; pattern++) {
        if (strlen(pattern->name) == length && strncmp(written, pattern->name, length) == 0) {
            translate_listed(translation, network, pattern, written + length);
            return;
        }
        text_add(&names, "%s, ", pattern->name);
    }
    if (length == strlen("hotspot") && strncmp(written, "hotspot", length) == 0) {
        translate_hotspot(translation, written + length);
        if (network.numbers_by_rows) {
            peer_approximate(translation, "traffic", "the targets are numbered router by router");
        }
    } else if (network.is_dragonfly && strcmp(written, "bad_dragon") == 0) {
        peer_set(translation, "traffic", "traffic", "adv_global");
    } else {
        peer_refuse(translation, "traffic",
                    "Anax has no equivalent; here it takes %shotspot, or on a Dragonfly bad_dragon",
                    names.data);
    }
}

static void translate_rate(Translation *translation, int64_t phits_each) {
    if (phits_each > 1) {
        peer_note(translation, "note: injection_rate counts packets, so load is %lld times it",
                  (long long)phits_each);
    }
    // Rates that are cut to the same load need series to tell them apart.
    if (peer_largest(translation, "injection_rate") <= DECIMAL_ONE / phits_each ||
        peer_decimal(translation, "injection_rate") <= DECIMAL_ONE / phits_each) {
        peer_scale(translation, "injection_rate", "load", phits_each, 1);
    } else {
        peer_set(translation, "injection_rate", "load", "1");
        peer_note(
            translation,
            "approximation: an injection_rate above what a node's link carries runs as load=1");
    }
}

// A node turns on with the chance alpha in each cycle and off with beta, and sends at r1 while on.
// Two of the three are given, and the mean rate decides the other.
static void translate_on_off(Translation *translation, int64_t phits_each) {
    const double one = DECIMAL_ONE;
    double alpha = (double)peer_decimal(translation, "burst_alpha") / one;
    double beta = (double)peer_decimal(translation, "burst_beta") / one;
    const double peak = (double)peer_decimal(translation, "burst_r1") / one;
    if ((alpha < 0) + (beta < 0) + (peak < 0) != 1) {
        peer_refuse(translation, "injection_process",
                    "exactly one of burst_alpha, burst_beta and burst_r1 must be negative");
    } else if (peak >= 0) {
        const double rate = (double)peer_decimal(translation, "injection_rate") / one *
                            (double)phits_each / (double)peer_integer(translation, "packet_size");
        alpha = alpha < 0 ? beta * rate / (peak - rate) : alpha;
        beta = beta < 0 ? alpha * (peak - rate) / rate : beta;
    }
    if (!(alpha >= 1e-6 && alpha <= 1 && beta >= 1e-6 && beta <= 1)) {
        peer_refuse(translation, "injection_process",
                    "the chances of turning on and off must come to between 0.000001 and 1");
        return;
    }
    peer_set_decimal(translation, "burst_beta", "on_cycles", (int64_t)(one / beta + 0.5));
    peer_set_decimal(translation, "burst_alpha", "off_cycles", (int64_t)(one / alpha + 0.5));
}

// BookSim stops after three periods in a row without a change above its thresholds.
static void translate_periods(Translation *translation, bool measures_latency) {
    const int64_t period = peer_at_least(translation, "sample_period", 1);
    const int64_t warmup = peer_at_least(translation, "warmup_periods", 0);
    const int64_t most = peer_at_least(translation, "max_samples", warmup + 1) - warmup;
    const int64_t accepted_change = peer_decimal(translation, "acc_stopping_thres");
    const int64_t latency_change =
        measures_latency ? peer_decimal(translation, "stopping_thres") : -1;
    const bool stops_early = most > 3 && accepted_change != 0 && latency_change != 0;
    if (warmup == 0) {
        peer_set(translation, "warmup_periods", "warmup", "auto");
        peer_approximate(translation, "warmup_periods", "Anax's own test ends the warm-up");
    } else {
        peer_set_integer(translation, "warmup_periods", "warmup", warmup * period);
    }
    peer_set_integer(translation, "sample_period", "cycles", (stops_early ? 3 : most) * period);
    if (stops_early) {
        peer_approximate(translation, "max_samples",
                         "Anax measures three periods, the fewest in which BookSim can converge");
    }
    if (measures_latency) {
        peer_word(translation, "latency_thres");
        peer_approximate(
            translation, "sim_type",
            "latency is that of the packets that arrive while measuring, and no latency_thres ends a run");
    }
}

static void translate_batch(Translation *translation) {
    if (peer_integer(translation, "batch_count") != 1) {
        peer_refuse(translation, "batch_count", "Anax sends one batch");
    }
    if (peer_integer(translation, "max_outstanding_requests") > 0) {
        peer_refuse(translation, "max_outstanding_requests",
                    "only buffers hold a node back in Anax");
    }
    peer_set_integer(translation, "batch_size", "burst",
                     peer_at_least(translation, "batch_size", 1));
    peer_approximate(translation, "sim_type", "a node creates its packets at random, at load 1");
}

void booksim_traffic(Translation *translation, BooksimNetwork network) {
    static const PeerWord TYPES[] = {
        {"latency", "", NULL}, {"throughput", "", NULL}, {"batch", "burst", NULL}, {0}};
    static const PeerWord PROCESSES[] = {{"bernoulli", "", NULL}, {"on_off", "on_off", NULL}, {0}};
    translate_pattern(translation, network);
    if (*peer_choose(translation, "sim_type", TYPES)) {
        translate_batch(translation);
    } else {
        const int64_t phits_each = peer_integer(translation, "injection_rate_uses_flits")
                                       ? 1
                                       : peer_at_least(translation, "packet_size", 1);
        translate_rate(translation, phits_each);
        if (*peer_choose(translation, "injection_process", PROCESSES)) {
            translate_on_off(translation, phits_each);
        }
        peer_set(translation, "injection_process", "source_queue", "unbounded");
        translate_periods(translation, peer_is(translation, "sim_type", "latency"));
    }
    peer_scale(translation, "seed", "seed", 1, 1);
}
