#include "talend/script/privacy.h"

#include "talend/text.h"
#include <string.h>

bool names_secret(const char *name) {
    return fits_pattern(name, "passw|passphrase|pass$|(^|_)pass_|pwd|(^|_)pw$|secret|credential|authoriz|"
                              "(api|access|private|account|license)_?key|(^|_|auth|access|api|refresh)token|"
                              "mot_?de_?passe|(^|_)mdp|senha|contrase|kennwort");
}

bool names_server(const char *name) {
    return fits_pattern(
        name, "(host|host_?name|server|login|user|user_?name|._user_?id|account|jdbc_?url|endpoint)$|"
              "^(host|server)(_|addr)|^(rac_)?ur[li](path)?$");
}

bool holds_credentials(const char *text) {
    return fits_pattern(text, "(password|pwd|secret|token|api_?key)=[^[:space:]&;'\"?]|://[^/ :]+:[^/ ]+@|"
                              "(identified by|password) '[^']+'|^(bearer|basic) [[:alnum:]+/._=-]{16,}$|"
                              "enc:[a-z]+\\.encryption");
}

/* A URL, a network share or an IP address, with or without the quotes and escapes of Java. */
bool starts_with_host(const char *text) {
    return fits_pattern(text, "^\"?([a-z0-9:]+://[[:alnum:]_-]+[.:/][[:alnum:]]|"
                              "(\\\\\\\\(\\\\\\\\)?|//)[[:alnum:]][[:alnum:]._-]+[\\/]|"
                              "[1-9][0-9]{1,2}(\\.[0-9]{1,3}){3}(:[0-9]+)?\"?$)");
}

bool is_private_text(const char *text) {
    return holds_credentials(text) || starts_with_host(text);
}

static bool is_private_code(const char *line) {
    return names_secret(line) || starts_with_host(strchr(line, '"') ? strchr(line, '"') : line) ||
           holds_credentials(line) ||
           fits_pattern(line,
                        "://|jdbc:|getConnection|bearer|token|login|key *=|pass\\b|([0-9]{1,3}\\.){3}[0-9]");
}

const char *shown_code(const char *code) {
    Strings lines = split_text(code, "\n"), shown = {0};
    bool continues_private = false;
    FOR_EACH (line, lines) {
        const char *text = on_one_line(line);
        if (!*text)
            continue;
        bool is_suspect = continues_private || is_private_code(text);
        bool is_private = is_suspect && strchr(text, '"');
        continues_private = is_suspect && strchr("(,=+", text[strlen(text) - 1]);
        PUSH(shown, pool_printf("//   %s\n",
                                is_private ? "(withheld, since it may hold a password or a host)" : text));
    }
    return join_strings(shown, "");
}

static const char *table_text(TableRows rows) {
    Strings texts = {0};
    FOR_EACH (row, rows) {
        Strings cells = {0};
        FOR_EACH (name, row->names)
            PUSH(cells, pool_printf("%s: %s", name, on_one_line(cell(row, name))));
        PUSH(texts, pool_printf("{%s}", join_strings(cells, ", ")));
    }
    return join_strings(texts, " ");
}

const char *shown_settings(const Component *c) {
    Strings lines = {0};
    FOR_EACH (name, c->settings.names) {
        const Setting *shown = name_table_get(&c->settings, name);
        const char *value = shown->rows.count ? table_text(shown->rows) : trimmed(shown->value);
        if (shown->hidden || strchr(name, ':') || has_word("UNIQUE_NAME CONNECTION_FORMAT", name) ||
            has_word("TECHNICAL LABEL IMAGE", shown->field) || !*value || has_word("false \"\"", value))
            continue;
        bool is_private = names_secret(name) || names_server(name) || is_private_code(value) ||
                          has_word("PASSWORD HIDDEN_TEXT", shown->field) ||
                          fits_pattern(name, "KEY$|AUTH|HEADERS|^(TO|FROM|B?CC)$|_ID$");
        PUSH(lines, pool_printf("%s = %s", name, is_private ? "(withheld)" : value));
    }
    return join_strings(lines, "\n");
}
