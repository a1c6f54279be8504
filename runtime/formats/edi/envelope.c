#include "formats/edi/envelope.h"

#include "formats/edi/delimiters.h"
#include "formats/tree/plan.h"
#include "functions/dates/dates.h"
#include "io/target.h"
#include "values/dates/pattern.h"
#include "values/text.h"
#include <inttypes.h>
#include <stdio.h>

enum { GREATEST_CONTROL = 999999999, MOST_TRANSACTIONS = 999999, VERSION_DIGITS = 6 };

/* The usual transactions, each with the code of its functional group. */
static const char group_codes[] =
    "204SM 210IM 214QM 270HS 271HB 276HR 277HN 278HI 810IN 812CD 820RA 824AG 830PS "
    "832SC 834BE 835HP 837HC 840RQ 843RR 846IB 850PO 852PD 855PR 856SH 860PC 861RC "
    "862SS 864TX 865CA 869RS 870RS 875OG 880GP 940OW 943AR 944RE 945SW 947AW 990GF "
    "997FA 999FA ";

static bool is_edifact(const mc_edi_sending *sending) {
    return sending->style.syntax.dialect->edifact;
}

static void put(mc_edi_pen *pen, int element, int component, mc_text text) {
    mc_edi_put(pen, (mc_edi_position){element, component, 0}, text);
}

/* For an option that has colons between its components. */
static void put_parts(mc_edi_pen *pen, int element, int component, mc_text rest) {
    const mc_edi_syntax colons = {.component = {":", 1}};
    for (; rest.size; component++)
        put(pen, element, component, mc_edi_take(&colons, colons.component, &rest));
}

static void put_padded(mc_edi_pen *pen, int element, mc_text text, int width) {
    char padded[16];
    snprintf(padded, sizeof padded, "%-*.*s", width, (int)text.size, text.data);
    put(pen, element, 0, mc_text_of(padded));
}

static void put_time(const mc_edi_sending *sending, mc_edi_pen *pen, int element, int component,
                     const char *pattern) {
    put(pen, element, component,
        mc_date_pattern_format(pen->task, mc_date_pattern_prepare(pen->task, mc_text_of(pattern)),
                               sending->options.time.value));
}

static void put_control(mc_edi_pen *pen, int element, int64_t control, int digits) {
    char text[24];
    snprintf(text, sizeof text, "%0*" PRId64, digits, control);
    put(pen, element, 0, mc_text_of(text));
}

static bool is_version_from(const mc_edi_sending *sending, const char *least) {
    return memcmp(sending->options.version.value.data, least, VERSION_DIGITS) >= 0;
}

static bool has_syntax_4(const mc_edi_options *options) {
    return options->syntax.value.data[options->syntax.value.size - 1] == '4';
}

static void write_isa(const mc_edi_sending *sending, mc_edi_pen *pen, int64_t control) {
    const mc_edi_options *options = &sending->options;
    const mc_edi_syntax *syntax = &sending->style.syntax;
    mc_edi_begin_segment(pen, MC_EDI_TAG("ISA"));
    for (int element = 1; element <= 3; element += 2) {
        put(pen, element, 0, MC_TEXT("00"));
        put_padded(pen, element + 1, MC_TEXT(""), 10);
    }
    put_padded(pen, 5, options->sender_qualifier.value, 2);
    put_padded(pen, 6, options->sender.value, 15);
    put_padded(pen, 7, options->receiver_qualifier.value, 2);
    put_padded(pen, 8, options->receiver.value, 15);
    put_time(sending, pen, 9, 0, "yyMMdd");
    put_time(sending, pen, 10, 0, "HHmm");
    mc_edi_put_raw(pen, 11, (mc_text){syntax->repetition.size ? syntax->repetition.bytes : "U", 1});
    put(pen, 12, 0, (mc_text){options->version.value.data, VERSION_DIGITS - 1});
    put_control(pen, 13, control, 9);
    mc_edi_put_number(pen, 14, options->acknowledge.value);
    put(pen, 15, 0, options->test.value ? MC_TEXT("T") : MC_TEXT("P"));
    mc_edi_put_raw(pen, 16, (mc_text){syntax->component.bytes, 1});
    mc_edi_end_segment(pen);
}

