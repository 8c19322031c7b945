// What each type of Caffe layer makes of its input.
#ifndef ANAX_HOST_FORMATS_NETS_CAFFE_LAYERS_H
#define ANAX_HOST_FORMATS_NETS_CAFFE_LAYERS_H

#include "host/formats/nets/prototxt.h"

enum {
    AXIS_CHANNELS,
    AXIS_HEIGHT,
    AXIS_WIDTH,
    AXES
};

// Of one sample. Real numbers are exact as far as any limit, and cannot overflow on the way to it.
typedef struct {
    double sides[AXES];
    const Field *hidden_by; // If not NULL, the shape is unknown because of this layer.
    size_t missing_axes;    // The last sides, which are then 1.
} Tensor;

typedef struct {
    const char *path;
    AnaxError *error;
    AnaxStatus status; // The first failure stays.
    const Field *layer;
    const Tensor *inputs;
    size_t input_count, output_number;
    // What the layer's rule works out. The output starts as the first input.
    Tensor output;
    double parameters, statistics, macs, batch_size;
    double biases; // Among the parameters.
} LayerReading;

__attribute__((format(printf, 3, 4))) void refuse_layer(LayerReading *reading, const Field *place,
                                                        const char *format, ...);

// Fills in one output of the layer, and its weights.
void apply_layer(LayerReading *reading);

// From a batch size and up to three sides, in a field that repeats. `limit` values are read at
// most.
Tensor input_tensor(LayerReading *reading, const Field *first, size_t limit);

#endif
