#include "editor/protocol.h"

#include "support/json.h"
#include "support/pool.h"
#include "syntax/source.h"
#include <stdlib.h>
#include <string.h>

/* Room for the largest job with every byte escaped. */
enum { MAX_MESSAGE_SIZE = 6 * MAX_SOURCE_SIZE + 4096, NO_LENGTH = -1 };

/* The name is sought anywhere in a line, so that a frame with a wrong length spoils only itself. */
static long read_length(FILE *in) {
    static const char name[] = "Content-Length:";
    long length = NO_LENGTH;
    for (char line[1024]; fgets(line, sizeof line, in);) {
        const char *found = strcasestr(line, name);
        if (found)
            length = strtol(found + strlen(name), NULL, 10);
        else if (length != NO_LENGTH && line[strspn(line, "\r\n")] == '\0')
            return length;
    }
    return NO_LENGTH;
}

bool read_message(FILE *in, json_t **message) {
    long length = read_length(in);
    *message = NULL;
    if (length > 0 && length <= MAX_MESSAGE_SIZE) {
        char *body = pool_allocate((size_t)length);
        *message = json_loadb(body, fread(body, 1, (size_t)length, in), JSON_ALLOW_NUL, NULL);
    }
    return *message || !(feof(in) || ferror(in));
}

static void send(FILE *out, json_t *message) {
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *text = json_dumps(message, JSON_COMPACT);
    if (text)
        fprintf(out, "Content-Length: %zu\r\n\r\n%s", strlen(text), text);
    fflush(out);
    free(text);
    json_decref(message);
}

void send_result(FILE *out, json_t *id, json_t *result) {
    send(out, json_pack("{s:O, s:o?}", "id", id, "result", result));
}

void send_error(FILE *out, json_t *id, RpcError code, const char *message) {
    send(out,
         json_pack("{s:O?, s:{s:i, s:o}}", "id", id, "error", "code", code, "message", json_text(message)));
}

void send_notification(FILE *out, const char *method, json_t *params) {
    send(out, json_pack("{s:s, s:o}", "method", method, "params", params));
}