static void write_gs(const mc_edi_sending *sending, mc_edi_pen *pen, int64_t control) {
    const mc_edi_options *options = &sending->options;
    mc_edi_begin_segment(pen, MC_EDI_TAG("GS"));
    put(pen, 1, 0, options->group.value);
    put(pen, 2, 0, options->group_sender.value);
    put(pen, 3, 0, options->group_receiver.value);
    put_time(sending, pen, 4, 0, is_version_from(sending, "004010") ? "yyyyMMdd" : "yyMMdd");
    put_time(sending, pen, 5, 0, "HHmm");
    put_control(pen, 6, control, 1);
    put(pen, 7, 0, MC_TEXT("X"));
    put(pen, 8, 0, options->version.value);
    mc_edi_end_segment(pen);
}

static void write_una_and_unb(const mc_edi_sending *sending, mc_edi_pen *pen, int64_t control) {
    const mc_edi_options *options = &sending->options;
    const mc_edi_syntax *syntax = &sending->style.syntax;
    mc_buffer_printf(pen->out, "UNA%c%c%c%c%c", syntax->component.bytes[0], syntax->element.bytes[0],
                     sending->style.decimal, syntax->release.bytes[0],
                     syntax->repetition.size ? syntax->repetition.bytes[0] : ' ');
    mc_edi_end_segment(pen);
    mc_edi_begin_segment(pen, MC_EDI_TAG("UNB"));
    put_parts(pen, 1, 1, options->syntax.value);
    put(pen, 2, 1, options->sender.value);
    put(pen, 2, 2, options->sender_qualifier.value);
    put(pen, 3, 1, options->receiver.value);
    put(pen, 3, 2, options->receiver_qualifier.value);
    put_time(sending, pen, 4, 1, has_syntax_4(options) ? "yyyyMMdd" : "yyMMdd");
    put_time(sending, pen, 4, 2, "HHmm");
    put_control(pen, 5, control, 1);
    put(pen, 9, 0, mc_text_of(options->acknowledge.value ? "1" : ""));
    put(pen, 11, 0, mc_text_of(options->test.value ? "1" : ""));
    mc_edi_end_segment(pen);
}

void mc_edi_begin_interchange(const mc_edi_sending *sending, mc_edi_pen *pen, int64_t file) {
    int64_t control = sending->options.control.value;
    if (control < 1 || control > GREATEST_CONTROL - file) {
        mc_stop(pen->task, MC_BAD_DATA, "a control number runs from 1 to %d, and `control` is %" PRId64,
                GREATEST_CONTROL, control);
    } else if (is_edifact(sending)) {
        write_una_and_unb(sending, pen, control + file);
    } else {
        write_isa(sending, pen, control + file);
        write_gs(sending, pen, control + file);
    }
}

static void write_trailer(mc_edi_pen *pen, mc_edi_depth depth, uint64_t count, int64_t control, int digits) {
    mc_edi_begin_segment(pen, pen->style->syntax.dialect->wrappers[depth].trailer);
    mc_edi_put_number(pen, 1, count);
    put_control(pen, 2, control, digits);
    mc_edi_end_segment(pen);
}

void mc_edi_end_interchange(const mc_edi_sending *sending, mc_edi_pen *pen, int64_t file,
                            uint64_t transactions) {
    int64_t control = sending->options.control.value + file;
    if (transactions > MOST_TRANSACTIONS)
        mc_stop(pen->task, MC_BAD_DATA,
                "%" PRIu64
                " rows go to one interchange, whose trailer can count only %d; let the path use the row, "
                "which gives several files",
                transactions, MOST_TRANSACTIONS);
    if (is_edifact(sending)) {
        write_trailer(pen, MC_EDI_INTERCHANGE, transactions, control, 1);
    } else {
        write_trailer(pen, MC_EDI_GROUP, transactions, control, 1);
        write_trailer(pen, MC_EDI_INTERCHANGE, 1, control, 9);
    }
}

