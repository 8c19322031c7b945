// Files whose meaning depends on other keys: a trace on trace_time_unit, a Chakra trace on a few
// more, and a net on input_shape. Each is read again for each choice, and kept on a shelf.
#ifndef ANAX_HOST_CONFIG_REREADING_H
#define ANAX_HOST_CONFIG_REREADING_H

#include "host/config/texts.h"
#include "workloads/base/keys.h"

extern const TextForm INPUT_SHAPE_FORM;

// Why the two keys do not go together, or NULL.
const char *trace_refusal(const JobKeys *keys);
const char *net_refusal(const JobKeys *keys);

// After a refusal they give what the first key alone does.
const Trace *trace_for(const JobKeys *keys);
const NeuralNet *net_for(const JobKeys *keys);

bool is_chakra(const JobKeys *keys);

// Whether some node of the trace has num_ops or tensor_size.
bool gives_work(const JobKeys *keys);

// GPT-2 in place of a model that is none, which the rules refuse.
const struct Transformer *transformer_for(const JobKeys *keys);

#endif
