/* The table of components. */
#include "talend/components/converters.h"

#include "talend/components/database/database.h"

enum { PASSES = TAKES_ROWS | KEEPS_ROWS };

#define OF_FILES "TEMP_DIR SCHEMA_OPT_NUM CREATE FLUSHONROW* ROW_MODE CHECK_DATE DESTINATION "
#define OF_DATABASES                                                                                         \
    "TYPE DB_VERSION DRIVER* ENCODING MAPPING HOST PORT DBNAME USER PASS SCHEMA_DB DB_SCHEMA PROPERTIES "    \
    "TABLE CONNECTION CONNECTION_TYPE QUERYSTORE GUESS_SCHEMA COMMIT_EVERY *BATCH* EXTENDINSERT "            \
    "NB_ROWS_PER_INSERT ENABLE_DEBUG_MODE ENABLE_STREAM *CURSOR* *SHARED_CONNECTION* SAVE_POINT "            \
    "USE_TIMESTAMP_FOR_DATE_TYPE TRIM_CHAR DISABLE_CBC_PROTECTION *QUERY_TIMEOUT* LOCAL_SERVICE_NAME "       \
    "RAC_URL JDBC_URL RUNNING_MODE URL JDBC_JAR *_ALIAS useSchemaKeysForUpsert enforceDatabaseSchema "       \
    "convertColumnsAndTableToUppercase useBatch useCursor *.useAutoCommit *.autoCommit useAutoCommit"

static void convert_nothing(Import *im, Component *c) {
    (void)im, (void)c;
}

