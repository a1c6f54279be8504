/* A starter job before it is text: schemas, and the inputs whose rows it passes through. */
#ifndef MAPC_INFER_STARTER_H
#define MAPC_INFER_STARTER_H

#include "infer/infer.h"
#include "support/name_table.h"
#include "support/text.h"
#include "syntax/quoting.h"
#include <stdbool.h>
#include <stdint.h>

typedef struct StarterField {
    const char *label; /* from the sample: any text */
    bool keeps_label;  /* the file knows the field by it */
    const char *type;  /* of a scalar */
    struct StarterSchema *schema;
    int lists;         /* around the scalar or record */
    uint32_t nullable; /* bit n is for what lies inside n lists */
    Strings annotations;
    const char *note;
} StarterField;

typedef struct StarterSchema {
    const char *label; /* NULL if it is written in place */
    VECTOR(StarterField) fields;
    Strings notes;
    const char *name; /* set when it is printed */
} StarterSchema;

typedef struct StarterInput {
    StarterSchema *schema;
    const char *format;
    Strings arguments;
    const char *target;
    bool has_rejects;
    Strings notes;
} StarterInput;

typedef struct Starter {
    Strings preamble; /* lines */
    VECTOR(StarterInput *) inputs;
} Starter;

#define TABLE_TARGET "csv(\"-\")"
#define TREE_TARGET "jsonl(\"-\")"

StarterSchema *new_starter_schema(const char *label);
const char *label_of_path(const char *path); /* the file's name up to its first dot */

/* An input of the sample's file, with its encoding. */
StarterInput *add_file_input(Starter *starter, const Sample *sample, const char *format, const char *target);
void add_text_option(StarterInput *input, const char *name, const char *text);

const char *print_starter(const Starter *starter);

#endif
