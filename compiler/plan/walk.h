/* Visits checked code in the order in which it runs. */
#ifndef MAPC_PLAN_WALK_H
#define MAPC_PLAN_WALK_H

#include "check/job.h"

/* Embed it as the first member of what the hooks need. A hook that gives false keeps the walk out of that
   node, and one that is NULL lets it in. The walk enters neither sections nor functions by itself. */
typedef struct Visitor Visitor;
struct Visitor {
    bool (*expr)(Visitor *visitor, Expr *expr);
    bool (*statement)(Visitor *visitor, Statement *statement);
    int depth; /* of the node in hand, counting the walks that hooks have begun */
};

void walk_expr(Visitor *visitor, Expr *expr); /* NULL is allowed */
void walk_exprs(Visitor *visitor, Exprs exprs);
void walk_statements(Visitor *visitor, Statements statements);

#endif
