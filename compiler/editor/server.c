#include "editor/server.h"

#include "editor/buffers.h"
#include "editor/features.h"
#include "editor/places.h"
#include "editor/protocol.h"
#include "support/text.h"
#include <string.h>

static const struct {
    const char *method, *capability;
    Feature *answer;
} features[] = {
    {"textDocument/completion", "completionProvider", find_completions},
    {"textDocument/definition", "definitionProvider", find_definition},
    {"textDocument/formatting", "documentFormattingProvider", format_document},
    {"textDocument/hover", "hoverProvider", describe_name},
    {"textDocument/references", "referencesProvider", find_references},
    {"textDocument/rename", "renameProvider", rename_name},
};

enum { FEATURE_COUNT = sizeof features / sizeof features[0], SYNC_WHOLE_TEXT = 1 };

static json_t *introduction(void) {
    json_t *capabilities =
        json_pack("{s:{s:b, s:i, s:b}, s:{s:[s, s]}}", "textDocumentSync", "openClose", true, "change",
                  SYNC_WHOLE_TEXT, "save", true, "completionProvider", "triggerCharacters", ".", "@");
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        if (!json_object_get(capabilities, features[i].capability))
            json_object_set_new(capabilities, features[i].capability, json_true());
    return json_pack("{s:o, s:{s:s, s:s}}", "capabilities", capabilities, "serverInfo", "name", "mapc",
                     "version", MAPC_VERSION);
}

static const char *uri_in(const json_t *params) {
    const char *uri = json_string_value(json_object_get(json_object_get(params, "textDocument"), "uri"));
    return uri ? uri : "";
}

static void answer(FILE *out, json_t *id, const char *method, const json_t *params) {
    size_t i = 0;
    while (i < FEATURE_COUNT && strcmp(features[i].method, method) != 0)
        i++;
    Question question = {.source = buffer_source(uri_in(params)), .params = params};
    if (i == FEATURE_COUNT) {
        send_error(out, id, RPC_METHOD_NOT_FOUND, pool_printf("mapc does not offer %s", method));
    } else if (!question.source) {
        send_error(out, id, RPC_INVALID_PARAMS, "that document is not open");
    } else {
        question.offset = offset_of_position(question.source, json_object_get(params, "position"));
        json_t *result = features[i].answer(&question);
        if (question.refusal)
            send_error(out, id, RPC_REQUEST_FAILED, question.refusal);
        else
            send_result(out, id, result);
    }
}

static void publish_problems(FILE *out, const char *uri) {
    Question question = {.source = buffer_source(uri)};
    json_t *problems = question.source ? find_problems(&question) : json_array();
    send_notification(out, "textDocument/publishDiagnostics",
                      json_pack("{s:s, s:o}", "uri", uri, "diagnostics", problems));
}

static void take_notice(FILE *out, const char *method, const json_t *params) {
    const json_t *changes = json_object_get(params, "contentChanges");
    const json_t *newest = changes ? json_array_get(changes, json_array_size(changes) - 1)
                                   : json_object_get(params, "textDocument");
    json_t *text = json_object_get(newest, "text");
    bool closes = strcmp(method, "textDocument/didClose") == 0;
    bool changes_text = has_word("textDocument/didOpen textDocument/didChange", method);
    if (closes || (changes_text && json_is_string(text))) {
        set_buffer(uri_in(params), closes ? NULL : text);
        publish_problems(out, uri_in(params));
    } else if (strcmp(method, "textDocument/didSave") == 0) { /* the others may include it */
        json_t *buffers = open_buffers();
        for (void *at = json_object_iter(buffers); at; at = json_object_iter_next(buffers, at))
            publish_problems(out, json_object_iter_key(at));
    }
}

bool serve_editor(FILE *in, FILE *out) {
    bool shut_down = false, leaving = false;
    for (json_t *message; !leaving && read_message(in, &message); json_decref(message), pool_reset()) {
        const char *method = json_string_value(json_object_get(message, "method"));
        json_t *id = json_object_get(message, "id"), *params = json_object_get(message, "params");
        if (!message) {
            send_error(out, NULL, RPC_PARSE_ERROR, "that message is not JSON");
        } else if (!method) {
            send_error(out, id, RPC_INVALID_REQUEST, "that message has no method");
        } else if (!id) {
            leaving = strcmp(method, "exit") == 0;
            take_notice(out, method, params);
        } else if (strcmp(method, "initialize") == 0) {
            send_result(out, id, introduction());
        } else if (strcmp(method, "shutdown") == 0) {
            shut_down = true;
            send_result(out, id, NULL);
        } else {
            answer(out, id, method, params);
        }
    }
    return shut_down;
}