/* clang-format off */
static const ComponentType types[] = {
    {"tMap tXMLMap", convert_mapper, TAKES_ROWS | JOINS,
     "LINK_STYLE TEMPORARY_DATA_DIRECTORY ROWS_BUFFER_SIZE LKUP_PARALLELIZE LEVENSHTEIN "
     "JACCARD ENABLE_AUTO_CONVERT_TYPE KEEP_ORDER_FOR_DOCUMENT CHANGE_HASH_AND_EQUALS_FOR_BIGDECIMAL", NULL},
    {"tJoin", convert_join, TAKES_ROWS | JOINS, "LOOKUP_COLS USE_LOOKUP_COLS", NULL},
    {"tIntervalMatch", convert_interval_match, TAKES_ROWS | JOINS, "", NULL},

    {"tFileInputDelimited", convert_delimited_input, GIVES_ROWS, OF_FILES "SPLITRECORD DECODE_COLS", NULL},
    {"tFileInputFullRow", convert_line_input, GIVES_ROWS, OF_FILES, NULL},
    {"tFileInputRegex", convert_regex_input, GIVES_ROWS, OF_FILES "REGEX_HELP", NULL},
    {"tFileInputPositional", convert_positional_input, GIVES_ROWS, OF_FILES "FORMATS PROCESS_LONG_ROW", NULL},
    {"tFileOutputPositional", convert_positional_output, PASSES, OF_FILES, NULL},
    {"tFileOutputDelimited", convert_delimited_output, PASSES,
     OF_FILES "OS_LINE_SEPARATOR_AS_ROW_SEPARATOR", as_written_text},
    {"tLogRow", convert_log, PASSES,
     "SCHEMA_OPT_NUM BASIC_MODE PRINT_CONTENT_WITH_LOG4J PRINT_UNIQUE PRINT_LABEL "
     "PRINT_UNIQUE_LABEL PRINT_COLNAMES USE_FIXED_LENGTH LENGTHS", as_written_text},
    {"tFileInputExcel", convert_excel_input, GIVES_ROWS,
     OF_FILES "ENCODING GENERATION_MODE SUPPRESS_WARN NOVALIDATE_ON_CELL INCLUDE_PHONETICRUNS "
     "PASSWORD READ_REAL_VALUE *INFLATION_RATIO", NULL},
    {"tFileOutputExcel", convert_excel_output, PASSES,
     OF_FILES "ENCODING FONT *AUTO_SZIE* PASSWORD RECALCULATE_FORMULA STREAMING_APPEND "
     "KEEP_CELL_FORMATING", as_written_cells},
    {"tFileInputJSON", convert_json_input, GIVES_ROWS,
     OF_FILES "*LOOP_QUERY MAPPING* JSON_PATH_VERSION", NULL},
    {"tFileOutputJSON", convert_json_output, PASSES, OF_FILES, as_written_text},
    {"tExtractJSONFields", convert_json_extraction, TAKES_ROWS,
     OF_FILES "*LOOP_QUERY MAPPING* JSON_PATH_VERSION ENCODING SPLIT_LIST", NULL},
    {"tFileInputXML", convert_xml_input, GIVES_ROWS,
     OF_FILES "IGNORE_NS IGNORE_DTD TMP_FILENAME GENERATION_MODE", NULL},
    {"tExtractXMLField", convert_xml_extraction, TAKES_ROWS, OF_FILES "IGNORE_NS", NULL},
    {"tFileOutputXML", convert_xml_output, PASSES, OF_FILES "DOCUMENT_COL MAPPING", NULL},
    {"tAdvancedFileOutputXML", convert_advanced_xml_output, PASSES,
     OF_FILES "DTD_* XSL_* GENERATION_MODE PRETTY_COMPACT", NULL},

    {"tDBInput", convert_database_input, GIVES_ROWS, OF_DATABASES, NULL},
    {"tDBOutput", convert_database_output, PASSES,
     OF_DATABASES " FIELD_OPTIONS IDENTITY_FIELD START_VALUE STEP", as_table_columns},
    {"tDBOutputBulkExec", convert_bulk_load, PASSES,
     OF_DATABASES " " OF_FILES "FILENAME FILETYPE FIELDS_TERMINATED_BY FIRST_ROW CODE_PAGE DATA_FILE_TYPE "
     "STANDARD_CONFORMING_STRING RECORDS_CONTAIN_NULL_VALUE LOCAL_FILE", as_table_columns},
    {"tCreateTable", convert_table_creation, ACTS,
     OF_DATABASES " *_VERSION CONNECTION_* DBFILE_* MSSQL_DRIVER", NULL},
    {"tDBRow", convert_database_statement, ACTS, OF_DATABASES " RECORD_SET_COLUMN", NULL},
    {"tDBConnection", convert_connection, ACTS, OF_DATABASES " AUTO_COMMIT", NULL},
    {"tDBCommit", convert_commit, ACTS, "CLOSE", NULL},
    {"tDBRollback", convert_rollback, ACTS, "CLOSE", NULL},
    {"tDBClose", convert_nothing, ACTS, "CONNECTION referencedComponent.*", NULL},

    {"tFixedFlowInput", convert_fixed_rows, GIVES_ROWS, "VALUES INTABLE USE_SINGLEMODE", NULL},
    {"tRowGenerator", convert_generator, GIVES_ROWS, "", NULL},
    {"tFilterRow", convert_filter, PASSES, "", NULL},
    {"tSortRow", convert_sort, PASSES, "EXTERNAL* TEMPFILE CREATEDIR", NULL},
    {"tUniqRow", convert_unique, PASSES, "IS_VIRTUAL_COMPONENT BUFFER_SIZE TEMP_DIRECTORY", NULL},
    {"tSampleRow", convert_sample, PASSES, "", NULL},
    {"tReplicate tFlowMeter", convert_replicate, PASSES,
     "USEROWLABEL METTERLABEL ABSOLUTE CONNECTIONS THRESHLODS", NULL},
    {"tUnite", convert_unite, PASSES | MERGES | JOINS, "", NULL},
    {"tAggregateRow tAggregateSortedRow", convert_aggregate, TAKES_ROWS,
     "CHECK_TYPE_OVERFLOW ROW_COUNT LIST_DELIMITER", NULL},
    {"tDenormalize tDenormalizeSortedRow", convert_denormalize, TAKES_ROWS, "ROW_COUNT", NULL},
    {"tHashOutput tBufferOutput", convert_store, PASSES | MERGES,
     "DATA_WRITE_MODEL BASE_FILE_PATH MEMORY_HEAP_MAX_SIZE LIST", NULL},
    {"tHashInput tBufferInput", convert_recall, GIVES_ROWS, "BASE_FILE_PATH LINK_WITH ENCODING", NULL},
    {"tFilterColumns", convert_column_filter, TAKES_ROWS, "", NULL},
    {"tNormalize", convert_normalize, TAKES_ROWS, "", NULL},
    {"tSplitRow", convert_split, TAKES_ROWS, "", NULL},
    {"tReplace", convert_replace, TAKES_ROWS, "SIMPLEMODE_OLDLABLE", NULL},
    {"tSchemaComplianceCheck", convert_compliance_check, TAKES_ROWS,
     "CUSTOMER CHECKCOLS *EMPTY* IGNORE_TIMEZONE", NULL},
    {"tConvertType", convert_types, TAKES_ROWS, "EMPTYTONULL", NULL},
    {"tExtractRegexFields", convert_regex_extraction, TAKES_ROWS, "REGEX_HELP DIE_ON_ERROR", NULL},
    {"tExtractDelimitedFields", convert_field_extraction, TAKES_ROWS, OF_FILES, NULL},

    {"tJava tJavaFlex", convert_java, ACTS, "IMPORT Version_* DATA_AUTO_PROPAGATE", NULL},
    {"tJava+rows", convert_java_before_rows, PASSES, "IMPORT", NULL},
    {"tJavaFlex+rows", convert_java_flex, TAKES_ROWS, "IMPORT Version_*", NULL},
    {"tJavaRow", convert_java_row, TAKES_ROWS, "IMPORT", NULL},
    {"tJavaRow+context", convert_java_row_action, TAKES_ROWS | ACTS, "IMPORT", NULL},
    {"tSetGlobalVar", convert_global_variables, ACTS, "", NULL},
    {"tLibraryLoad", convert_library, ACTS, "LIBRARY HOTLIBS IMPORT", NULL},

    {"tPrejob tPostjob", convert_nothing, ACTS, "", NULL},
    {"tParallelize", convert_parallel, ACTS, "SLEEPTIME DIE_ON_ERROR", NULL},
    {"tRunJob", convert_child_job, ACTS,
     "USE_INDEPENDENT_PROCESS PRINT_PARAMETER TRANSMIT_ORIGINAL_CONTEXT *JVM* CONTEXT_NAME "
     "TRANSMIT_WHOLE_CONTEXT CONTEXTPARAMS", NULL},
    {"tContextLoad", convert_context_load, PASSES,
     "DIEONERROR NOT_LOAD_OLD_VARIABLE PRINT_OPERATIONS DISABLE_*", NULL},
    {"tDie", convert_die, ACTS, "CODE PRIORITY EXIT_JVM", NULL},
    {"tDie+rows", convert_die, TAKES_ROWS, "CODE PRIORITY EXIT_JVM", NULL},
    {"tWarn", convert_warning, ACTS, "MESSAGE CODE PRIORITY", NULL},
    {"tWarn+rows", convert_warning, PASSES, "MESSAGE CODE PRIORITY", NULL},
    {"tLogCatcher", convert_log_catcher, GIVES_ROWS, "CATCH_TWARN CATCH_TACTIONFAILURE", NULL},
    {"tFlowMeterCatcher", convert_meter_catcher, GIVES_ROWS, "", NULL},
    {"tSleep", convert_sleep, ACTS, "PAUSE", NULL},
    {"tMsgBox", convert_message_box, ACTS, "TITLE QUESTION_* ICON", NULL},
    {"tChronometerStart", convert_chronometer_start, ACTS, "CAPTION", NULL},
    {"tChronometerStop", convert_chronometer_stop, ACTS, "SINCE_STARTER DISPLAY_READABLE_DURATION", NULL},

    {"tFlowToIterate", convert_flow_iteration, ACTS | TAKES_ROWS, "", NULL},
    {"tFileList", convert_file_list, ACTS | ITERATES,
     "ORDER_BY_NOTHING ORDER_ACTION_ASC FORMAT_FILEPATH_TO_SLASH", NULL},
    {"tIterateToFlow", convert_iteration_rows, GIVES_ROWS, "", NULL},
    {"tForeach", convert_for_each, ACTS | ITERATES, "", NULL},
    {"tLoop", convert_loop, ACTS | ITERATES, "FORLOOP", NULL},
    {"tFileExist", convert_file_test, ACTS, "", NULL},
    {"tFileDelete", convert_file_deletion, ACTS, "", NULL},
    {"tFileCopy", convert_file_copy, ACTS, "CREATE_DIRECTORY FAILON FORCE_COPY_DELETE", NULL},
    {"tFileArchive", convert_archive, ACTS,
     "MKDIR LEVEL ENCODING PASSWORD ZIP64_MODE ENCRYPT_METHOD AES_KEY_STRENGTH", NULL},
    {"tFileUnarchive", convert_unarchive, ACTS, "INTEGRITY PASSWORD DECRYPT_METHOD PRINTOUT ENCORDING", NULL},
    {"tFileTouch", convert_file_touch, ACTS, "CREATEDIR", NULL},
    {"tFileProperties", convert_file_properties, GIVES_ROWS, "", NULL},
    {"tFileRowCount", convert_line_count, ACTS, "", NULL},
    {"tCreateTemporaryFile", convert_temporary_file, ACTS, "TEMPLATE USE_PREFIX PREFIX", NULL},
};
/* clang-format on */

