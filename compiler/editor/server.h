/* The language server. */
#ifndef MAPC_EDITOR_SERVER_H
#define MAPC_EDITOR_SERVER_H

#include <stdbool.h>
#include <stdio.h>

/* Answers an editor until it leaves. False if it left without asking for a shutdown. */
bool serve_editor(FILE *in, FILE *out);

#endif
