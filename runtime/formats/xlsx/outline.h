/* Reads the small parts of a workbook, in which only attributes matter. */
#ifndef MC_FORMATS_XLSX_OUTLINE_H
#define MC_FORMATS_XLSX_OUTLINE_H

#include "formats/xlsx/archive.h"

/* Names have no prefixes, so that transitional and strict workbooks read alike. */
typedef struct mc_xlsx_element {
    const char *section; /* the name of the root's child that it is, or lies in */
    const char *name;
    const char **attributes;
} mc_xlsx_element;

void mc_xlsx_read_outline(mc_xlsx_archive *archive, mc_task *task, const char *part,
                          void (*visit)(void *user, const mc_xlsx_element *element), void *user);

bool mc_xlsx_element_is(const mc_xlsx_element *element, const char *section, const char *name);
const char *mc_xlsx_attribute(const mc_xlsx_element *element, const char *name); /* empty if it is absent */

/* For a handler. It halts the parser and ends the step. */
void mc_xlsx_refuse_depth(mc_task *task, mc_xml_parser *parser);

#endif