static void convert_unknown(Import *im, Component *c) {
    const char *stub =
        refuse_code(im, pool_printf("mapc has no counterpart of %s", c->kind), shown_settings(c));
    FOR_EACH (link, c->inputs)
        if (im->stage)
            say(im, "write %s to %s;", link->rows->name, stub);
}

static const ComponentType unknown_action = {"", convert_unknown, ACTS | JOINS, "*", NULL};
static const ComponentType unknown_flow = {"", convert_unknown, JOINS, "*", NULL};

static bool assigns_context(const char *java) {
    return fits_pattern(
        java, "(^|[;{})\n])[[:space:]]*context\\.[[:alnum:]_]+[[:space:]]*([-+*/]?=[^=]|\\+\\+|--)");
}

static const ComponentType *find_type(const char *kind) {
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (has_word(types[i].kinds, kind))
            return &types[i];
    return NULL;
}

const ComponentType *type_of_component(Component *c) {
    const char *kind = database_kind(c);
    const ComponentType *type = NULL;
    if (same_text(kind, "tJavaRow") && assigns_context(setting(c, "CODE")))
        type = find_type("tJavaRow+context");
    if (!type && c->inputs.count > 0)
        type = find_type(pool_printf("%s+rows", kind));
    if (type || (type = find_type(kind)))
        return type;
    return c->inputs.count + c->outputs.count > 0 ? &unknown_flow : &unknown_action;
}
