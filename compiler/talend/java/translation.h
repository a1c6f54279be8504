/* Java, read with mapc's own scanner and parser: its expressions are mapc's, and its statements nearly so. */
#ifndef MAPC_TALEND_JAVA_TRANSLATION_H
#define MAPC_TALEND_JAVA_TRANSLATION_H

#include "syntax/tokens.h"
#include "talend/java/java.h"
#include "talend/script/aliases.h"
#include "talend/script/outputs.h"
#include "talend/script/params.h"
#include "talend/script/privacy.h"
#include "talend/script/script.h"

typedef struct TokenRange {
    const Token *first, *end;
} TokenRange;

/* tokens.c */
TokenRange scan_java(const char *java); /* `end` is a TOKEN_END */
bool is_spelt(const Token *token, const char *words);
const Token *find_outside_brackets(TokenRange range, int kind);    /* or the range's end */
const Token *closing_bracket(const Token *open, const Token *end); /* or `end` */
TokenRange take_listed(TokenRange *list);                          /* up to the next comma */
const Node *parse_java(TokenRange range);                          /* NULL unless it is an expression */
const char *original_text(TokenRange range);
/* Reads a type such as `String[]`, and gives mapc's for it; NULL if there is none. */
const char *read_java_type(const Token **at);

/* expressions.c */
const char *java_node(Import *im, const Node *node); /* without the marks around it */
const char *java_receiver(Import *im, const Node *node);
const char *java_range(Import *im, TokenRange range);
const char *java_arguments(Import *im, Nodes arguments);
const char *java_secret_or_value(Import *im, const char *receiver, const Node *node);

/* calls.c */
const char *java_call(Import *im, const Node *call);

const char *java_date_pattern(Import *im, const Node *node);
const char *callee_of(const Node *call);  /* such as "TalendDate.parseDate" or "out.println" */
const char *first_text(const Node *call); /* its first argument, if that is a literal text; else NULL */
bool constructs(const Node *node, const char *class_name);

/* shared_values.c: params, keys of globalMap and sequences. */
void use_shared(Import *im, const char *name, bool changes);
void use_shared_in_call(Import *im, const Node *call);
const char *java_global(Import *im, const Node *node); /* NULL unless it reads a key that has an alias */

/* objects.c: each gives NULL if no such object is involved. */
const char *declare_object(Import *im, const char *name, const Node *made);
const char *object_call(Import *im, const Node *call);
const char *object_change(Import *im, const Node *call); /* a statement */

/* statements.c */
const char *java_body(Import *im, TokenRange range); /* as java_opening */

/* routines.c: the function for a method of a user routine; NULL if the project has no such method. */
const char *routine_function(Import *im, const char *owner, const char *method, size_t argument_count);

#endif
