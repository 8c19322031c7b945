#include "host/formats/nets/caffe_layers.h"

#include "core/error.h"
#include "host/formats/input_file.h"
#include "host/formats/number.h"
#include "host/formats/text.h"

#include <math.h>
#include <string.h>

#define REQUIRED NAN

void refuse_layer(LayerReading *reading, const Field *place, const char *format, ...) {
    if (reading->status != ANAX_OK) {
        return;
    }
    char origin[ORIGIN_BYTES], cause[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    origin_format(origin, reading->path, place->line);
    reading->status = FAIL(reading->error, ANAX_BAD_INPUT, "%s: in \"%.80s\", %s", origin,
                           value_in(reading->layer, "name"), cause);
}

static double number_of(LayerReading *reading, const Field *field, double least) {
    int64_t number = 0;
    if (!field->value || number_parse(field->value, 0, &number) != NUMBER_OK ||
        (double)number < least || number > INT32_MAX) {
        refuse_layer(reading, field, "%s must be a whole number from %.0f to %d", field->name,
                     least, INT32_MAX);
        return 1;
    }
    return (double)number;
}

static double number_in(LayerReading *reading, const Field *block, const char *name, double least,
                        double usual) {
    const Field *field = field_in(block, name);
    if (!field && isnan(usual)) {
        refuse_layer(reading, block ? block : reading->layer, "%s is missing", name);
        return 1;
    }
    return field ? number_of(reading, field, least) : usual;
}

static bool flag_in(const Field *block, const char *name, bool usual) {
    const char *value = value_in(block, name);
    return *value ? strchr("tT1", *value) != NULL : usual;
}

// As `name_h` or `name_w`, or else `repeated` with one value for both or one for each.
static double along(LayerReading *reading, const Field *block, size_t axis, const char *name,
                    const char *repeated, double usual) {
    char own_name[20];
    snprintf(own_name, sizeof own_name, "%s_%c", name, axis == AXIS_HEIGHT ? 'h' : 'w');
    const double least = usual == 0 ? 0 : 1;
    const Field *own = field_in(block, own_name);
    own = own || axis == AXIS_HEIGHT ? own : field_again(field_in(block, repeated));
    return own ? number_of(reading, own, least) : number_in(reading, block, repeated, least, usual);
}

static double values_in(const Tensor *tensor) {
    return tensor->sides[AXIS_CHANNELS] * tensor->sides[AXIS_HEIGHT] * tensor->sides[AXIS_WIDTH];
}

static size_t axes_of(const Tensor *tensor) {
    return AXES - tensor->missing_axes;
}

static double axis_in(LayerReading *reading, const Field *block, const char *old_name) {
    const double axis =
        number_in(reading, block, "axis", -4, number_in(reading, block, old_name, 0, 1));
    return axis < 0 ? axis + (double)axes_of(&reading->output) : axis - 1;
}

static const Field *settings_with_weights(LayerReading *reading, const char *name) {
    const Field *hider = reading->output.hidden_by, *settings = field_in(reading->layer, name);
    if (hider) {
        refuse_layer(
            reading, reading->layer,
            "the size of the input is unknown, since \"%.80s\" on line %zu does not give it; use an Input layer, a crop_size or a table of layers",
            value_in(hider, "name"), hider->line);
    }
    if (axis_in(reading, settings, "axis") != AXIS_CHANNELS ||
        number_in(reading, settings, "num_axes", -1, 1) != 1) {
        refuse_layer(reading, settings, "only axis 1 is supported; use a table of layers");
    }
    return settings;
}

static void hide_shape(LayerReading *reading) {
    reading->output = (Tensor){{1, 1, 1}, reading->layer, 0};
}

static void convolve(LayerReading *reading, bool is_transposed) {
    const Field *settings = settings_with_weights(reading, "convolution_param");
    double *sides = reading->output.sides;
    const double outputs = number_in(reading, settings, "num_output", 1, REQUIRED),
                 groups = number_in(reading, settings, "group", 1, 1);
    if (fmod(sides[AXIS_CHANNELS], groups) != 0 || fmod(outputs, groups) != 0) {
        refuse_layer(reading, settings,
                     "group must divide both the input's channels and num_output");
    }
    double weights = sides[AXIS_CHANNELS] / groups * outputs, positions = 1;
    for (size_t axis = AXIS_HEIGHT; axis < axes_of(&reading->output); axis++) {
        const double kernel = along(reading, settings, axis, "kernel", "kernel_size", REQUIRED);
        const double stride = along(reading, settings, axis, "stride", "stride", 1);
        const double padding = 2 * along(reading, settings, axis, "pad", "pad", 0);
        const double extent =
            along(reading, settings, axis, "dilation", "dilation", 1) * (kernel - 1) + 1;
        const double before = sides[axis];
        sides[axis] = is_transposed ? stride * (before - 1) + extent - padding
                                    : floor((before + padding - extent) / stride) + 1;
        positions *= is_transposed ? before : sides[axis];
        weights *= kernel;
    }
    sides[AXIS_CHANNELS] = outputs;
    reading->biases = flag_in(settings, "bias_term", true) ? outputs : 0;
    reading->parameters = weights + reading->biases;
    reading->macs = weights * positions * (double)reading->input_count;
}

static void convolution(LayerReading *reading) {
    convolve(reading, false);
}

static void deconvolution(LayerReading *reading) {
    convolve(reading, true);
}

static void pooling(LayerReading *reading) {
    const Field *settings = field_in(reading->layer, "pooling_param");
    const bool is_global = flag_in(settings, "global_pooling", false);
    const bool rounds_down = equal_ignoring_case(value_in(settings, "round_mode"), "floor") ||
                             !flag_in(settings, "ceil_mode", true);
    for (size_t axis = AXIS_HEIGHT; axis < AXES; axis++) {
        double *side = &reading->output.sides[axis];
        const double kernel =
            is_global ? *side : along(reading, settings, axis, "kernel", "kernel_size", REQUIRED);
        const double stride = along(reading, settings, axis, "stride", "stride", 1),
                     pad = along(reading, settings, axis, "pad", "pad", 0);
        const double steps = (rounds_down ? floor : ceil)((*side + 2 * pad - kernel) / stride);
        *side = steps + (pad > 0 && steps * stride >= *side + pad ? 0 : 1);
    }
}

static void inner_product(LayerReading *reading) {
    const Field *settings = settings_with_weights(reading, "inner_product_param");
    const double outputs = number_in(reading, settings, "num_output", 1, REQUIRED);
    reading->macs = outputs * values_in(&reading->output);
    reading->biases = flag_in(settings, "bias_term", true) ? outputs : 0;
    reading->parameters = reading->macs + reading->biases;
    reading->output = (Tensor){{outputs, 1, 1}, NULL, AXES - 1};
}

static void embed(LayerReading *reading) {
    const Field *settings = field_in(reading->layer, "embed_param");
    const double outputs = number_in(reading, settings, "num_output", 1, REQUIRED);
    reading->biases = flag_in(settings, "bias_term", true) ? outputs : 0;
    reading->parameters =
        outputs * number_in(reading, settings, "input_dim", 1, REQUIRED) + reading->biases;
    if (reading->output.missing_axes == 0) {
        hide_shape(reading);
    } else {
        reading->output.sides[AXES - reading->output.missing_axes--] = outputs;
    }
}

static void batch_norm(LayerReading *reading) {
    settings_with_weights(reading, "batch_norm_param");
    reading->statistics = 2 * reading->output.sides[AXIS_CHANNELS] + 1;
}

// A second input takes the place of the weights.
static void scale(LayerReading *reading) {
    const bool has_bias = flag_in(field_in(reading->layer, "scale_param"), "bias_term", false);
    if (has_bias || reading->input_count == 1) {
        settings_with_weights(reading, "scale_param");
        reading->biases =
            has_bias && reading->input_count == 1 ? reading->output.sides[AXIS_CHANNELS] : 0;
        reading->parameters =
            reading->output.sides[AXIS_CHANNELS] * (has_bias + (reading->input_count == 1));
    }
}

static void bias(LayerReading *reading) {
    if (reading->input_count == 1) {
        settings_with_weights(reading, "bias_param");
        reading->parameters = reading->output.sides[AXIS_CHANNELS];
    }
}

static void prelu(LayerReading *reading) {
    const bool is_shared =
        flag_in(settings_with_weights(reading, "prelu_param"), "channel_shared", false);
    reading->parameters = is_shared ? 1 : reading->output.sides[AXIS_CHANNELS];
}

static void keep_shape(LayerReading *reading) {
    (void)reading;
}

static void concat(LayerReading *reading) {
    const double axis = axis_in(reading, field_in(reading->layer, "concat_param"), "concat_dim");
    if (axis < 0 || axis >= AXES) {
        hide_shape(reading);
        return;
    }
    for (const Tensor *input = reading->inputs + 1; input < reading->inputs + reading->input_count;
         input++) {
        reading->output.sides[(size_t)axis] += input->sides[(size_t)axis];
        reading->output.hidden_by = input->hidden_by ? input->hidden_by : reading->output.hidden_by;
    }
}

static void slice(LayerReading *reading) {
    const Field *settings = field_in(reading->layer, "slice_param");
    const double axis = axis_in(reading, settings, "slice_dim");
    if (axis < 0 || axis >= AXES) {
        hide_shape(reading);
        return;
    }
    double *side = &reading->output.sides[(size_t)axis], start = 0, parts = 0;
    const Field *point = field_in(settings, "slice_point");
    for (const Field *top = point ? NULL : field_in(reading->layer, "top"); top;
         top = field_again(top)) {
        parts++;
    }
    for (size_t before = 0; point && before < reading->output_number;
         before++, point = field_again(point)) {
        start = number_of(reading, point, 1);
    }
    *side =
        parts > 0 ? floor(*side / parts) : (point ? number_of(reading, point, 1) : *side) - start;
}

static void flatten(LayerReading *reading) {
    const Field *settings = field_in(reading->layer, "flatten_param");
    if (axis_in(reading, settings, "axis") != AXIS_CHANNELS ||
        number_in(reading, settings, "end_axis", -4, -1) != -1) {
        hide_shape(reading);
    }
    reading->output =
        (Tensor){{values_in(&reading->output), 1, 1}, reading->output.hidden_by, AXES - 1};
}

// The sides from the axis on become the second input's.
static void crop(LayerReading *reading) {
    const Field *settings = field_in(reading->layer, "crop_param");
    const double first =
        field_in(settings, "axis") ? axis_in(reading, settings, "axis") : AXIS_HEIGHT;
    const Tensor *reference = &reading->inputs[reading->input_count - 1];
    for (size_t axis = (size_t)fmax(first, 0); axis < AXES; axis++) {
        reading->output.sides[axis] = reference->sides[axis];
    }
    reading->output.hidden_by =
        reference->hidden_by ? reference->hidden_by : reading->output.hidden_by;
}

// 0 keeps a side, and -1 takes what the others leave.
static void reshape(LayerReading *reading) {
    const Field *settings = field_in(reading->layer, "reshape_param");
    const Field *batch = field_in(field_in(settings, "shape"), "dim"), *side = field_again(batch);
    const double samples = batch ? number_of(reading, batch, -1) : 0;
    reading->output.missing_axes = 0;
    for (size_t axis = 0; axis < AXES; axis++, side = field_again(side)) {
        reading->output.missing_axes += !side;
        const double given = side ? number_of(reading, side, -1) : 1;
        reading->output.sides[axis] = given == 0 ? reading->inputs->sides[axis] : given;
    }
    for (size_t axis = 0; axis < AXES; axis++) {
        if (reading->output.sides[axis] < 0) {
            reading->output.sides[axis] =
                floor(values_in(reading->inputs) / -values_in(&reading->output));
        }
    }
    if (side || field_in(settings, "axis") || (samples > 0 && samples != reading->batch_size) ||
        values_in(&reading->output) != values_in(reading->inputs)) {
        hide_shape(reading);
    }
}

Tensor input_tensor(LayerReading *reading, const Field *first, size_t limit) {
    Tensor tensor = {{1, 1, 1}, first ? NULL : reading->layer, AXES};
    reading->batch_size =
        first && reading->batch_size == 0 ? number_of(reading, first, 1) : reading->batch_size;
    const Field *side = field_again(first);
    for (size_t axis = 0; side && axis + 1 < limit; axis++, side = field_again(side)) {
        if (axis == AXES) {
            refuse_layer(reading, side,
                         "an input may have at most 4 dimensions; use a table of layers");
            break;
        }
        tensor.sides[axis] = number_of(reading, side, 1);
        tensor.missing_axes--;
    }
    return tensor;
}

static void input(LayerReading *reading) {
    const Field *settings = field_in(reading->layer, "input_param");
    const Field *shape =
        field_in(settings ? settings : field_in(reading->layer, "dummy_data_param"), "shape");
    for (size_t before = 0; before < reading->output_number && field_again(shape); before++) {
        shape = field_again(shape);
    }
    reading->output = input_tensor(reading, field_in(shape, "dim"), SIZE_MAX);
}

// The images are in a database, so their size is known only if the layer crops or resizes them.
static void data(LayerReading *reading) {
    const Field *settings = reading->layer->children,
                *transform = field_in(reading->layer, "transform_param");
    while (settings && !field_in(settings, "batch_size")) {
        settings = settings->next;
    }
    reading->batch_size = reading->batch_size != 0
                              ? reading->batch_size
                              : number_in(reading, settings, "batch_size", 1, 0);
    const double cropped = number_in(reading, transform, "crop_size", 0,
                                     number_in(reading, settings, "crop_size", 0, 0));
    const bool is_grey =
        flag_in(transform, "force_gray", false) || !flag_in(settings, "is_color", true);
    reading->output =
        (Tensor){{number_in(reading, settings, "channels", 1, is_grey ? 1 : 3),
                  cropped != 0 ? cropped
                               : number_in(reading, settings, "new_height", 0,
                                           number_in(reading, settings, "height", 0, 0)),
                  cropped != 0 ? cropped
                               : number_in(reading, settings, "new_width", 0,
                                           number_in(reading, settings, "width", 0, 0))},
                 NULL,
                 0};
    if (values_in(&reading->output) == 0 || reading->output_number > 0) {
        hide_shape(reading);
    }
}

// Names are in lower case and without underscores, which makes V1's the same as today's.
static const struct {
    void (*apply)(LayerReading *reading);
    const char *names;
} RULES[] = {
    {input, " input dummydata "},
    {data, " data imagedata memorydata windowdata hdf5data "},
    {convolution, " convolution "},
    {deconvolution, " deconvolution "},
    {pooling, " pooling "},
    {inner_product, " innerproduct "},
    {embed, " embed "},
    {batch_norm, " batchnorm "},
    {scale, " scale "},
    {bias, " bias "},
    {prelu, " prelu "},
    {concat, " concat "},
    {slice, " slice "},
    {flatten, " flatten "},
    {crop, " crop "},
    {reshape, " reshape "},
    {keep_shape,
     " relu elu sigmoid tanh absval bnll clip swish power exp log threshold lrn mvn dropout softmax eltwise split silence "},
    {hide_shape,
     " accuracy argmax reduction tile spp filter batchreindex im2col hdf5output softmaxwithloss softmaxloss euclideanloss hingeloss contrastiveloss infogainloss multinomiallogisticloss sigmoidcrossentropyloss "},
};

void apply_layer(LayerReading *reading) {
    const char *type = value_in(reading->layer, "type");
    char name[48];
    Text plain = text_in(name, sizeof name);
    text_add(&plain, " ");
    for (const char *letter = type; *letter && plain.length + 1 < sizeof name; letter++) {
        if (*letter != '_' && *letter != ' ') {
            text_add(&plain, "%c", lower_case(*letter));
        }
    }
    text_add(&plain, " ");
    size_t rule = 0;
    while (rule < sizeof RULES / sizeof *RULES && !strstr(RULES[rule].names, name)) {
        rule++;
    }
    if (!*type) {
        refuse_layer(reading, reading->layer, "type is missing");
    } else if (rule == sizeof RULES / sizeof *RULES) {
        refuse_layer(
            reading, field_in(reading->layer, "type"),
            "the layer type \"%.80s\" is not supported, and may hold weights; use a table of layers",
            type);
    } else if (reading->input_count == 0 && RULES[rule].apply != input &&
               RULES[rule].apply != data) {
        refuse_layer(reading, reading->layer, "bottom is missing");
    } else {
        reading->output = reading->input_count ? reading->inputs[0] : reading->output;
        RULES[rule].apply(reading);
    }
    const double *sides = reading->output.sides;
    if (!reading->output.hidden_by &&
        !(fmin(sides[0], fmin(sides[1], sides[2])) >= 1 && values_in(&reading->output) <= 1e15)) {
        refuse_layer(reading, reading->layer, "the output would be %.0f by %.0f by %.0f", sides[0],
                     sides[1], sides[2]);
    }
}
