/* The checker's state, and what its files offer one another. */
#ifndef MAPC_CHECK_CHECKER_H
#define MAPC_CHECK_CHECKER_H

#include "check/job.h"
#include "syntax/parse.h"
#include <stdint.h>

/* A name in scope. Lists of bindings and of facts never change, so a scope is saved by copying two pointers.
 */
typedef struct Binding {
    const char *name; /* NULL when the fields of `value` are the names */
    Span span;
    Expr *value;
    bool assignable;
    bool constant;         /* it has one value for all rows of a step */
    bool is_input;         /* `automap` may take its columns */
    Nodes join_conditions; /* of the lookup that found it */
    const char *refusal;   /* why the name cannot be used here */
    struct Deferred *deferred;
    const struct Binding *next;
    size_t position; /* in its list, from 1 at the oldest */
    struct Stretch *stretch;
} Binding;

/* A path, such as row.column, that is known not to be null. */
typedef struct Fact {
    const char *path;
    const struct Fact *next;
} Fact;

typedef struct Scope {
    const Binding *bindings;
    const Fact *facts;
} Scope;

/* A `var` that is computed only if something uses it. */
typedef struct Deferred {
    const Node *node;
    Scope scope;
    Statements *setup;
    Expr *value;
} Deferred;

typedef enum Progress { PROGRESS_NONE, PROGRESS_STARTED, PROGRESS_DONE } Progress;

/* Declarations are checked when they are first needed, so their order in the job is free. */
typedef struct Declaration {
    Node *node;
    Progress progress;
    Record *record;
    Function *function;
    Connection *connection;
} Declaration;

typedef struct FlowName {
    Name name;
    Declaration *declaration;
    Flow *flow; /* NULL until its declaration is checked, and after an error */
    Step *step;
    struct FlowName *next;
} FlowName;

/* One job file with those that it includes. */
typedef struct Module {
    Job *job;
    NameTable schemas, functions, connections; /* of Declaration */
    NameTable included;
    Nodes params, contexts, tests, actions;
    Node *timezone;
    Scope globals;
    bool running; /* its actions are being checked, so to run it now would be a cycle */
    bool has_syntax_errors;
    Section *entry; /* of a job that another runs */
} Module;

typedef enum Place { PLACE_ACTIONS, PLACE_FLOWS, PLACE_FUNCTION } Place;

/* All that depends on where in the job the checker is. */
typedef struct Context {
    Module *module;
    Place place;
    Scope scope;
    Scope step_scope; /* what every flow of the step sees */
    FlowName *flows;
    Step *step;           /* whose flows are being checked */
    Operation *operation; /* that is being checked */
    Function *function;
    struct Builder *builder;
    struct Aggregation *aggregation;
    Expr *placeholder; /* ${0} */
    int loop_depth;
} Context;

typedef struct Checker {
    Diagnostics *diagnostics;
    Job *root;
    Context at;
    NameTable modules;  /* by real path */
    NameTable builtins; /* of Overloads, by name */
    struct Rules *rules;
    Record *reject_record, *error_record, *file_record;
    Exprs addresses;        /* literals that start as a database's address does */
    bool has_server;        /* a connection that takes a password */
    bool rehearsing;        /* for a test or a preview, which act on nothing outside */
    size_t test_number;     /* from 1; 0 for none */
    const Node *test;       /* that is being run */
    int depth;              /* of declarations and conversions that wait for one another */
    size_t conversion_size; /* the fields that the conversion of a record has come to so far */
} Checker;

/* scope.c */
Expr *fail_at(Checker *c, Span span, const char *format, ...) __attribute__((format(printf, 3, 4)));
const char *suggest(Checker *c, const char *misspelt, Strings candidates);
bool wants_suggestion(const Checker *c, const char *misspelt);
Binding *bind(Checker *c, const char *name, Span span, Expr *value);
Binding *bind_again(Checker *c, const Binding *binding); /* a copy, in the present scope */
const Binding *find_binding(const Checker *c, const char *name);
Strings names_in_scope(const Checker *c);
void note_reference(Checker *c, Span span, Span declaration, const Type *type);
const char *binding_name(const Node *node); /* of `x` or `Var.x`, else NULL */
bool is_named(const Node *node, const char *name);
bool any_node(const Node *node, bool (*test)(const Node *node, const void *data), const void *data);
bool mentions(const Node *node, const char *name);
bool enter_nested(Checker *c, Span span); /* false after an error; else leave with c->depth-- */

