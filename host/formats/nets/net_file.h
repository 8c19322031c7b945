// Reads a neural network from Caffe's prototxt, a table of layers or a Hugging Face config.json.
#ifndef ANAX_HOST_FORMATS_NETS_NET_FILE_H
#define ANAX_HOST_FORMATS_NETS_NET_FILE_H

#include "host/formats/file_text.h"
#include "workloads/presets/presets.h"

#include <limits.h>

enum {
    MAX_BATCH_SIZE = 1000000
};

// Of one sample: channels, height and width, or the first of those.
typedef struct {
    double sides[3];
    size_t count;   // Zero if the user gives none.
    bool is_needed; // Set if the net was refused for want of it.
} InputShape;

// A name that ends in .csv or .tsv is a table's. On success the caller frees the layers.
AnaxStatus net_file_read(const FileText *text, InputShape *shape, NeuralNet *net, AnaxError *error);

// By the ending .json, or else by the text.
bool is_hf_config(const FileText *text);

// If the text is a Caffe solver's that names a net's file, gives its path; otherwise "". `*doubt`
// is set if the solver trains otherwise than the net's file says.
AnaxStatus solver_net_path(const FileText *text, char path[PATH_MAX], const char **doubt,
                           AnaxError *error);

// What the readers of layers fill in.
typedef struct {
    Layer *layers;
    NeuralNet net;
    double values, macs;
    InputShape *shape;
} NetDraft;

// Refuses a layer that takes the net past what the model can count.
AnaxStatus net_add_layer(NetDraft *draft, const char *origin, double parameters, double statistics,
                         double macs, AnaxError *error);

AnaxStatus caffe_net_read(const FileText *text, NetDraft *draft, AnaxError *error);
AnaxStatus layer_table_read(const FileText *text, NetDraft *draft, AnaxError *error);

// The net's transformer and doubt are freed with its layers.
AnaxStatus hf_config_read(const FileText *text, NeuralNet *net, AnaxError *error);

#endif
