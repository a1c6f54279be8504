/* The one table of built-in functions. Checking, emission, `mapc functions` and the manual all read it. */
#ifndef MAPC_CHECK_BUILTINS_H
#define MAPC_CHECK_BUILTINS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum BuiltinFlags {
    BUILTIN_TASK = 1,     /* the C function takes the task first, to allocate */
    BUILTIN_FAILS = 2,    /* it takes the task first, and may fail */
    BUILTIN_ORDERED = 4,  /* it reads or changes state that rows share, so it runs in input order */
    BUILTIN_VOLATILE = 8, /* the clock, chance or files: each call may differ */
} BuiltinFlags;

/* A signature is one of
       Owner.name(a: T, b: T): R     name(a: T): R     new Owner(a: T): R     Owner.NAME: R
   where an Owner that is a type (string, int, decimal, date, ...) makes it a method, whose receiver is the C
   function's first value. A constant's `c_name` is a C expression. Rows with one name are overloads: the one
   that needs the least widening wins, and of those the first.

   T is a scalar type, T?, [T] (an mc_list), or one of
       any          an mc_any; it may be null
       regex        a const mc_regex *, from mc_regex_prepare(task, text) in functions/regex/regex.h
       datepattern  a const mc_date_pattern *, from mc_date_pattern_prepare
       daypattern   the same, but it fits only a literal without time fields
       rounding     an int32_t that only the RoundingMode constants give
   Literal patterns are checked at compile time and prepared once. A last parameter `T...` arrives as an
   mc_list that lives until the call returns. When an argument is null and its parameter is not a T? or `any`,
   the function is not called and the result is null. A result of `any` needs a cast, which calls mc_opt_T
   mc_any_to_T(mc_task *, mc_any), in values/any.h. */
typedef struct Builtin {
    const char *signature;
    const char *c_name;
    unsigned flags;
    const char *summary;
    const char *example, *result; /* an expression, and what `mapc eval` prints for it */
} Builtin;

typedef struct BuiltinGroup {
    const char *title;
    const char *header; /* in the runtime; it declares the group's C functions */
    const Builtin *rows;
    size_t count;
} BuiltinGroup;

extern const BuiltinGroup *const builtin_groups[]; /* ends with NULL */

/* What to use in place of a Java or Talend function that mapc does not have, or NULL. */
const char *builtin_replacement(const char *name);

#endif