static void write_transaction_header(const mc_edi_sending *sending, mc_edi_pen *pen) {
    const mc_edi_options *options = &sending->options;
    mc_edi_begin_segment(pen, pen->style->syntax.dialect->wrappers[MC_EDI_TRANSACTION].header);
    if (is_edifact(sending)) {
        mc_edi_put_raw(pen, 1, MC_ROW_NUMBER_MARK);
        put(pen, 2, 1, options->type.value);
        put_parts(pen, 2, 2, options->version.value);
    } else {
        put(pen, 1, 0, options->type.value);
        mc_edi_put_raw(pen, 2, MC_ROW_NUMBER_MARK);
        mc_text version = options->version.value;
        if (is_version_from(sending, "005010") && version.size > VERSION_DIGITS &&
            version.data[VERSION_DIGITS] == 'X')
            put(pen, 3, 0, version);
    }
    mc_edi_end_segment(pen);
}

void mc_edi_begin_transaction(const mc_edi_sending *sending, mc_edi_pen *pen) {
    mc_buffer_append(pen->out, sending->header.data, sending->header.size);
    pen->segments++;
}

void mc_edi_end_transaction(mc_edi_pen *pen) {
    mc_edi_begin_segment(pen, pen->style->syntax.dialect->wrappers[MC_EDI_TRANSACTION].trailer);
    mc_edi_put_number(pen, 1, pen->segments + 1);
    mc_edi_put_raw(pen, 2, MC_ROW_NUMBER_MARK);
    mc_edi_end_segment(pen);
}

typedef struct preparation {
    mc_task *task;
    mc_arena *arena;
} preparation;

/* ISA has fixed widths, so these are ASCII. */
static void settle(preparation with, const char *name, mc_opt_text *option, mc_text otherwise, size_t least,
                   size_t most) {
    mc_text text = mc_text_own(with.arena, option->present ? option->value : otherwise);
    if (text.size < least || text.size > most || (size_t)mc_text_length(text) != text.size)
        mc_stop(with.task, MC_BAD_DATA, "`%s` is %s, but it must have from %zu to %zu ASCII characters", name,
                mc_show(with.task, text.data, text.size), least, most);
    *option = mc_some_text(text);
}

static mc_text usual_group(mc_task *task, mc_text type) {
    for (const char *row = group_codes; *row; row += sizeof "850PO")
        if (mc_text_equals(type, (mc_text){row, 3}))
            return (mc_text){row + 3, 2};
    mc_stop(task, MC_BAD_DATA,
            "the transaction %s needs the code of its functional group, as in group: \"PO\"",
            mc_show(task, type.data, type.size));
    return (mc_text){0};
}

static mc_edi_mark delimiter(mc_task *task, const char *name, mc_opt_text option, const char *otherwise) {
    return mc_edi_mark_of_option(task, name, option.present ? option.value : mc_text_of(otherwise));
}

static void prepare_x12(mc_edi_sending *sending, preparation with) {
    mc_edi_options *options = &sending->options;
    settle(with, "transaction", &options->type, MC_TEXT(""), 3, 3);
    settle(with, "sender", &options->sender, MC_TEXT(""), 1, 15);
    settle(with, "receiver", &options->receiver, MC_TEXT(""), 1, 15);
    settle(with, "sender_qualifier", &options->sender_qualifier, MC_TEXT("ZZ"), 2, 2);
    settle(with, "receiver_qualifier", &options->receiver_qualifier, MC_TEXT("ZZ"), 2, 2);
    settle(with, "group_sender", &options->group_sender, options->sender.value, 1, 15);
    settle(with, "group_receiver", &options->group_receiver, options->receiver.value, 1, 15);
    settle(with, "group", &options->group,
           options->group.present ? MC_TEXT("") : usual_group(with.task, options->type.value), 2, 2);
    settle(with, "version", &options->version, MC_TEXT("004010"), VERSION_DIGITS, 12);
    if (with.task->failed)
        return;
    if (strspn(mc_text_to_string(with.task, options->version.value), "0123456789") < VERSION_DIGITS)
        mc_stop(with.task, MC_BAD_DATA,
                "`version` starts with six digits, as \"004010\" and \"005010X222A1\" do");
    if (is_version_from(sending, "004020"))
        sending->style.syntax.repetition = delimiter(with.task, "repetition", options->repetition, "^");
}

