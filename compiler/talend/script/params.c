#include "talend/script/params.h"

#include "talend/java/java.h"
#include "talend/script/privacy.h"

const char *declare_param(Import *im, const char *wanted, const char *type, const char *value) {
    const char *name = claim_name(&im->param_names, plain_name(wanted));
    if (!value)
        name_table_put(&im->required, name, type);
    PUSH(im->param_lines,
         pool_printf("param %s: %s%s%s;\n", name, type, value ? " = " : "", value ? value : ""));
    return pool_printf("context.%s", name);
}

const char *shared_param(Import *im, const char *wanted, const char *type, const char *value) {
    if (!name_table_get(&im->shared_params, wanted))
        name_table_put(&im->shared_params, wanted, declare_param(im, wanted, type, value));
    return name_table_get(&im->shared_params, wanted);
}

const char *place_param(Import *im, const char *wanted, const char *place) {
    if (!name_table_get(&im->paths, place))
        name_table_put(
            &im->paths, place,
            declare_param(im, wanted, "string", starts_with_host(place) ? NULL : as_literal(place)));
    return name_table_get(&im->paths, place);
}

const char *path_as_java(Import *im, const char *java, const char *wanted) {
    const char *path = java_text(java);
    return !path || holds_credentials(path) ? java : place_param(im, wanted, path);
}

/* The assertion goes again, where it is not needed. */
const char *path_param(Import *im, const char *java, const char *wanted) {
    return pool_printf("%s!", java_operand(im, path_as_java(im, java, wanted)));
}