/* expressions/facts.c */
bool known_present(const Checker *c, const Node *path);
void assume(Checker *c, const Node *condition, bool holds);
void assume_present(Checker *c, const Node *path);
void forget(Checker *c, const Node *path);
void forget_assigned(Checker *c, const Node *loop);
const Fact *common_facts(const Fact *left, const Fact *right);

/* records/schemas.c */
const Type *check_type(Checker *c, const Node *node, const char *name);
const Type *check_row_type(Checker *c, const Node *node, const char *name); /* a record, or an error */
enum { MAX_VALUES = 30000 };
const Type *check_depth(Checker *c, const Type *type, Span span);
const Type *check_room(Checker *c, const Record *record, const Type *type,
                       Span span); /* for one more field */
Record *check_schema(Checker *c, Declaration *declaration);
void declare_runtime_records(Checker *c);

/* records/annotations.c */
Annotations check_annotations(Checker *c, Nodes nodes, const Type *type);

/* expressions/literals.c */
Expr *check_number(Checker *c, const Node *node, bool negative);
Expr *as_exact_decimal(Checker *c, Expr *expr); /* NULL unless only literals make it a double */
Expr *fit_decimal_literal(const Expr *literal, const Type *type);           /* NULL unless it fits exactly */
bool check_literal_text(Checker *c, const Expr *literal, const char *kind); /* a regex or a date pattern */
bool check_literal_format(Checker *c, const Expr *literal, Exprs objects);  /* of String.format */
Expr *as_time_literal(const Expr *literal, const Type *type); /* NULL unless it is text that spells one */
bool pattern_has_time(const Expr *literal);

/* expressions/nulls.c: an operation on values that may be null takes each operand apart, and then wraps its
 * result. */
typedef struct Lift {
    Statements setup;
    Expr *present; /* NULL while no operand can be null */
} Lift;

Expr *lift_operand(Lift *lift, Expr *operand);
Expr *lift_result(Lift *lift, Expr *result);
Expr *lift_or(Lift *lift, Expr *result, Expr *fallback);
Expr *some_expr(Expr *value);
Expr *is_present(Expr *value);
Expr *assert_present(Expr *value, const char *spelling);

/* expressions/conversions.c */
enum { NO_CONVERSION = -1 };
int conversion_cost(Checker *c, Expr *value, const Type *type); /* disregards null and limits */
Expr *convert(Checker *c, Expr *value, const Type *type, const char *receiver);
const Type *common_type(Checker *c, Exprs values); /* NULL if there is none */
const Type *unify(Checker *c, Exprs *values, Span span, const char *what);
Expr *to_text(Expr *value); /* of a value that is not null */
Expr *to_printed_text(Expr *value);

/* expressions/casts.c */
Expr *check_cast(Checker *c, const Node *node);
Expr *cast_object(Expr *object, const Type *type);

/* expressions/operators.c */
Expr *check_unary(Checker *c, const Node *node);
Expr *check_binary(Checker *c, const Node *node, const Type *expected);
Expr *apply_operator(Checker *c, Operator op, Expr *left, Expr *right, Span span);

/* expressions/comparisons.c */
Expr *compare(Checker *c, Operator op, Expr *left, Expr *right, Span span);
Expr *check_membership(Checker *c, Expr *value, Expr *list, Span span);

/* expressions/expressions.c: `expected` is a hint for literals, and may be NULL. */
Expr *check_expression(Checker *c, const Node *node, const Type *expected);
Expr *check_as(Checker *c, const Node *node, const Type *type, const char *receiver);
Expr *check_condition(Checker *c, const Node *node);
Expr *check_storable(Checker *c, Expr *value); /* refuses what no column or variable can hold */
Expr *item_of(Checker *c, Expr *list, Expr *index, Span span);