static void prepare_edifact(mc_edi_sending *sending, preparation with) {
    mc_edi_options *options = &sending->options;
    mc_edi_style *style = &sending->style;
    settle(with, "message", &options->type, MC_TEXT(""), 1, 6);
    settle(with, "sender", &options->sender, MC_TEXT(""), 1, 35);
    settle(with, "receiver", &options->receiver, MC_TEXT(""), 1, 35);
    settle(with, "sender_qualifier", &options->sender_qualifier, MC_TEXT(""), 0, 4);
    settle(with, "receiver_qualifier", &options->receiver_qualifier, MC_TEXT(""), 0, 4);
    settle(with, "version", &options->version, MC_TEXT("D:96A:UN"), 1, 35);
    mc_text syntax = options->syntax.present ? options->syntax.value : MC_TEXT("UNOC:3");
    options->syntax.value = mc_text_own(with.arena, syntax);
    if (syntax.size != 6 || syntax.data[4] != ':' || syntax.data[5] < '1' || syntax.data[5] > '4' ||
        !(style->charset = mc_edi_charset_named((mc_text){syntax.data, 4}))) {
        mc_stop(with.task, MC_BAD_DATA,
                "`syntax` is a character set and a version, such as \"UNOA:2\", \"UNOC:3\" or \"UNOW:4\"");
        return;
    }
    if (style->charset->encoding)
        options->encoding = mc_some_text(mc_text_of(style->charset->encoding));
    if (has_syntax_4(options))
        style->syntax.repetition = delimiter(with.task, "repetition", options->repetition, "*");
    style->syntax.release = (mc_edi_mark){"?", 1};
    style->decimal = delimiter(with.task, "decimal", options->decimal, ".").bytes[0];
    if (style->decimal != '.' && style->decimal != ',')
        mc_stop(with.task, MC_BAD_DATA, "`decimal` is \".\" or \",\"");
}

/* Writing the envelopes once shows whether the options hold text that they cannot carry. */
static void rehearse(mc_edi_sending *sending, preparation with) {
    mc_buffer out = {0};
    mc_edi_pen pen = {.style = &sending->style, .task = with.task, .out = &out};
    write_transaction_header(sending, &pen);
    sending->header = mc_text_own(with.arena, (mc_text){out.data, out.size});
    mc_edi_begin_interchange(sending, &pen, 0);
    if (mc_recover(with.task))
        mc_stop(with.task, MC_BAD_DATA, "an option of the envelope is wrong: %s", with.task->fault.message);
    mc_buffer_free(&out);
}

void mc_edi_sending_prepare(mc_edi_sending *sending, mc_task *task, mc_arena *arena,
                            const mc_edi_dialect *dialect, const mc_edi_options *options) {
    preparation with = {task, arena};
    mc_edi_syntax *syntax = &sending->style.syntax;
    bool edifact = dialect->edifact;
    *sending = (mc_edi_sending){.style = {.syntax.dialect = dialect, .decimal = '.'}, .options = *options};
    sending->options.control.value = options->control.present ? options->control.value : 1;
    sending->options.time.value = options->time.present ? options->time.value : mc_now();
    syntax->element = delimiter(task, "separator", options->separator, edifact ? "+" : "*");
    syntax->component = delimiter(task, "component", options->component, edifact ? ":" : ">");
    syntax->terminator = delimiter(task, "terminator", options->terminator, edifact ? "'" : "~");
    (edifact ? prepare_edifact : prepare_x12)(sending, with);
    if (task->failed || !mc_edi_check_delimiters(task, syntax))
        return;
    bool ends_lines = memchr("\r\n", syntax->terminator.bytes[0], 2);
    mc_edi_style_finish(&sending->style, task,
                        options->newline.present ? options->newline.value
                                                 : mc_text_of(ends_lines ? "" : "\n"));
    if (!task->failed)
        rehearse(sending, with);
}
