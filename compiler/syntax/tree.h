/* A job as it was written. Each kind's comment shows its syntax with the members that it fills. */
#ifndef MAPC_SYNTAX_TREE_H
#define MAPC_SYNTAX_TREE_H

#include "support/pool.h"
#include "syntax/source.h"
#include <stdbool.h>

typedef enum NodeKind {
    /* Types. `T?` sets `nullable` on T's node. */
    NODE_NAMED_TYPE,  /* name, or name(arguments) with NUMBER arguments */
    NODE_RECORD_TYPE, /* { items }, each a FIELD or a CHECK */
    NODE_LIST_TYPE,   /* [type] */
    NODE_FIELD,       /* name: type annotations; also a parameter */
    NODE_ANNOTATION,  /* @name, or @name(arguments) */
    NODE_CHECK,       /* check [warning] left: condition else value; `warning` is a flag; left is a NUMBER */

    /* Expressions. Parentheses leave no node: they set `parenthesized` and widen no span. */
    NODE_NUMBER,    /* text: as written, suffix and all, without underscores and without a sign */
    NODE_STRING,    /* text and text_size: decoded; a text block too */
    NODE_CHARACTER, /* likewise */
    NODE_TRUE,
    NODE_FALSE,
    NODE_NULL,
    NODE_NAME,          /* name */
    NODE_PLACEHOLDER,   /* ${0} */
    NODE_MEMBER,        /* left.name */
    NODE_INDEX,         /* left[right] */
    NODE_CALL,          /* name(arguments), or left.name(arguments); a bare LOOP may be an argument */
    NODE_NEW,           /* new name(arguments); name is the whole dotted name */
    NODE_NAMED,         /* name: value, as an argument */
    NODE_UNARY,         /* op value: one of NEGATE, PLUS, NOT, COMPLEMENT */
    NODE_BINARY,        /* left op right */
    NODE_ASSERT,        /* value! */
    NODE_CAST,          /* (name) value; name is the whole dotted name */
    NODE_CONDITIONAL,   /* condition ? left : right */
    NODE_TRY,           /* try left else right */
    NODE_SWITCH,        /* switch (value) { items } */
    NODE_CASE,          /* case arguments -> value; `default` has no arguments */
    NODE_LIST,          /* [items] */
    NODE_RECORD,        /* { body } */
    NODE_LOOP,          /* value items, in brackets or bare: LOOP_FORs and then the other clauses, in order */
    NODE_LOOP_FOR,      /* for name[, alias] in value */
    NODE_LOOP_DISTINCT, /* distinct by keys */
    NODE_LOOP_GROUP,    /* group by keys into name */
    NODE_LOOP_ORDER,    /* order by keys */
    NODE_LOOP_LIMIT,    /* limit value */
    NODE_KEY,           /* [name =] value [asc | desc]; `descending` is a flag */

    /* Statements. The grammar takes any statement in any body, and the checker says where each belongs. */
    NODE_VAR,       /* var name[: type] = value; */
    NODE_STATE,     /* state name: type = value; */
    NODE_ASSIGN,    /* left = value; or left op= value; (x++ is x += 1) */
    NODE_COLUMN,    /* name: type annotations = value; */
    NODE_COPY_ALL,  /* left.* [except (items)]; each item is a NAME */
    NODE_AUTOMAP,   /* automap; */
    NODE_COPY_EACH, /* items = arguments; with a comma or a RANGE on either side */
    NODE_RANGE,     /* left..name; left is a NAME or a MEMBER */
    NODE_APPLY,     /* apply value to items; each item is a NAME */
    NODE_IF,        /* if (condition) { body } [else { else_body }]; `else if` is an else_body of one IF */
    NODE_FOR,       /* for (name[, alias] in value) { body } */
    NODE_WHILE,     /* while (condition) { body } */
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN,   /* return value; */
    NODE_EVALUATE, /* value; where value is a CALL */
    NODE_WHERE,    /* where condition; also a loop's clause */
    NODE_FLATTEN,  /* for name[, alias] in value; */
    /* [inner] lookup name[(arguments) [cached]] [as alias] [mode]
       [on condition] [nulls match] [where value]; */
    NODE_LOOKUP,
    NODE_OUTPUT, /* output name[: type] [role] [where condition] { body } */

    NODE_INCLUDE,    /* include value; a STRING */
    NODE_TIMEZONE,   /* timezone value; a STRING */
    NODE_PARAM,      /* param name: type annotations [= value]; */
    NODE_CONTEXT,    /* context name { body } */
    NODE_SCHEMA,     /* schema name type; a RECORD_TYPE */
    NODE_FUNCTION,   /* function name(items): type { body } */
    NODE_EXTERN,     /* extern function name(items): type from value; a STRING */
    NODE_CONNECTION, /* connection name = value; */
    NODE_INPUT,      /* input name[(items)]: type from value [rejects alias]; */
    NODE_WRITE,      /* write name to value [rejects alias]; */
    NODE_MAP,        /* map name { body } */
    NODE_AGGREGATE,  /* flow name = aggregate left [by keys] { body }; left is a NAME, as below */
    NODE_SORT,       /* flow name = sort left by keys; */
    NODE_DISTINCT,   /* flow name = distinct left [by keys] [duplicates alias]; */
    NODE_UNION,      /* flow name = union items; */
    NODE_LIMIT,      /* flow name = limit left value; */
    NODE_FILTER,     /* flow name = filter left where condition [otherwise alias]; */

    NODE_STEP,         /* step { body } */
    NODE_TRANSACTION,  /* transaction { body } */
    NODE_TRY_CATCH,    /* try { body } catch { else_body } */
    NODE_FINALLY,      /* finally { body } */
    NODE_RUN,          /* run value[(arguments)]; a STRING, and NAMED arguments */
    NODE_LOAD_CONTEXT, /* load context from name; */

    NODE_TEST,   /* test value { body }; a STRING */
    NODE_GIVEN,  /* given name = value; */
    NODE_EXPECT, /* expect name = value; */
    NODE_CLOCK,  /* clock value; a STRING */
} NodeKind;

typedef enum Operator {
    OP_NONE,
    OP_NEGATE,
    OP_PLUS,
    OP_NOT,
    OP_COMPLEMENT,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_SHIFT_RIGHT_UNSIGNED,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_IN,
    OP_AND,
    OP_OR,
    OP_COALESCE,
} Operator;

typedef enum MatchMode { MATCH_UNIQUE, MATCH_FIRST, MATCH_LAST, MATCH_ALL } MatchMode;

typedef enum OutputRole { ROLE_ORDINARY, ROLE_OTHERWISE, ROLE_UNMATCHED, ROLE_ERRORS } OutputRole;

typedef struct Name {
    const char *text; /* without backticks; NULL if it was left out */
    Span span;
} Name;

typedef struct Node Node;
typedef VECTOR(Node *) Nodes;

struct Node {
    NodeKind kind;
    Span span;
    Name name, alias;
    const char *text;
    size_t text_size;
    Operator op;
    MatchMode mode;
    OutputRole role;
    bool nullable, parenthesized, warning, descending;
    bool inner, cached, nulls_match;
    bool has_arguments; /* the parentheses of a LOOKUP or an INPUT were written */
    Node *type, *value, *condition, *left, *right;
    Nodes items, arguments, annotations, keys, body, else_body;
};

const char *operator_spelling(Operator op);

/* Every node directly below this one, in no particular order. */
Nodes node_children(const Node *node);

/* Whether they were written alike, but for layout and comments. */
bool same_node(const Node *a, const Node *b);
bool same_nodes(Nodes a, Nodes b);

#endif