/* expressions/names.c */
Expr *check_name(Checker *c, const Node *node);
Expr *check_member(Checker *c, const Node *node);
Expr *member_of(Checker *c, Expr *record, Name name);
const char *static_owner(const Checker *c, const Node *node); /* of Math or java.lang.Math, else NULL */

/* expressions/signatures.c */
typedef struct Parameter {
    const Type *type;
    const char *pattern; /* "regex", "datepattern" or "daypattern", else NULL */
} Parameter;

typedef struct Signature {
    const Builtin *builtin;
    const char *header;
    VECTOR(Parameter) parameters;
    bool variadic, is_constant;
    const Type *result;
} Signature;

typedef VECTOR(Signature) Signatures;

/* A method goes by ".name", and a constructor by "new Owner". */
Signatures find_signatures(Checker *c, const char *name);
Strings method_names(Checker *c, const Type *receiver);
bool fits_receiver(const Type *given, const Type *wanted);
Strings builtin_names(Checker *c, const char *prefix);
const Type *type_of_spelling(const char *spelling);

/* expressions/calls.c */
Expr *check_call(Checker *c, const Node *node, const Type *expected);
Expr *check_construction(Checker *c, const Node *node);
Expr *check_constant(Checker *c, const char *owner, const Node *node);
bool expect_arguments(Checker *c, const Node *call, size_t least, size_t most);

/* expressions/intrinsics.c: the calls that take more types than a signature can say. Each gives NULL for
 * other calls. */
Expr *check_intrinsic(Checker *c, const char *name, const Node *node);
Expr *check_intrinsic_method(Checker *c, Expr *receiver, const Node *node);

/* program/functions.c */
Function *check_function(Checker *c, Declaration *declaration);
Expr *check_invocation(Checker *c, Declaration *declaration, const Node *node);

/* program/statements.c: each says whether the end of what it checked can be reached. */
bool check_block(Checker *c, Nodes nodes, Statements *body);
bool check_statement(Checker *c, Node *node, Statements *body);
Variable *check_variable(Checker *c, const Node *node, Statements *body, bool assignable);
void check_assignment(Checker *c, const Node *node, Statements *body);

/* expressions/loops.c */
typedef struct Loop {
    Statements setup;
    Statements *body;  /* runs for each item */
    Statements levels; /* the nested loops around `body` */
    Expr *item;
} Loop;

Loop check_loop(Checker *c, const Node *node, const Type *expected_item); /* a loop, a list or a flow */
Loop loop_over(Expr *list);
void continue_while(Loop *loop, Expr *condition);
Expr *declare_ahead(Loop *loop, const char *name, Expr *start);
Expr *collect(Loop *loop, Expr *item);
Statement *check_loop_head(Checker *c, const Node *node, Nodes *conditions, Nodes later, Statements *body);

/* expressions/reductions.c */
typedef enum Reduction {
    REDUCE_COUNT,
    REDUCE_COUNT_DISTINCT,
    REDUCE_SUM,
    REDUCE_AVG,
    REDUCE_MIN,
    REDUCE_MAX,
    REDUCE_FIRST,
    REDUCE_LAST,
    REDUCE_JOIN,
    REDUCE_LIST,
    REDUCE_ANY,
    REDUCE_ALL,
    REDUCE_NONE,
} Reduction;

Reduction reduction_named(const char *name);
Expr *reduction_argument(Checker *c, Reduction reduction, Expr *item, Span span); /* converted for it */
const Type *reduction_type(Checker *c, Reduction reduction, const Type *item, const Type *expected,
                           Span span);
Expr *check_reduction(Checker *c, Reduction reduction, const Node *node, const Type *expected);
Expr *reduce(Checker *c, Reduction reduction, Loop loop, const Type *result, Expr *separator);

/* flows/joins.c */
Nodes conjuncts(Node *condition);
Expr *check_conjuncts(Checker *c, Nodes conditions); /* NULL for none; it assumes them */
/* Takes out of `conditions` what a table can hash. `later` are loop heads that the keys cannot see. */
Join check_join(Checker *c, Flow *flow, Name name, Nodes *conditions, Nodes later);
void load_table(Checker *c, Table *table);
Table *kept_table(Flow *flow);

/* records/records.c */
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

