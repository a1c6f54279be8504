#include "infer/xsd_values.h"

#include "infer/reading.h"
#include <stdlib.h>
#include <string.h>

enum { MAX_DERIVATIONS = 100, MAX_DIGITS = 38, LONG_DIGITS = 18 };

/* All others are text. */
static const char *const builtin_types[][2] = {
    {"bool", "boolean"},
    {"int", "byte int short unsignedByte unsignedShort"},
    {"long",
     "integer long negativeInteger nonNegativeInteger nonPositiveInteger positiveInteger unsignedInt"},
    {"decimal", "decimal unsignedLong"},
    {"double", "double float"},
    {"date", "date"},
    {"datetime", "dateTime dateTimeStamp"},
};

void refuse_unknown_name(const XsdSet *set, const char *name) {
    refuse_sample(set->sample, "%s is declared nowhere%s%s", as_literal(name),
                  set->unread.count ? "; these are not local files, and so were not read: " : "",
                  join_strings(set->unread, ", "));
}

XsdNode *xsd_type_of(const XsdSet *set, const XsdNode *node, const char *attribute) {
    const char *name = xsd_attribute(node, attribute);
    if (name && strcmp(xsd_namespace(node, name), XSD_NAMESPACE) == 0)
        return NULL;
    XsdNode *type = name ? xsd_find(set, node, "complexType", name) : xsd_child(node, "complexType");
    type = type ? type : name ? xsd_find(set, node, "simpleType", name) : xsd_child(node, "simpleType");
    if (name && !type)
        refuse_unknown_name(set, name);
    return type;
}

/* The nearest restriction wins. */
static void read_facet(const XsdNode *restriction, const char *kind, long *value) {
    const XsdNode *facet = xsd_child(restriction, kind);
    if (*value < 0 && facet && xsd_attribute(facet, "value"))
        *value = strtol(xsd_attribute(facet, "value"), NULL, 10);
}

static const char *builtin_type(const char *name) {

    for (size_t i = 0; i < sizeof builtin_types / sizeof *builtin_types; i++)
        if (name && has_word(builtin_types[i][1], xsd_local_name(name)))
            return builtin_types[i][0];
    return "string";
}

/* totalDigits bounds the whole digits too, since the fraction may be shorter than it is allowed to be. */
void conclude_xsd_value(const XsdSet *set, const XsdNode *node, const char *attribute, StarterField *field) {
    long digits = -1, decimals = -1;
    const XsdNode *type;
    field->type = "string";
    for (int step = 0; (type = xsd_type_of(set, node, attribute)); step++) {
        if (step == MAX_DERIVATIONS || !(node = xsd_child(type, "restriction")))
            return;
        attribute = "base";
        read_facet(node, "totalDigits", &digits);
        read_facet(node, "fractionDigits", &decimals);
    }
    field->type = builtin_type(xsd_attribute(node, attribute));
    if (strcmp(field->type, "long") == 0 && digits > LONG_DIGITS)
        field->type = "decimal";
    else if (strcmp(field->type, "decimal") == 0 && decimals >= 0 && decimals < MAX_DIGITS && digits > 0 &&
             digits <= MAX_DIGITS - decimals)
        field->type = pool_printf("decimal(%ld, %ld)", digits + decimals, decimals);
    else if (strcmp(field->type, "datetime") == 0)
        field->note =
            "A time with an offset is converted to the job's time zone. A string would keep the offset.";
}
