/* The two interfaces that every format and flow implements. */
#ifndef MC_ENGINE_OPERATOR_H
#define MC_ENGINE_OPERATOR_H

#include "engine/stage.h"

/* A pass runs one source, and the operators that its rows stream through, on all threads. Each worker claims
   a chunk, reads it into batches and runs each batch through the operators. Whatever must happen in input
   order waits for its turn. If several chunks fail, the fault of the first is the one reported.

   An implementation embeds mc_source or mc_operator as the first member of its own struct. Its constructor
   copies its options and touches nothing outside the process. Hooks that it does not need stay NULL. */

/* What a source or target is attached to. */
typedef struct mc_binding {
    const char *flow;
    const mc_record *record;
    bool rejects;    /* row errors go to the output of rejects */
    bool sharded;    /* this is the input that --shard divides */
    bool has_secret; /* an option is made from a secret, so no message may show it */
    /* For a target whose path uses the row. The `path` option then holds the part before that use. */
    mc_text (*path_of_row)(mc_task *task, const void *row);
} mc_binding;

typedef struct mc_reject {
    mc_text file;
    int64_t line;
    mc_text raw, errorCode, errorMessage;
} mc_reject;

extern const mc_record mc_reject_record;

/* Output 0 takes the rows, and output 1, if there is one, the rejects. */
typedef struct mc_source mc_source;
struct mc_source {
    void (*open)(mc_source *source, mc_task *task);
    void *(*start)(mc_source *source, mc_stage *stage); /* once for each worker */
    /* Takes the next chunk, or returns false at the end. One worker at a time, so it should be brief. */
    bool (*claim)(mc_source *source, mc_stage *stage);
    /* Adds the chunk's rows, calling mc_deliver after each batch. In parallel. What the rows point to must
       stay valid until this worker's next `claim`, or be in the task's arena. */
    void (*read)(mc_source *source, mc_stage *stage);
    void (*stop)(mc_source *source, mc_stage *stage); /* once for each worker, after a fault too */
    void (*close)(mc_source *source, mc_task *task);  /* after the last chunk, unless there was a fault */
    void (*destroy)(mc_source *source);
    const void *store; /* the database that it reads, which the step writes only afterwards; or NULL */
};

/* Lets the rows that a source has added flow on, and may reset the task's arena, so no row may be half
   built. False means that the pass has failed and `read` should return. */
bool mc_deliver(mc_stage *stage);

/* Inside `read`, at most once: the code between the two runs in chunk order, as when a chunk learns where
   the one before it ended. If `read` does not call them, the turn passes when it returns. False means that an
   earlier chunk has failed and `read` should return. */
bool mc_enter_source_turn(mc_stage *stage);
void mc_leave_source_turn(mc_stage *stage);

/* Deals with the task's fault, on the row at `origin` that reads `raw`: a row error goes to the last output
   if the binding has rejects. False means that the fault stands and the caller should return. */
bool mc_reject_row(mc_stage *stage, const mc_binding *binding, mc_origin origin, mc_text raw);

/* For the `raw` of a row that has no text of its own. Lives in the task's arena. */
mc_text mc_row_to_text(mc_task *task, const mc_record *record, const void *row);

/* A copy in the task's arena, in which each byte that is not UTF-8 is spelt \xNN. */
mc_text mc_repair_text(mc_task *task, mc_text raw);

typedef struct mc_operator mc_operator;
struct mc_operator {
    bool ordered;        /* `consume` runs in input order, on one worker at a time */
    bool takes_own_turn; /* ordered, but only from its call of mc_take_turn on */
    bool shares_state;   /* ordered, and two such operators in a pass see each row one after the other */
    bool blocking;       /* it adds no rows until its input has ended */
    bool reloads;        /* it reads a database at each row */
    const void *store;   /* the database that it writes, or NULL */

    void (*open)(mc_operator *self, mc_task *task);     /* before the first row */
    void *(*start)(mc_operator *self, mc_stage *stage); /* once for each worker of each pass */
    /* The rows, and what they point to, are valid during the call and in rows that it adds. */
    void (*consume)(mc_operator *self, mc_stage *stage, mc_batch batch);
    void (*seal)(mc_operator *self,
                 mc_stage *stage); /* after the last rows of each chunk, still in parallel */
    void (*commit)(mc_operator *self, mc_stage *stage);    /* at the end of each chunk, in chunk order */
    void (*committed)(mc_operator *self, mc_stage *stage); /* after that, in parallel again */
    void (*stop)(mc_operator *self, mc_stage *stage);      /* pairs with `start`, after a fault too */
    /* After the last row. It may return a source of further rows for its outputs, which the step runs and
       destroys before it destroys the operator. */
    mc_source *(*finish)(mc_operator *self, mc_task *task);
    void (*destroy)(mc_operator *self);
};

/* Inside `consume`: waits for this chunk's turn at this operator and keeps it to the chunk's end, so that a
   large buffer can be committed early. False means that an earlier chunk has failed. */
bool mc_take_turn(mc_stage *stage);

/* Opens, runs, finishes and closes a source and one operator without outputs, on the calling thread.
   The caller destroys both. */
void mc_run_alone(mc_task *task, mc_source *source, const mc_record *record, mc_operator *consumer);

#endif
