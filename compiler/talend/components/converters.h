/* The converter of each component, by the file that holds it, and what those files share. */
#ifndef MAPC_TALEND_COMPONENTS_CONVERTERS_H
#define MAPC_TALEND_COMPONENTS_CONVERTERS_H

#include "talend/components/component.h"
#include "talend/java/java.h"
#include "talend/script/aliases.h"
#include "talend/script/outputs.h"
#include "talend/script/params.h"
#include "talend/script/privacy.h"
#include "talend/script/script.h"
#include "talend/subjobs.h"

/* mapper/, join.c */
Converter convert_mapper, convert_join, convert_interval_match;

const char *reload_parameters(Import *im, const Link *link); /* NULL unless its lookup has arguments */
const Rows *looked_up_rows(Import *im, const Link *link);    /* as a left outer lookup gives them */
const char *lookup_head(const Link *link, const Rows *row, const char *arguments);

/* files.c: `options` are those of a source or a target, starting with its path. */
const char *file_path(Import *im, Component *c, const char *flow);
void add_count(Import *im, Strings *options, const char *option, const char *java);
void add_encoding(Import *im, Component *c, Strings *options);
void add_number_marks(Import *im, Component *c, Strings *options);
void add_row_range(Import *im, Component *c, Strings *options);
const char *call_of(const char *format, Strings options);
Columns columns_to_read(Import *im, const Link *link);
void remark_on_bad_rows(Import *im, Component *c, const char *die_setting);
const Rows *read_adjusted(Import *im, Link *link, Columns columns, const char *source,
                          const char *adjustments);
const char *trimming(Columns columns, TableRows choices);
void say_write(Import *im, const Rows *rows, const char *format, Strings options);

/* text_files.c, log.c, excel.c, json.c, xml_input.c, xml_output.c */
Converter convert_delimited_input, convert_line_input, convert_regex_input, convert_positional_input;
Converter convert_delimited_output, convert_log;
Converter convert_positional_output, convert_excel_input, convert_excel_output;
Columns as_written_cells(Import *im, Component *c);
Converter convert_json_input, convert_json_output, convert_json_extraction;
Converter convert_advanced_xml_output, convert_xml_input, convert_xml_output, convert_xml_extraction;
const char *with_tree_columns(const Import *im, const char *java);
Values document_values(Import *im, const Element *table, const Element *document, const Link *link);

/* flows.c, stores.c, aggregates.c, columns.c, compliance.c, given_rows.c */
Converter convert_filter, convert_sort, convert_unique, convert_sample, convert_replicate, convert_unite;
Converter convert_store, convert_recall;
Converter convert_aggregate, convert_denormalize;
Converter convert_column_filter, convert_normalize, convert_replace, convert_types, convert_field_extraction;
Converter convert_regex_extraction, convert_compliance_check;
Converter convert_fixed_rows, convert_generator, convert_split;
const char *union_of(Import *im, Link *link, RowsList inputs); /* the statement */
void say_union(Import *im, Link *link, RowsList inputs);       /* unless there is only one */
const Rows *as_sent(Import *im, const Link *link);             /* with its columns in the order of the link */

/* code.c */
Converter convert_java, convert_java_before_rows, convert_java_flex, convert_java_row,
    convert_java_row_action;
Converter convert_global_variables, convert_library;

/* control.c, context_load.c, child_jobs.c */
Converter convert_parallel, convert_context_load, convert_die, convert_warning, convert_log_catcher;
Converter convert_message_box, convert_chronometer_start, convert_chronometer_stop, convert_child_job;
Converter convert_meter_catcher, convert_sleep;
void load_implicit_context(Import *im);

/* loops.c, file_lists.c, file_actions.c */
Converter convert_flow_iteration, convert_file_list, convert_for_each, convert_loop, convert_iteration_rows;
void say_loop(Import *im, Component *c, const char *head, const char *ending);
Component *listed_by(const Component *reader); /* the tFileList whose files it can read as one input */
Component *reader_of_list(const Component *list);
const char *list_pattern(Import *im, Component *list);
Converter convert_file_test, convert_file_deletion, convert_file_copy, convert_file_touch, convert_line_count;
Converter convert_file_properties, convert_temporary_file, convert_archive, convert_unarchive;

#endif
