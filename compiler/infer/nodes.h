/* The shape that all values of a JSON or XML document have together, and where its records are. */
#ifndef MAPC_INFER_NODES_H
#define MAPC_INFER_NODES_H

#include "infer/evidence.h"

enum { MAX_NESTED_LISTS = 16 };

/* All that was found under one path. */
typedef struct SampleNode {
    struct SampleNode *parent;
    const char *label;
    const char *namespace_uri; /* of an attribute; NULL for anything else */
    VECTOR(struct SampleNode *) children;
    NameTable children_by_key;
    uint64_t records;     /* how often it was an object or an element */
    uint64_t holders;     /* how many of its parent's records held it */
    uint64_t last_holder; /* the number of the last of those */
    int lists;
    uint32_t nullable; /* as in StarterField */
    bool has_nil;
    bool has_blanks; /* in place of a value */
    Evidence values;
} SampleNode;

typedef struct SampleTree {
    const Sample *sample;
    bool is_xml;
    SampleNode root;
    size_t node_count;
    uint64_t size;  /* of the document */
    bool has_twins; /* set by the conclusion: two fields of a record have one name in the file */
} SampleTree;

/* The child under that key, which is made if it is new. */
SampleNode *child_node(SampleTree *tree, SampleNode *parent, const char *key);

/* Notes that the parent's newest record holds the node. False if it did already. */
bool hold_node(SampleNode *node);

/* As the option `record` spells it. */
const char *path_of_node(const SampleNode *node);

/* Adds an input for the records, and one for what lies around them. */
void conclude_tree(SampleTree *tree, const char *format, Starter *starter);

#endif
