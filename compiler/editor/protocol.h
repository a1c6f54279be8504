/* JSON-RPC messages in the frames of the Language Server Protocol. */
#ifndef MAPC_EDITOR_PROTOCOL_H
#define MAPC_EDITOR_PROTOCOL_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum RpcError {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_REQUEST_FAILED = -32803,
} RpcError;

/* False at the end of the input. `message` is NULL for a frame that holds no JSON. */
bool read_message(FILE *in, json_t **message);

/* These take over `result` and `params`. */
void send_result(FILE *out, json_t *id, json_t *result);
void send_error(FILE *out, json_t *id, RpcError code, const char *message);
void send_notification(FILE *out, const char *method, json_t *params);

#endif
