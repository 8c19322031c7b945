// A small JSON file, as json-c's tree.
#ifndef ANAX_HOST_FORMATS_JSON_TEXT_H
#define ANAX_HOST_FORMATS_JSON_TEXT_H

#include "host/formats/file_text.h"

#include <json-c/json_object.h>
#include <stdbool.h>

bool starts_json_object(const FileText *text);

// A refusal names the line. Otherwise the caller releases the tree with json_object_put.
AnaxStatus json_text_parse(const FileText *text, json_object **root, AnaxError *error);

#endif
