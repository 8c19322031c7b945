// What a compiled variant also has if it holds a user's code, which nothing built in can run: the
// plain schedule to compare with, and single steps. Anax compiles this file at run time.
#undef ANAX_HOT_LOOP

#include "generated/design.h"
#include "kernels/schedule/cpu/plain.h"
#include "kernels/schedule/cpu/steps.h"

void run_variant_plainly(const Stretch *stretch) {
    run_plain_stretch(stretch, exact_copy(&THE_DESIGN));
}

static Router router_of(const Walker *walker) {
    return router_view_in(exact_copy(&THE_DESIGN), walker->network, walker->arena, walker->router,
                          walker->cycle);
}

static void create(Walker *walker, Address destination, PacketDraw draw) {
    const Router router = router_of(walker);
    const ExitWish wish = {0, draw.spread >> 16, 0};
    walker->packet = new_packet(&router, walker->port, destination, current_cycle(&router), draw);
    on_exit_taken(&router, &walker->packet, on_exit_for(&router, destination, wish));
}

static Plan plan(const Walker *walker) {
    const Router router = router_of(walker);
    return plan_for(&router, walker->port, walker->vc, &walker->packet);
}

static Hop choose(const Walker *walker, const Plan *planned) {
    const Router router = router_of(walker);
    return users_wish(&router, (Head){walker->port, walker->vc, planned, &walker->packet},
                      &(Wait){NEVER, 0});
}

static void leave(Walker *walker, Hop hop) {
    const Router router = router_of(walker);
    call_on_leaving(&router, walker->port, &walker->packet, hop);
    note_followed_hop(&router, &walker->packet, hop);
}

const Steps variant_steps = {create, plan, choose, leave};
