#include "check/builtins.h"

static const Builtin rows[] = {
    {"TalendString.removeAccents(s: string): string", "mc_talend_remove_accents", BUILTIN_TASK,
     "With plain letters for U+00C0 to U+00FF. Other characters stay.",
     "TalendString.removeAccents(\"crème brûlée\")", "creme brulee"},
    {"TalendString.replaceSpecialCharForXML(s: string): string", "mc_talend_escape_xml", BUILTIN_FAILS,
     "With XML's entities for its five special characters.",
     "TalendString.replaceSpecialCharForXML(\"a<b&c\")", "a&lt;b&amp;c"},
    {"TalendString.checkCDATAForXML(s: string): string", "mc_talend_escape_xml_unless_cdata", BUILTIN_FAILS,
     "The same, unless `s` is a CDATA section.", "TalendString.checkCDATAForXML(\"<![CDATA[a<b]]>\")",
     "<![CDATA[a<b]]>"},
    {"TalendString.talendTrim(s: string, pad: string, align: int): string", "mc_talend_trim_character",
     BUILTIN_FAILS,
     "Without the character `pad` in front (`align` above 0), at the back (below 0) or at both ends (0).",
     "TalendString.talendTrim(\"**a**\", '*', -1)", "**a"},
    {"TalendString.addEscapeChars(s: string, escape: string): string", "mc_talend_add_escapes", BUILTIN_FAILS,
     "With `escape` before all but letters, digits, `_` and white space.",
     "TalendString.addEscapeChars(\"a.b\", '\\\\')", "a\\.b"},
    {"TalendString.unionString(separator: string, values: any...): string", "mc_talend_union", BUILTIN_FAILS,
     "The values, with `separator` between them. Null shows as `null`.",
     "TalendString.unionString(\"-\", \"a\", 1, true)", "a-1-true"},
    {"TalendString.getAsciiRandomString(length: int): string", "mc_talend_random_text",
     BUILTIN_FAILS | BUILTIN_VOLATILE, "Random ASCII letters and digits.",
     "TalendString.getAsciiRandomString(6).length()", "6"},
};

const BuiltinGroup talend_string_builtins = {"TalendString", "functions/text/talend_string.h", rows,
                                             sizeof rows / sizeof *rows};
