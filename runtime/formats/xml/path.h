/* XML names, and the small part of XPath that `record` and `@path` use. */
#ifndef MC_FORMATS_XML_PATH_H
#define MC_FORMATS_XML_PATH_H

#include "base/task.h"
#include "values/value.h"

#define MC_XML_NAMESPACE "http://www.w3.org/XML/1998/namespace"
#define MC_XSI_NAMESPACE "http://www.w3.org/2001/XMLSchema-instance"

enum { MC_XML_STEP_LIMIT = 32 };

/* Whether the text is a name without a prefix (an NCName). */
bool mc_xml_is_name(mc_text text);

mc_text mc_xml_local_name(mc_text name); /* without its prefix */

/* Where the records are: local names or `*`, each after `/`, or after `//` for any depth. */
typedef struct mc_xml_record_path {
    mc_text text;
    mc_text steps[MC_XML_STEP_LIMIT];
    size_t count;
    uint64_t any_depth; /* a bit for each step that follows `//` */
} mc_xml_record_path;

/* Bit n says that the open elements fit the first n steps. No bit means that no record can lie below. */
typedef uint64_t mc_xml_progress;

enum { MC_XML_AT_DOCUMENT = 1 };

/* The path points into the option's text. Without one, the root element is the record. */
mc_xml_record_path mc_xml_record_path_parse(mc_task *task, mc_opt_text option);
mc_xml_progress mc_xml_enter(const mc_xml_record_path *path, mc_xml_progress parent, mc_text local_name);

static inline bool mc_xml_is_record(const mc_xml_record_path *path, mc_xml_progress progress) {
    return progress >> path->count & 1;
}

/* The way from a record's element to the value of a field with `@path`. */
typedef struct mc_xml_field_path {
    bool absolute;
    size_t up; /* the count of `..` */
    mc_text steps[MC_XML_STEP_LIMIT];
    size_t count;
    bool attribute; /* the last step is one */
} mc_xml_field_path;

/* False if the text is no such path. */
bool mc_xml_field_path_parse(const char *text, mc_xml_field_path *path);

#endif
