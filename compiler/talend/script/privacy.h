/* What must not be copied from a Talend job: passwords, and the hosts and accounts that they open. */
#ifndef MAPC_TALEND_SCRIPT_PRIVACY_H
#define MAPC_TALEND_SCRIPT_PRIVACY_H

#include "talend/project/item.h"

bool names_secret(const char *name);
bool names_server(const char *name); /* a host or an account on it */
bool holds_credentials(const char *text);
bool starts_with_host(const char *text);
bool is_private_text(const char *text); /* either */

/* For the comment of a stub, without what may be private. */
const char *shown_code(const char *code);
const char *shown_settings(const Component *c);

#endif
