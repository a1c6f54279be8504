#include "talend/java/reader.h"

const char *give_up(JavaReader *r) {
    r->failed = true;
    r->at = r->end;
    return "";
}

bool takes(JavaReader *r, int kind) {
    bool found = r->at < r->end && r->at->kind == kind;
    r->at += found;
    return found;
}

bool takes_word(JavaReader *r, const char *words) {
    bool found = r->at < r->end && is_spelt(r->at, words);
    r->at += found;
    return found;
}

TokenRange up_to(JavaReader *r, int mark) {
    TokenRange range = {r->at, find_outside_brackets((TokenRange){r->at, r->end}, mark)};
    r->at = range.end;
    if (!takes(r, mark))
        give_up(r);
    return range;
}

TokenRange in_parentheses(JavaReader *r) {
    if (!takes(r, '('))
        give_up(r);
    return up_to(r, ')');
}

const char *value_in(JavaReader *r, TokenRange range) {
    return r->failed ? "" : java_range(r->im, range);
}
