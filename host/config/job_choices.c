#include "host/config/choices.h"
#include "workloads/presets/presets.h"

static const char *const RANK_PLACEMENT_NAMES[] = {
    [RANKS_CONSECUTIVE] = "consecutive",
    [RANKS_RANDOM] = "random",
    [RANKS_BY_ROUTER] = "router",
    [RANKS_BY_GROUP] = "group",
};
static const char *const RANK_PLACEMENT_MEANINGS[] = {
    [RANKS_CONSECUTIVE] = "In the order of their numbers.",
    [RANKS_RANDOM] = "In an order drawn from the seed.",
    [RANKS_BY_ROUTER] = "One on each router in turn, and then a second.",
    [RANKS_BY_GROUP] = "One in each group or pod in turn, and then a second.",
};
const Choices RANK_PLACEMENT_CHOICES = CHOICES(RANK_PLACEMENT_NAMES, RANK_PLACEMENT_MEANINGS);

static const char *const INTERPOLATION_NAMES[] = {
    [INTERPOLATION_LINEAR] = "linear",
    [INTERPOLATION_STEPS] = "steps",
};
static const char *const INTERPOLATION_MEANINGS[] = {
    [INTERPOLATION_LINEAR] = "All, each as likely.",
    [INTERPOLATION_STEPS] = "None: a flow has the first size whose probability is above the draw.",
};
const Choices INTERPOLATION_CHOICES = CHOICES(INTERPOLATION_NAMES, INTERPOLATION_MEANINGS);

static const char *const ARRIVALS_NAMES[] = {
    [ARRIVALS_POISSON] = "poisson",
    [ARRIVALS_LOGNORMAL] = "lognormal",
};
static const char *const ARRIVALS_MEANINGS[] = {
    [ARRIVALS_POISSON] = "With the same chance in every cycle.",
    [ARRIVALS_LOGNORMAL] = "By log-normal gaps, which makes bursts.",
};
const Choices ARRIVALS_CHOICES = CHOICES(ARRIVALS_NAMES, ARRIVALS_MEANINGS);

static const char *const LOCALITY_NAMES[] = {
    [LOCALITY_UNIFORM] = "uniform", [LOCALITY_HADOOP] = "hadoop",     [LOCALITY_WEB] = "web",
    [LOCALITY_CACHE] = "cache",     [LOCALITY_FACEBOOK] = "facebook",
};
static const char *const LOCALITY_MEANINGS[] = {
    [LOCALITY_UNIFORM] = "To any other rank.",
    [LOCALITY_HADOOP] = "13.3% in the rack, 80.9% in the cluster and 3.3% in the datacenter.",
    [LOCALITY_WEB] = "2.7%, 81.3% and 7.3%.",
    [LOCALITY_CACHE] = "0.2%, 13% and 40.7%.",
    [LOCALITY_FACEBOOK] = "12.9%, 57.5% and 11.9%, as over all of Facebook's clusters.",
};
const Choices LOCALITY_CHOICES = CHOICES(LOCALITY_NAMES, LOCALITY_MEANINGS);

static const char *const REDUCTION_NAMES[] = {
    [REDUCTION_LAYERWISE] = "layerwise",
    [REDUCTION_SINGLE] = "single",
    [REDUCTION_BUCKETS] = "buckets",
    [REDUCTION_TREE] = "tree",
};
static const char *const REDUCTION_MEANINGS[] = {
    [REDUCTION_LAYERWISE] =
        "An allreduce for each layer, as soon as the backward pass has been through it.",
    [REDUCTION_SINGLE] = "One allreduce after the backward pass.",
    [REDUCTION_BUCKETS] = "As layerwise, with consecutive layers gathered into buckets.",
    [REDUCTION_TREE] =
        "Caffe's tree of 2015: weights go down before the forward pass, and gradients up after the backward one.",
};
const Choices REDUCTION_CHOICES = CHOICES(REDUCTION_NAMES, REDUCTION_MEANINGS);

static const char *const ALGORITHM_NAMES[] = {
    [ALGORITHM_RING] = "ring",
    [ALGORITHM_HALVING_DOUBLING] = "halving_doubling",
    [ALGORITHM_DOUBLE_TREE] = "double_tree",
    [ALGORITHM_HIERARCHICAL] = "hierarchical",
    [ALGORITHM_PARAMETER_SERVER] = "parameter_server",
};
static const char *const ALGORITHM_MEANINGS[] = {
    [ALGORITHM_RING] = "Reduce-scatter and all-gather round a ring.",
    [ALGORITHM_HALVING_DOUBLING] =
        "The same between partners at halving and then doubling distances.",
    [ALGORITHM_DOUBLE_TREE] =
        "Up and down two binary trees, each with half of the buffer in chunks.",
    [ALGORITHM_HIERARCHICAL] =
        "Rings within sets of local_ranks, and across the sets for each part.",
    [ALGORITHM_PARAMETER_SERVER] = "Every rank pushes to the servers, which return the sums.",
};
const Choices ALGORITHM_CHOICES = CHOICES(ALGORITHM_NAMES, ALGORITHM_MEANINGS);

static const char *const TRACE_SENDS_NAMES[] = {"shared", "in_order"};
static const char *const TRACE_SENDS_MEANINGS[] = {
    "They take turns by the packet.", "One after another, for each of four interfaces."};
const Choices TRACE_SENDS_CHOICES = CHOICES(TRACE_SENDS_NAMES, TRACE_SENDS_MEANINGS);

static const char *const TREE_NAMES[] = {
    [TREE_COMPLETE] = "complete", [TREE_IRREGULAR] = "irregular"};
static const char *const TREE_MEANINGS[] = {
    [TREE_COMPLETE] =
        "Every process above the last level has tree_arity children, and all have the same work.",
    [TREE_IRREGULAR] =
        "The seed draws each process's parent from the level above, and its work within 50% of the mean."};
const Choices TREE_CHOICES = CHOICES(TREE_NAMES, TREE_MEANINGS);

#define BALANCER_NAME(constant, name, information, meaning) #name,
#define BALANCER_MEANING(constant, name, information, meaning) meaning,
static const char *const BALANCER_NAMES[] = {BALANCER_TABLE(BALANCER_NAME)};
static const char *const BALANCER_MEANINGS[] = {BALANCER_TABLE(BALANCER_MEANING)};
const Choices BALANCER_CHOICES = CHOICES(BALANCER_NAMES, BALANCER_MEANINGS);
