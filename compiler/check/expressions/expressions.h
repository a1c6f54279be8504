/* Expressions: their types, and the code that they are lowered to. */
#ifndef MAPC_CHECK_EXPRESSIONS_EXPRESSIONS_H
#define MAPC_CHECK_EXPRESSIONS_EXPRESSIONS_H

#include "check/checker.h"

/* facts.c */
bool known_present(const Checker *c, const Node *path);
void assume(Checker *c, const Node *condition, bool holds);
void assume_present(Checker *c, const Node *path);
void forget(Checker *c, const Node *path);
void forget_assigned(Checker *c, const Node *loop);
const Fact *common_facts(const Fact *left, const Fact *right);

/* literals.c */
Expr *check_number(Checker *c, const Node *node, bool negative);
Expr *as_exact_decimal(Checker *c, Expr *expr); /* NULL unless only literals make it a double */
Expr *fit_decimal_literal(const Expr *literal, const Type *type);           /* NULL unless it fits exactly */
bool check_literal_text(Checker *c, const Expr *literal, const char *kind); /* a regex or a date pattern */
bool check_literal_format(Checker *c, const Expr *literal, Exprs objects);  /* of String.format */
Expr *as_time_literal(const Expr *literal, const Type *type); /* NULL unless it is text that spells one */
bool pattern_has_time(const Expr *literal);

/* nulls.c: an operation on values that may be null takes each operand apart, and then wraps its result. */
typedef struct Lift {
    Statements setup;
    Expr *present; /* NULL while no operand can be null */
} Lift;

Statements keep_written_order(Exprs operands); /* replaces some by the variables that it declares */
Expr *lift_operand(Lift *lift, Expr *operand);
Expr *lift_result(Lift *lift, Expr *result);
Expr *lift_or(Lift *lift, Expr *result, Expr *fallback);
Expr *some_expr(Expr *value);
Expr *is_present(Expr *value);
Expr *assert_present(Expr *value, const char *spelling);

/* conversions.c */
enum { NO_CONVERSION = -1 };
int conversion_cost(Checker *c, Expr *value, const Type *type); /* disregards null and limits */
Expr *convert(Checker *c, Expr *value, const Type *type, const char *receiver);
const Type *common_type(Checker *c, Exprs values); /* NULL if there is none */
const Type *unify(Checker *c, Exprs *values, Span span, const char *what);
Expr *to_text(Expr *value); /* of a value that is not null */
Expr *object_text(Expr *object);
Expr *to_printed_text(Expr *value);

/* casts.c */
Expr *check_cast(Checker *c, const Node *node);
Expr *cast_object(Expr *object, const Type *type);

/* operators.c */
Expr *check_unary(Checker *c, const Node *node);
Expr *check_binary(Checker *c, const Node *node, const Type *expected);
Expr *apply_operator(Checker *c, Operator op, Expr *left, Expr *right, Span span);

/* comparisons.c */
Expr *compare(Checker *c, Operator op, Expr *left, Expr *right, Span span);
Expr *check_membership(Checker *c, Expr *value, Expr *list, Span span);

/* expressions.c: `expected` is a hint for literals, and may be NULL. */
Expr *check_expression(Checker *c, const Node *node, const Type *expected);
Expr *check_as(Checker *c, const Node *node, const Type *type, const char *receiver);
Expr *check_condition(Checker *c, const Node *node);
Expr *check_storable(Checker *c, Expr *value); /* refuses what no column or variable can hold */
Expr *item_of(Checker *c, Expr *list, Expr *index, Span span);

/* names.c */
Expr *check_name(Checker *c, const Node *node);
Expr *check_member(Checker *c, const Node *node);
Expr *member_of(Checker *c, Expr *record, Name name);
const char *static_owner(const Checker *c, const Node *node); /* of Math or java.lang.Math, else NULL */

/* signatures.c */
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

/* calls.c */
Expr *check_call(Checker *c, const Node *node, const Type *expected);
void warn_of_component_variables(Checker *c); /* once the whole job is checked */
Expr *check_construction(Checker *c, const Node *node);
Expr *check_constant(Checker *c, const char *owner, const Node *node);
bool expect_arguments(Checker *c, const Node *call, size_t least, size_t most);

/* intrinsics.c: calls that take more types than a signature can say. Each gives NULL for others. */
Expr *check_intrinsic(Checker *c, const char *name, const Node *node);
Expr *check_intrinsic_method(Checker *c, Expr *receiver, const Node *node);

/* loops.c */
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
Expr *collect(Loop *loop, const char *name, Expr *item);
Statement *check_loop_head(Checker *c, const Node *node, Nodes *conditions, Nodes later, Statements *body);

/* reductions.c */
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

#endif
