/* XML. */
#ifndef MC_FORMATS_XML_XML_H
#define MC_FORMATS_XML_XML_H

#include "engine/operator.h"

typedef struct mc_xml_options {
    mc_text path;
    mc_opt_text record, root, row, namespace_uri, encoding;
    mc_opt_bool pretty;
} mc_xml_options;

mc_source *mc_xml_source(mc_task *task, const mc_binding *binding, const mc_xml_options *options);
mc_operator *mc_xml_target(mc_task *task, const mc_binding *binding, const mc_xml_options *options);
void mc_xml_parse(mc_task *task, const mc_record *record, const mc_xml_options *options, void *row);

#endif
