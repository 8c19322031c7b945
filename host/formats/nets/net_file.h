// Reads a neural network from Caffe's prototxt, or from a table of layers.
#ifndef ANAX_HOST_FORMATS_NETS_NET_FILE_H
#define ANAX_HOST_FORMATS_NETS_NET_FILE_H

#include "host/formats/file_text.h"
#include "workloads/presets/presets.h"

enum {
    MAX_BATCH_SIZE = 1000000
};

// A name that ends in .csv or .tsv is a table's. On success the caller frees the layers.
AnaxStatus net_file_read(const FileText *text, NeuralNet *net, AnaxError *error);

// What the two readers fill in.
typedef struct {
    Layer *layers;
    NeuralNet net;
    double values, macs;
} NetDraft;

// Refuses a layer that takes the net past what the model can count.
AnaxStatus net_add_layer(NetDraft *draft, const char *origin, double parameters, double statistics,
                         double macs, AnaxError *error);

AnaxStatus caffe_net_read(const FileText *text, NetDraft *draft, AnaxError *error);
AnaxStatus layer_table_read(const FileText *text, NetDraft *draft, AnaxError *error);

#endif
