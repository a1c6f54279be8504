/* The components that steer a job or report on it. */
#include "talend/components/converters.h"

void convert_parallel(Import *im, Component *c) {
    if (!same_text(setting_or(c, "WAIT_FOR", "All"), "All"))
        refuse(im, "it waits for only the first subjob to end");
    remark(im, "Talend runs these subjobs at once, and mapc one after another");
}

void convert_die(Import *im, Component *c) {
    if (!same_text(setting_or(c, "CODE", "1"), "1"))
        remark(im, "the exit status is 1, and in Talend the component's code");
    const char *failure = pool_printf("fail(%s);", java_value(im, setting_or(c, "MESSAGE", "\"\"")));
    if (im->stage)
        say(im, "map %s {\n%s\n}", input_of(c)->name, failure);
    else
        say(im, "%s", failure);
}

/* Only a tLogCatcher shows a warning. */
void convert_warning(Import *im, Component *c) {
    FOR_EACH (other, im->item.components) {
        if (!same_text(other->kind, "tLogCatcher") || other->outputs.count == 0 ||
            !is_on(other, "CATCH_TWARN"))
            continue;
        if (im->stage || im->row) {
            refuse_code(im, "mapc cannot hand a warning for each row to a tLogCatcher",
                        setting(c, "MESSAGE"));
            continue;
        }
        im->warning = c;
        run_subjob(im, other);
        im->warning = NULL;
    }
    if (im->stage)
        pass_rows_on(c, input_of(c));
}

/* What all the catchers tell about the job. */
static Values caught_values(Import *im, Columns columns) {
    Values values = blank_values(columns);
    set_value(&values, "moment", "TalendDate.getCurrentDate()");
    set_value(&values, "job", as_literal(im->conversion->file->name));
    set_value(&values, "job_version", find_alias(im, "jobVersion")->text);
    set_value(&values, "context", as_literal(attribute(im->item.root, "defaultContext")));
    return values;
}

void convert_meter_catcher(Import *im, Component *c) {
    Columns columns = wanted_columns(im, main_output(c));
    Strings records = {0};
    FOR_EACH (meter, im->meters) {
        Values values = caught_values(im, columns);
        set_value(&values, "label", meter.label);
        set_value(&values, "count", meter.count);
        PUSH(records, record_text(values));
    }
    remark(im, "the ids, project, origin and reference are null");
    read_from(im, main_output(c), columns, pool_printf("rows([%s])", join_strings(records, ", ")));
}

void convert_sleep(Import *im, Component *c) {
    (void)c;
    remark(im, "mapc does not wait");
}

static void describe_warning(Import *im, Values *values) {
    set_value(values, "priority", java_value(im, setting_or(im->warning, "PRIORITY", "4")));
    set_value(values, "type", "\"tWarn\"");
    set_value(values, "origin", as_literal(im->warning->name));
    set_value(values, "message", java_value(im, setting_or(im->warning, "MESSAGE", "\"\"")));
    set_value(values, "code", java_value(im, setting_or(im->warning, "CODE", "42")));
    remark(im, "the ids and the project are null");
}

static void describe_failure(Import *im, Values *values) {
    set_value(values, "priority", "error.code == \"fail\" ? 5 : 6");
    set_value(values, "type", "error.code == \"fail\" ? \"tDie\" : \"Java Exception\"");
    set_value(values, "message", "error.message");
    set_value(values, "code", "1");
    remark(im, "the message has mapc's words, the code is 1, and the ids, project and origin are null");
}

void convert_log_catcher(Import *im, Component *c) {
    Link *link = main_output(c);
    Columns columns = wanted_columns(im, link);
    Values values = caught_values(im, columns);
    if (!(im->in_error_handler || im->warning) ||
        !(is_on(c, "CATCH_JAVA_EXCEPTION") && is_on(c, "CATCH_TDIE")))
        refuse(im, "mapc catches all failures or none");
    (im->warning ? describe_warning : describe_failure)(im, &values);
    read_from(im, link, columns, pool_printf("rows([%s])", record_text(values)));
}

void convert_message_box(Import *im, Component *c) {
    if (!same_text(setting_or(c, "BUTTONS", "0"), "0") && is_wanted(im, "RESULT"))
        refuse(im, "it asks the user a question");
    remark(im, "the message is printed, and not shown in a window");
    say(im, "print(%s);", java_value(im, setting_or(c, "MESSAGE", "\"\"")));
}

void convert_chronometer_start(Import *im, Component *c) {
    say(im, "globalMap.put(\"%s_STARTTIME\", System.currentTimeMillis());", c->name);
    name_table_put(&im->published, pool_printf("%s_STARTTIME", c->name), c);
}

void convert_chronometer_stop(Import *im, Component *c) {
    bool since_start = switch_or(c, "SINCE_BEGINNING", true) && !is_on(c, "SINCE_STARTER");
    const char *starter = setting(c, "STARTER"), *caption = setting_or(c, "CAPTION", "\"\"");
    im->is_timed |= since_start;
    say(im, "globalMap.put(\"%s_STOPTIME\", System.currentTimeMillis());", c->name);
    say(im,
        "globalMap.put(\"%s_DURATION\", System.currentTimeMillis() - (Long) "
        "globalMap.get(\"%s_STARTTIME\"));",
        c->name, since_start ? "job" : plain_name(starter));
    name_table_put(&im->published, pool_printf("%s_STOPTIME", c->name), c);
    name_table_put(&im->published, pool_printf("%s_DURATION", c->name), c);
    const char *name = is_on(c, "DISPLAY_COMPONENT_NAME") ? pool_printf("\"[ %s ]  \"", c->name) : "\"\"";
    if (is_on(c, "DISPLAY"))
        say(im, "print(%s);",
            java_concatenation(im,
                               TEXTS(name, caption, "\"  \"",
                                     pool_printf("globalMap.get(\"%s_DURATION\")", c->name),
                                     "\" milliseconds\""),
                               false));
}
