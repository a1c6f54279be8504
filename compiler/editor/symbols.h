/* Which names in a job's text stand for the same thing, from the references that the checker notes. */
#ifndef MAPC_EDITOR_SYMBOLS_H
#define MAPC_EDITOR_SYMBOLS_H

#include "check/job.h"

typedef VECTOR(Span) Spans;

/* What the name at the offset refers to; for a declaration, one of its uses. NULL if there is no name. */
const Reference *reference_at(const Job *job, const Source *source, unsigned offset);

/* Where that name was first declared, through copies of it. It has no source for what is built in. */
Span origin_at(const Job *job, const Source *source, unsigned offset);

/* The declaration and all its uses, each once, in the order of the text. */
Spans occurrences_of(const Job *job, Span origin);

const char *name_in(Span span); /* without backticks */

#endif
