/* Writing the job's statements in their blocks, with the comments that go above them. */
#ifndef MAPC_TALEND_SCRIPT_SCRIPT_H
#define MAPC_TALEND_SCRIPT_SCRIPT_H

#include "talend/importer.h"

/* A flow or an action; an action before the step's flows; and one after them. */
void say(Import *im, const char *format, ...) __attribute__((format(printf, 2, 3)));
void say_before(Import *im, const char *format, ...) __attribute__((format(printf, 2, 3)));
void say_after(Import *im, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A NOTE, which goes above the next statement unless it is taken first. */
void remark(Import *im, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *take_remarks(Import *im);

/* Both write a stub, and give one that can stand for a value. */
const char *refuse(Import *im, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *refuse_code(Import *im, const char *reason, const char *original);

void enter_block(Import *im);
const char *leave_block(Import *im); /* gives its statements */
void add_to_block(Import *im, const char *text);

const char *fresh_name(Import *im, const char *wanted);
const char *unmarked(const char *text);

#endif
