/* Types as a job writes them, and the records that its statements build. */
#ifndef MAPC_CHECK_RECORDS_RECORDS_H
#define MAPC_CHECK_RECORDS_RECORDS_H

#include "check/checker.h"

/* schemas.c */
const Type *check_type(Checker *c, const Node *node, const char *name);
const Type *check_row_type(Checker *c, const Node *node, const char *name); /* a record, or an error */
enum { MAX_VALUES = 30000 };
const Type *check_depth(Checker *c, const Type *type, Span span);
const Type *check_room(Checker *c, const Record *record, const Type *type,
                       Span span); /* for one more field */
Record *check_schema(Checker *c, Declaration *declaration);
void declare_runtime_records(Checker *c);

/* annotations.c */
Annotations check_annotations(Checker *c, Nodes nodes, const Type *type);

/* records.c */
typedef struct Built {
    const Type *type;
    Statements body;
} Built;

typedef struct PresetColumn {
    Field *field;
    Expr *value;
} PresetColumn;

typedef struct RecordPlan {
    const char *name;
    Span span;
    Record *schema; /* NULL if the statements decide the columns */
    Variable *target;
    VECTOR(PresetColumn) presets;
} RecordPlan;

Built check_record_body(Checker *c, RecordPlan plan, Nodes nodes);
Expr *check_record_literal(Checker *c, const Node *node, const Type *expected);

/* rules.c */
Expr *check_violations(Checker *c, Expr *value);
Expr *check_validity(Checker *c, Expr *value);
void enforce_rules_on_input(Checker *c, Operation *read);
void enforce_rules_on_output(Checker *c, Statements *body, Variable *row);
void finish_rules(Checker *c);
void note_rules(Checker *c, Record *record);

#endif
