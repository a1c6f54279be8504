#include "formats/xml/routes.h"

#include "formats/xml/reader.h"
#include "values/text.h"

static mc_xml_field_path path_of(const mc_field *field, mc_text name) {
    mc_xml_field_path path = {.steps = {name}, .count = 1, .attribute = field->attribute};
    if (field->path)
        mc_xml_field_path_parse(field->path, &path);
    return path;
}

bool mc_xml_needs_order(const mc_record *record) {
    for (size_t i = 0; i < record->field_count; i++) {
        mc_xml_field_path path = path_of(&record->fields[i], MC_TEXT(""));
        if ((path.up > 0 || path.absolute) && !(path.attribute && path.count == 1))
            return true;
    }
    return false;
}

/* Only the last step of a path is held to a namespace. */
static void lay_route(mc_tree_names *names, mc_tree_scope *scope, const mc_tree_member *member,
                      const mc_xml_field_path *path) {
    for (size_t i = 0; i + 1 < path->count; i++) {
        mc_tree_route *route = scope->routes;
        while (route && !(route->inner && mc_text_equals(route->name, path->steps[i])))
            route = route->next_in_scope;
        if (!route)
            route = mc_tree_route_add(
                names, scope,
                (mc_tree_route){.name = path->steps[i], .member = member, .inner = mc_tree_scope_new(names)});
        scope = route->inner;
    }
    mc_tree_route_add(names, scope,
                      (mc_tree_route){.name = path->steps[path->count - 1],
                                      .namespace_uri = path->attribute ? member->field->namespace_uri
                                                                       : member->namespace_uri,
                                      .attribute = path->attribute,
                                      .member = member});
}

static void lay_member(mc_xml_routes *routes, mc_tree_binder *binder, mc_tree_shape *shape,
                       const mc_tree_member *member) {
    mc_xml_field_path path = path_of(member->field, member->name);
    routes->names_namespaces |= member->namespace_uri != NULL;
    if (member->field->text) {
        shape->text = member;
    } else if (path.up == 0 && !path.absolute) {
        lay_route(&binder->names, shape->scope, member, &path);
    } else if (shape == binder->plan.root) {
        lay_route(&binder->names, routes->outer_scope, member, &path);
        routes->outer_fields[routes->outer_count++] = (mc_xml_outer_field){member, path.up};
    }
}

mc_xml_routes mc_xml_lay_routes(mc_tree_binder *binder) {
    mc_tree_names *names = &binder->names;
    mc_tree_shape *root = binder->plan.root;
    mc_xml_routes routes = {.outer_scope = mc_tree_scope_new(names),
                            .outer_fields =
                                mc_arena_allocate(&names->arena, root->count * sizeof(mc_xml_outer_field)),
                            .names_namespaces = root->namespace_uri != NULL};
    names->prefixed = true;
    for (mc_tree_shape *shape = root; shape; shape = shape->next) {
        shape->scope = mc_tree_scope_new(names);
        for (const mc_tree_member *member = shape->members; member < shape->members + shape->count; member++)
            if (!mc_tree_is_origin(member))
                lay_member(&routes, binder, shape, member);
    }
    return routes;
}