/* records/rules.c */
Expr *check_violations(Checker *c, Expr *value);
Expr *check_validity(Checker *c, Expr *value);
void enforce_rules_on_input(Checker *c, Operation *read);
void enforce_rules_on_output(Checker *c, Statements *body, Variable *row);
void finish_rules(Checker *c);
void note_rules(Checker *c, Record *record);

/* flows/endpoints.c: `use` is one of the first four FormatFlags. */
Endpoint *check_endpoint(Checker *c, const Node *call, FormatFlags use, const char *flow, const Type *row);
Expr *check_connection_name(Checker *c, const Node *node);
Connection *check_connection(Checker *c, Declaration *declaration);
void check_passwords(Checker *c, const Endpoint *connection);

/* For an address that reaches its connection by an assignment, an argument or a function. */
Expr *note_if_address(Checker *c, Expr *literal, Span span);
void check_noted_addresses(Checker *c);
Expr *check_object_list(Checker *c, Nodes nodes, size_t first);

/* flows/flows.c */
bool is_flow_statement(const Node *node);
void check_flows(Checker *c, Nodes nodes, Step *step);
FlowName *find_flow_name(const Checker *c, const char *name);
Flow *find_any_flow(Checker *c, Name name); /* NULL after an error */
Flow *find_flow(Checker *c, Name name);     /* the same, but not an input with arguments */
Flow *use_flow(Checker *c, Name name);      /* the same, as a flow of this step */
Flow *in_this_step(Checker *c, Flow *flow);
Operation *begin_operation(Checker *c, OperationKind kind, Span span, Flow *input);
void end_operation(Checker *c, Operation *operation);
Flow *add_output(Checker *c, Operation *operation, Name name, const Type *type); /* hidden without a span */
Variable *row_variable(Flow *flow, const char *name);
Variable *bind_row(Checker *c, Flow *flow, Name name);
void check_wiring(Checker *c); /* once every step is checked */

/* flows/maps.c */
void check_map(Checker *c, const Node *node);
Operation *begin_map(Checker *c, Span span, Flow *input, Variable *row);
Variable *add_output_row(Operation *map, Statements *body, Name name, const Type *type);
Expr *check_deferred(Checker *c, const Binding *binding);

/* flows/lookups.c: gives NULL after an error. */
Statement *check_lookup(Checker *c, const Node *node, Statements *body);

/* flows/reshaping.c */
void check_reshaping(Checker *c, const Node *node);
Projection *check_keys(Checker *c, Flow *flow, const Node *node);
const char *key_name(const Node *key);
void add_projected(Projection *projection, const char *name, Expr *value);

/* flows/aggregates.c */
void check_aggregate(Checker *c, const Node *node);
Expr *check_accumulation(Checker *c, Reduction reduction, const Node *node, const Type *expected);

/* program/steps.c */
bool check_actions(Checker *c, Nodes nodes, Statements *body);
bool check_control_action(Checker *c, Node *node, Statements *body); /* false for other statements */
void share_with_steps(Checker *c, Statement *loop); /* lets the steps inside a loop see its variables */

/* program/actions.c: false for other calls. */
bool check_action_call(Checker *c, const Node *call, Statements *body);
void check_load_context(Checker *c, const Node *node, Statements *body);
void note_action(Checker *c, Span span);
Expr *print_expr(Checker *c, Expr *value);

/* program/modules.c */
Module *load_module(Checker *c, const Source *source);
void check_module(Checker *c, Module *module);
void check_run(Checker *c, const Node *node, Statements *body);
Module *check_root(Checker *c, const Source *source);
Checker *new_checker(Diagnostics *diagnostics);
const char *path_beside(const Source *source, const char *path);

/* program/rehearsals.c */
void check_tests(Checker *c, Module *module);
const Node *test_value_of_param(const Checker *c, const char *name); /* NULL if the test gives none */
Expr *test_files(Checker *c, const Type *type);

/* program/params.c */
void check_params(Checker *c, Module *module);
void add_param_defaults(Checker *c, Module *module, Statements *body);
void add_param_arguments(Checker *c, Module *child, const Node *run, Statements *body);
Expr *load_param_expr(Expr *record, Expr *name, Expr *value);

#endif
