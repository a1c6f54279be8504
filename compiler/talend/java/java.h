/* Java from a Talend job, as mapc's code. What cannot be converted becomes a stub. */
#ifndef MAPC_TALEND_JAVA_JAVA_H
#define MAPC_TALEND_JAVA_JAVA_H

#include "talend/importer.h"

const char *java_value(Import *im, const char *java);
const char *java_operand(Import *im, const char *java); /* in parentheses, if an operator could split it */
const char *java_sql(Import *im, const char *java);
const char *java_concatenation(Import *im, Strings javas, bool is_sql);
Strings java_values(Import *im, const char *java); /* of a list with commas */
const char *java_statements(Import *im, const char *java);
const char *java_opening(Import *im, const char *java); /* statements whose variables stay known */

const char *java_text(const char *java); /* the value of a text or a character, else NULL */
bool is_blank_java(const char *java);

#endif
