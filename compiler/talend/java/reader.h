/* Reads Java statements. Each function for a construct takes its tokens and gives mapc's text for it. */
#ifndef MAPC_TALEND_JAVA_READER_H
#define MAPC_TALEND_JAVA_READER_H

#include "talend/java/translation.h"

typedef struct JavaReader {
    Import *im;
    const Token *at, *end;
    bool failed;
    int depth;
    size_t breaks, continues; /* of the innermost loop or switch so far */
} JavaReader;

/* reader.c */
const char *give_up(JavaReader *r);
bool takes(JavaReader *r, int kind);
bool takes_word(JavaReader *r, const char *words);
TokenRange up_to(JavaReader *r, int mark); /* the tokens before the mark, which is taken too */
TokenRange in_parentheses(JavaReader *r);
const char *value_in(JavaReader *r, TokenRange range);

/* statements.c */
const char *next_statement(JavaReader *r);
const char *scoped_statement(JavaReader *r); /* whose variables end with it */

/* assignments.c */
bool starts_declaration(const JavaReader *r);
const char *declaration_statement(JavaReader *r, bool renames);
const char *effect_statement(JavaReader *r, TokenRange range); /* an assignment, an increment or a call */
const char *stored_value(JavaReader *r, const char *receiver, TokenRange range); /* also an array */

/* choices.c: both start after their keyword. */
const char *switch_statement(JavaReader *r);
const char *try_statement(JavaReader *r);

#endif
