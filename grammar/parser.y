/* The grammar of jobs and expressions. Actions only build the tree that syntax/tree.h describes. */
%require "3.8"
%expect 0
%define api.pure full
%define api.token.prefix {TOKEN_}
%define api.value.type union
%define api.location.type {Span}
%define lr.type ielr
%define parse.lac full
%define parse.error custom
%locations
%param {Parser *parser}

%code requires {
#include "syntax/parse_state.h"
}

%code {
#include "syntax/build.h"

#define YYMAXDEPTH (20 * MAX_NESTING)
#define YYLLOC_DEFAULT(whole, parts, count)                                                                  \
    ((whole) = (Span){parser->source, (count) ? YYRHSLOC(parts, 1).start : YYRHSLOC(parts, 0).end,           \
                      YYRHSLOC(parts, count).end})
#define NODE(node_kind, where, ...) make_node(&(Node){.kind = NODE_##node_kind, .span = (where), __VA_ARGS__})
#define LEAF(node_kind, where) make_node(&(Node){.kind = NODE_##node_kind, .span = (where)})
#define UNARY(where, operator, operand) NODE(UNARY, where, .op = OP_##operator, .value = (operand))
#define BINARY(where, a, operator, b) NODE(BINARY, where, .op = OP_##operator, .left = (a), .right = (b))
#define NONE ((Nodes){0})
#define RESUME(broken)                                                                                       \
    if (!skip_statement(parser, broken))                                                                     \
        YYABORT;                                                                                             \
    yyclearin;                                                                                               \
    yyerrok

static int yylex(YYSTYPE *value, Span *span, Parser *parser);
static void yyerror(const Span *span, Parser *parser, const char *message);
}

%token END 0 "the end"
%token START_JOB START_EXPRESSION COMMENT
%token <const Token *> NUMBER "a number" STRING "a string" CHARACTER "a character" CAST "a cast"
%token <const Token *> COMPOUND "+=" INCREMENT "++"
%token PLACEHOLDER "${0}" ARROW "->" RANGE ".." COALESCE "??" OR "||" AND "&&" EQUAL "==" NOT_EQUAL "!="
%token LESS_EQUAL "<=" GREATER_EQUAL ">=" SHIFT_LEFT "<<" SHIFT_RIGHT ">>" SHIFT_RIGHT_UNSIGNED ">>>"

/* Words. syntax/tokens.h tells the groups apart by their order here. */
%token <Name> NAME "a name"
/* Reserved. */
%token <Name>
    BREAK "break" CASE "case" CATCH "catch" CONTINUE "continue" DEFAULT "default" ELSE "else" FALSE "false"
    FINALLY "finally" FOR "for" IF "if" IN "in" LOOKUP "lookup" NEW "new" NULL "null" RETURN "return"
    SWITCH "switch" TRUE "true" TRY "try" WHILE "while"
/* Names too, that open a statement. */
%token <Name>
    APPLY "apply" AUTOMAP "automap" CLOCK "clock" CONNECTION "connection" CONTEXT "context" EXPECT "expect"
    EXTERN "extern" FLOW "flow" FUNCTION "function" GIVEN "given" INCLUDE "include" INNER "inner"
    INPUT "input" LOAD "load" MAP "map" OUTPUT "output" PARAM "param" RUN "run" SCHEMA "schema"
    STATE "state" STEP "step" TEST "test" TIMEZONE "timezone" TRANSACTION "transaction" VAR "var"
    WHERE "where" WRITE "write"
/* Names too, inside a statement. */
%token <Name>
    AGGREGATE "aggregate" ALL "all" AS "as" ASC "asc" BY "by" CACHED "cached" CHECK "check" DESC "desc"
    DISTINCT "distinct" DUPLICATES "duplicates" ERRORS "errors" EXCEPT "except" FILTER "filter"
    FIRST "first" FROM "from" GROUP "group" INTO "into" LAST "last" LIMIT "limit" MATCH "match"
    NULLS "nulls" ON "on" ORDER "order" OTHERWISE "otherwise" REJECTS "rejects" SORT "sort" TO "to"
    UNION "union" UNMATCHED "unmatched" WARNING "warning"

%type <Name> name leading_name word clause_word rejects lookup_alias index_name duplicates otherwise
%type <Node *> statement declaration flow action map_statement column_statement code_statement if
%type <Node *> type plain_type member field annotation declared_type initial_value lookup lookup_source
%type <Node *> expression operand literal string number place call argument case flow_name column
%type <Node *> loop_start loop_for bare_loop ordered_bare_loop loop_group loop_order loop_limit where_clause
%type <Node *> key key_value target source on where
%type <Nodes> statements block members annotations parameters fields arguments argument_list expressions
%type <Nodes> cases loop_fors keys by_keys columns flow_names targets sources
%type <Strings> dotted_name
%type <bool> descending nulls_match
%type <MatchMode> match_mode
%type <OutputRole> role

%precedence "else"
%right '?' ':'
%right "??"
%left "||"
%left "&&"
%left '|'
%left '^'
%left '&'
%left "==" "!="
%left '<' '>' "<=" ">=" "in"
%left "<<" ">>" ">>>"
%left '+' '-'
%left '*' '/' '%'
%precedence PREFIX

%%

start
    : START_JOB statements        { parser->result = $2; }
    | START_EXPRESSION expression { parser->result = only($2); }
    ;

/* Statements */

statements
    : %empty               { $$ = NONE; }
    | statements statement { $$ = append($1, $2); }
    | statements ';'
    | statements error     { $$ = $1; RESUME(@2); }
    ;

block: '{' statements '}' { $$ = $2; };

statement: declaration | flow | action | map_statement | column_statement | code_statement;

declaration
    : "include" string ';'  { $$ = NODE(INCLUDE, @$, .value = $2); }
    | "timezone" string ';' { $$ = NODE(TIMEZONE, @$, .value = $2); }
    | "param" word ':' type annotations initial_value ';'
        { $$ = NODE(PARAM, @$, .name = $2, .type = $4, .annotations = $5, .value = $6); }
    | "context" word block  { $$ = NODE(CONTEXT, @$, .name = $2, .body = $3); }
    | "schema" name '{' members '}'
        { $$ = NODE(SCHEMA, @$, .name = $2, .type = NODE(RECORD_TYPE, span_over(@3, @5), .items = $4)); }
    | "function" name parameters ':' type block
        { $$ = NODE(FUNCTION, @$, .name = $2, .items = $3, .type = $5, .body = $6); }
    | "extern" "function" name parameters ':' type "from" string ';'
        { $$ = NODE(EXTERN, @$, .name = $3, .items = $4, .type = $6, .value = $8); }
    | "connection" name '=' expression ';' { $$ = NODE(CONNECTION, @$, .name = $2, .value = $4); }
    | "test" string block                  { $$ = NODE(TEST, @$, .value = $2, .body = $3); }
    | "given" name '=' expression ';'      { $$ = NODE(GIVEN, @$, .name = $2, .value = $4); }
    | "expect" name '=' expression ';'     { $$ = NODE(EXPECT, @$, .name = $2, .value = $4); }
    | "clock" string ';'                   { $$ = NODE(CLOCK, @$, .value = $2); }
    ;

initial_value: %empty { $$ = NULL; } | '=' expression { $$ = $2; };

parameters: '(' ')' { $$ = NONE; } | '(' fields comma ')' { $$ = $2; };

fields: field { $$ = only($1); } | fields ',' field { $$ = append($1, $3); };

flow
    : "input" name ':' type "from" expression rejects ';'
        { $$ = NODE(INPUT, @$, .name = $2, .type = $4, .value = $6, .alias = $7); }
    | "input" name parameters ':' type "from" expression rejects ';'
        { $$ = NODE(INPUT, @$, .name = $2, .items = $3, .has_arguments = true, .type = $5, .value = $7,
                    .alias = $8); }
    | "write" name "to" expression rejects ';' { $$ = NODE(WRITE, @$, .name = $2, .value = $4, .alias = $5); }
    | "map" name block                         { $$ = NODE(MAP, @$, .name = $2, .body = $3); }
    | "flow" name '=' "aggregate" flow_name by_keys block
        { $$ = NODE(AGGREGATE, @$, .name = $2, .left = $5, .keys = $6, .body = $7); }
    | "flow" name '=' "sort" flow_name "by" keys ';'
        { $$ = NODE(SORT, @$, .name = $2, .left = $5, .keys = column_keys($7)); }
    | "flow" name '=' "distinct" flow_name by_keys duplicates ';'
        { $$ = NODE(DISTINCT, @$, .name = $2, .left = $5, .keys = $6, .alias = $7); }
    | "flow" name '=' "union" flow_names ';' { $$ = NODE(UNION, @$, .name = $2, .items = $5); }
    | "flow" name '=' "limit" flow_name expression ';'
        { $$ = NODE(LIMIT, @$, .name = $2, .left = $5, .value = $6); }
    | "flow" name '=' "filter" flow_name "where" expression otherwise ';'
        { $$ = NODE(FILTER, @$, .name = $2, .left = $5, .condition = $7, .alias = $8); }
    ;

rejects: %empty { $$ = (Name){0}; } | "rejects" name { $$ = $2; };

duplicates: %empty { $$ = (Name){0}; } | "duplicates" name { $$ = $2; };

otherwise: %empty { $$ = (Name){0}; } | "otherwise" name { $$ = $2; };

flow_name: name { $$ = NODE(NAME, @$, .name = $1); };

flow_names: flow_name { $$ = only($1); } | flow_names ',' flow_name { $$ = append($1, $3); };

by_keys: %empty { $$ = NONE; } | "by" keys { $$ = column_keys($2); };

keys: key { $$ = only($1); } | keys ',' key { $$ = append($1, $3); };

key
    : key_value descending          { $$ = NODE(KEY, @$, .value = $1, .descending = $2); }
    | NAME '=' key_value descending { $$ = NODE(KEY, @$, .name = $1, .value = $3, .descending = $4); }
    ;

key_value: expression | clause_word { $$ = NODE(NAME, @$, .name = $1); };

descending: %empty { $$ = false; } | "asc" { $$ = false; } | "desc" { $$ = true; };

action
    : "step" block                     { $$ = NODE(STEP, @$, .body = $2); }
    | "transaction" block              { $$ = NODE(TRANSACTION, @$, .body = $2); }
    | "try" block "catch" block        { $$ = NODE(TRY_CATCH, @$, .body = $2, .else_body = $4); }
    | "finally" block                  { $$ = NODE(FINALLY, @$, .body = $2); }
    | "run" string ';'                 { $$ = NODE(RUN, @$, .value = $2); }
    | "run" string arguments ';'       { $$ = NODE(RUN, @$, .value = $2, .arguments = $3); }
    | "load" "context" "from" name ';' { $$ = NODE(LOAD_CONTEXT, @$, .name = $4); }
    ;

map_statement
    : "where" expression ';' { $$ = NODE(WHERE, @$, .condition = $2); }
    | "for" name index_name "in" expression ';'
        { $$ = NODE(FLATTEN, @$, .name = $2, .alias = $3, .value = $5); }
    | "state" word ':' type '=' expression ';' { $$ = NODE(STATE, @$, .name = $2, .type = $4, .value = $6); }
    | lookup
    | "inner" lookup { $$ = $2; $$->span = @$; $$->inner = true; }
    | "output" name declared_type role where block
        { $$ = NODE(OUTPUT, @$, .name = $2, .type = $3, .role = $4, .condition = $5, .body = $6); }
    ;

lookup
    : "lookup" lookup_source lookup_alias match_mode on nulls_match where ';'
        { $$ = $2; $$->span = @$; $$->alias = $3; $$->mode = $4; $$->condition = $5; $$->nulls_match = $6;
          $$->value = $7; }
    ;

lookup_source
    : name           { $$ = NODE(LOOKUP, @$, .name = $1); }
    | name arguments { $$ = NODE(LOOKUP, @$, .name = $1, .arguments = $2, .has_arguments = true); }
    | name arguments "cached"
        { $$ = NODE(LOOKUP, @$, .name = $1, .arguments = $2, .has_arguments = true, .cached = true); }
    ;

lookup_alias: %empty { $$ = (Name){0}; } | "as" name { $$ = $2; };

match_mode
    : %empty  { $$ = MATCH_UNIQUE; }
    | "first" { $$ = MATCH_FIRST; }
    | "last"  { $$ = MATCH_LAST; }
    | "all"   { $$ = MATCH_ALL; }
    ;

on: %empty { $$ = NULL; } | "on" expression { $$ = $2; };

nulls_match: %empty { $$ = false; } | "nulls" "match" { $$ = true; };

where: %empty { $$ = NULL; } | "where" expression { $$ = $2; };

role
    : %empty      { $$ = ROLE_ORDINARY; }
    | "otherwise" { $$ = ROLE_OTHERWISE; }
    | "unmatched" { $$ = ROLE_UNMATCHED; }
    | "errors"    { $$ = ROLE_ERRORS; }
    ;

index_name: %empty { $$ = (Name){0}; } | ',' name { $$ = $2; };

column_statement
    : targets '=' sources ';' { $$ = make_assignment(@$, $1, $3); }
    | NAME ':' type annotations '=' expression ';'
        { $$ = NODE(COLUMN, @$, .name = $1, .type = $3, .annotations = $4, .value = $6); }
    | place '.' '*' ';'                                { $$ = NODE(COPY_ALL, @$, .left = $1); }
    | place '.' '*' "except" '(' columns comma ')' ';' { $$ = NODE(COPY_ALL, @$, .left = $1, .items = $6); }
    | "automap" ';'                                    { $$ = LEAF(AUTOMAP, @$); }
    | "apply" expression "to" columns ';'              { $$ = NODE(APPLY, @$, .value = $2, .items = $4); }
    ;

targets
    : place              { $$ = only($1); }
    | place ".." NAME    { $$ = only(NODE(RANGE, @$, .left = $1, .name = $3)); }
    | targets ',' target { $$ = append($1, $3); }
    ;

target: column | column ".." NAME { $$ = NODE(RANGE, @$, .left = $1, .name = $3); };

sources: source { $$ = only($1); } | sources ',' source { $$ = append($1, $3); };

source: expression | operand ".." NAME { $$ = make_range(parser, @$, $1, $3); };

column: word { $$ = NODE(NAME, @$, .name = $1); };

columns: column { $$ = only($1); } | columns ',' column { $$ = append($1, $3); };

code_statement
    : "var" word declared_type '=' expression ';' { $$ = NODE(VAR, @$, .name = $2, .type = $3, .value = $5); }
    | place "+=" expression ';' { $$ = NODE(ASSIGN, @$, .left = $1, .op = $2->op, .value = $3); }
    | place "++" ';'            { $$ = make_increment(@$, $1, $2); }
    | "++" place ';'            { $$ = make_increment(@$, $2, $1); }
    | call ';'                  { $$ = NODE(EVALUATE, @$, .value = $1); }
    | if
    | "for" '(' name index_name "in" expression ')' block
        { $$ = NODE(FOR, @$, .name = $3, .alias = $4, .value = $6, .body = $8); }
    | "while" '(' expression ')' block { $$ = NODE(WHILE, @$, .condition = $3, .body = $5); }
    | "break" ';'                      { $$ = LEAF(BREAK, @$); }
    | "continue" ';'                   { $$ = LEAF(CONTINUE, @$); }
    | "return" expression ';'          { $$ = NODE(RETURN, @$, .value = $2); }
    ;

if
    : "if" '(' expression ')' block { $$ = NODE(IF, @$, .condition = $3, .body = $5); }
    | "if" '(' expression ')' block "else" block
        { $$ = NODE(IF, @$, .condition = $3, .body = $5, .else_body = $7); }
    | "if" '(' expression ')' block "else" if
        { $$ = NODE(IF, @$, .condition = $3, .body = $5, .else_body = only($7)); }
    ;

/* The expressions that may open a statement. */
place
    : leading_name             { $$ = NODE(NAME, @$, .name = $1); }
    | place '.' NAME           { $$ = NODE(MEMBER, @$, .left = $1, .name = $3); }
    | call '.' NAME            { $$ = NODE(MEMBER, @$, .left = $1, .name = $3); }
    | place '[' expression ']' { $$ = NODE(INDEX, @$, .left = $1, .right = $3); }
    ;

call
    : leading_name arguments   { $$ = NODE(CALL, @$, .name = $1, .arguments = $2); }
    | place '.' NAME arguments { $$ = NODE(CALL, @$, .left = $1, .name = $3, .arguments = $4); }
    | call '.' NAME arguments  { $$ = NODE(CALL, @$, .left = $1, .name = $3, .arguments = $4); }
    ;

/* Types */

declared_type: %empty { $$ = NULL; } | ':' type { $$ = $2; };

type: plain_type | plain_type '?' { $$ = $1; $$->span = @$; $$->nullable = true; };

plain_type
    : name                { $$ = NODE(NAMED_TYPE, @$, .name = $1); }
    | name '(' number ')' { $$ = NODE(NAMED_TYPE, @$, .name = $1, .arguments = only($3)); }
    | name '(' number ',' number ')'
        { $$ = NODE(NAMED_TYPE, @$, .name = $1, .arguments = append(only($3), $5)); }
    | '{' members '}'     { $$ = NODE(RECORD_TYPE, @$, .items = $2); }
    | '[' type ']'        { $$ = NODE(LIST_TYPE, @$, .type = $2); }
    ;

members
    : %empty             { $$ = NONE; }
    | members member ';' { $$ = append($1, $2); }
    | members error      { $$ = $1; RESUME(@2); }
    ;

member
    : field
    | "check" number ':' expression "else" expression
        { $$ = NODE(CHECK, @$, .left = $2, .condition = $4, .value = $6); }
    | "check" "warning" number ':' expression "else" expression
        { $$ = NODE(CHECK, @$, .warning = true, .left = $3, .condition = $5, .value = $7); }
    ;

field: name ':' type annotations { $$ = NODE(FIELD, @$, .name = $1, .type = $3, .annotations = $4); };

annotations: %empty { $$ = NONE; } | annotations annotation { $$ = append($1, $2); };

annotation
    : '@' NAME           { $$ = NODE(ANNOTATION, @$, .name = $2); }
    | '@' NAME arguments { $$ = NODE(ANNOTATION, @$, .name = $2, .arguments = $3); }
    ;

/* Expressions */

expression
    : operand
    | '-' expression %prec PREFIX  { $$ = UNARY(@$, NEGATE, $2); }
    | '+' expression %prec PREFIX  { $$ = UNARY(@$, PLUS, $2); }
    | '!' expression %prec PREFIX  { $$ = UNARY(@$, NOT, $2); }
    | '~' expression %prec PREFIX  { $$ = UNARY(@$, COMPLEMENT, $2); }
    | CAST expression %prec PREFIX { $$ = NODE(CAST, @$, .name = token_name($1), .value = $2); }
    | expression '*' expression    { $$ = BINARY(@$, $1, MULTIPLY, $3); }
    | expression '/' expression    { $$ = BINARY(@$, $1, DIVIDE, $3); }
    | expression '%' expression    { $$ = BINARY(@$, $1, REMAINDER, $3); }
    | expression '+' expression    { $$ = BINARY(@$, $1, ADD, $3); }
    | expression '-' expression    { $$ = BINARY(@$, $1, SUBTRACT, $3); }
    | expression "<<" expression   { $$ = BINARY(@$, $1, SHIFT_LEFT, $3); }
    | expression ">>" expression   { $$ = BINARY(@$, $1, SHIFT_RIGHT, $3); }
    | expression ">>>" expression  { $$ = BINARY(@$, $1, SHIFT_RIGHT_UNSIGNED, $3); }
    | expression '<' expression    { $$ = BINARY(@$, $1, LESS, $3); }
    | expression '>' expression    { $$ = BINARY(@$, $1, GREATER, $3); }
    | expression "<=" expression   { $$ = BINARY(@$, $1, LESS_EQUAL, $3); }
    | expression ">=" expression   { $$ = BINARY(@$, $1, GREATER_EQUAL, $3); }
    | expression "in" expression   { $$ = BINARY(@$, $1, IN, $3); }
    | expression "==" expression   { $$ = BINARY(@$, $1, EQUAL, $3); }
    | expression "!=" expression   { $$ = BINARY(@$, $1, NOT_EQUAL, $3); }
    | expression '&' expression    { $$ = BINARY(@$, $1, BIT_AND, $3); }
    | expression '^' expression    { $$ = BINARY(@$, $1, BIT_XOR, $3); }
    | expression '|' expression    { $$ = BINARY(@$, $1, BIT_OR, $3); }
    | expression "&&" expression   { $$ = BINARY(@$, $1, AND, $3); }
    | expression "||" expression   { $$ = BINARY(@$, $1, OR, $3); }
    | expression "??" expression   { $$ = BINARY(@$, $1, COALESCE, $3); }
    | expression '?' expression ':' expression
        { $$ = NODE(CONDITIONAL, @$, .condition = $1, .left = $3, .right = $5); }
    | "try" expression "else" expression { $$ = NODE(TRY, @$, .left = $2, .right = $4); }
    ;

operand
    : literal
    | name                        { $$ = NODE(NAME, @$, .name = $1); }
    | name arguments              { $$ = NODE(CALL, @$, .name = $1, .arguments = $2); }
    | operand '.' NAME            { $$ = NODE(MEMBER, @$, .left = $1, .name = $3); }
    | operand '.' NAME arguments  { $$ = NODE(CALL, @$, .left = $1, .name = $3, .arguments = $4); }
    | operand '[' expression ']'  { $$ = NODE(INDEX, @$, .left = $1, .right = $3); }
    | operand '!'                 { $$ = NODE(ASSERT, @$, .value = $1); }
    | '(' expression ')'          { $$ = $2; $$->parenthesized = true; }
    | "new" dotted_name arguments { $$ = NODE(NEW, @$, .name = {join_strings($2, "."), @2}, .arguments = $3); }
    | block                       { $$ = NODE(RECORD, @$, .body = $1); }
    | '[' ']'                     { $$ = LEAF(LIST, @$); }
    | '[' expressions comma ']'   { $$ = NODE(LIST, @$, .items = $2); }
    | '[' loop_start loop_group loop_limit ']'            { $$ = finish_loop(@$, $2, $3, NULL, $4); }
    | '[' loop_start loop_group loop_order loop_limit ']' { $$ = finish_loop(@$, $2, $3, $4, $5); }
    | '[' loop_start "distinct" "by" key ',' keys loop_limit ']'
        { $$ = finish_loop(@$, $2, make_distinct(span_over(@3, @7), $5, $7), NULL, $8); }
    | '[' loop_start "distinct" "by" key ',' keys loop_order loop_limit ']'
        { $$ = finish_loop(@$, $2, make_distinct(span_over(@3, @7), $5, $7), $8, $9); }
    | "switch" '(' expression ')' '{' cases '}' { $$ = NODE(SWITCH, @$, .value = $3, .items = $6); }
    ;

literal
    : number
    | string
    | CHARACTER { $$ = make_literal(NODE_CHARACTER, $1); }
    | "true"    { $$ = LEAF(TRUE, @$); }
    | "false"   { $$ = LEAF(FALSE, @$); }
    | "null"    { $$ = LEAF(NULL, @$); }
    | "${0}"    { $$ = LEAF(PLACEHOLDER, @$); }
    ;

number: NUMBER { $$ = make_literal(NODE_NUMBER, $1); };

string: STRING { $$ = make_literal(NODE_STRING, $1); };

dotted_name
    : name                 { $$ = (Strings){0}; PUSH($$, $1.text); }
    | dotted_name '.' NAME { $$ = $1; PUSH($$, $3.text); }
    ;

expressions: expression { $$ = only($1); } | expressions ',' expression { $$ = append($1, $3); };

comma: %empty | ',';

cases
    : %empty         { $$ = NONE; }
    | cases case ';' { $$ = append($1, $2); }
    | cases error    { $$ = $1; RESUME(@2); }
    ;

case
    : "case" expressions "->" expression { $$ = NODE(CASE, @$, .arguments = $2, .value = $4); }
    | "default" "->" expression          { $$ = NODE(CASE, @$, .value = $3); }
    ;

/* The commas of `order by` would swallow further arguments, so such a loop is bare only as the last. */
arguments
    : '(' ')'                                     { $$ = NONE; }
    | '(' argument_list comma ')'                 { $$ = $2; }
    | '(' ordered_bare_loop ')'                   { $$ = only($2); }
    | '(' argument_list ',' ordered_bare_loop ')' { $$ = append($2, $4); }
    ;

argument_list: argument { $$ = only($1); } | argument_list ',' argument { $$ = append($1, $3); };

argument: expression | bare_loop | NAME ':' expression { $$ = NODE(NAMED, @$, .name = $1, .value = $3); };

bare_loop: loop_start loop_group loop_limit { $$ = finish_loop(@$, $1, $2, NULL, $3); };

ordered_bare_loop
    : loop_start loop_group loop_order loop_limit
        { refuse_swallowed_argument(parser, $3); $$ = finish_loop(@$, $1, $2, $3, $4); }
    ;

loop_start
    : expression loop_fors              { $$ = NODE(LOOP, @$, .value = $1, .items = $2); }
    | expression loop_fors where_clause { $$ = NODE(LOOP, @$, .value = $1, .items = append($2, $3)); }
    ;

loop_fors: loop_for { $$ = only($1); } | loop_fors loop_for { $$ = append($1, $2); };

loop_for
    : "for" name index_name "in" expression { $$ = NODE(LOOP_FOR, @$, .name = $2, .alias = $3, .value = $5); }
    ;

where_clause: "where" expression { $$ = NODE(WHERE, @$, .condition = $2); };

loop_group
    : %empty                        { $$ = NULL; }
    | "distinct" "by" key           { $$ = make_distinct(@$, $3, NONE); }
    | "group" "by" keys "into" name { $$ = NODE(LOOP_GROUP, @$, .keys = $3, .name = $5); }
    ;

loop_order: "order" "by" keys { $$ = NODE(LOOP_ORDER, @$, .keys = $3); };

loop_limit: %empty { $$ = NULL; } | "limit" expression { $$ = NODE(LOOP_LIMIT, @$, .value = $2); };

/* Words */

word: name | clause_word | "false" | "new" | "null" | "switch" | "true" | "try";

/* The reserved words that open no expression. */
clause_word
    : "break" | "case" | "catch" | "continue" | "default" | "else" | "finally" | "for" | "if" | "in"
    | "lookup" | "return" | "while"
    ;

/* An expression follows these two, so `where (a);` is not a call. */
name: leading_name | "apply" | "where";

leading_name
    : NAME
    | "aggregate" | "all" | "as" | "asc" | "automap" | "by" | "cached" | "check" | "clock" | "connection"
    | "context" | "desc" | "distinct" | "duplicates" | "errors" | "except" | "expect" | "extern" | "filter"
    | "first" | "flow" | "from" | "function" | "given" | "group" | "include" | "inner" | "input" | "into"
    | "last" | "limit" | "load" | "map" | "match" | "nulls" | "on" | "order" | "otherwise" | "output"
    | "param" | "rejects" | "run" | "schema" | "sort" | "state" | "step" | "test" | "timezone" | "to"
    | "transaction" | "union" | "unmatched" | "var" | "warning" | "write"
    ;

%%

static int yylex(YYSTYPE *value, Span *span, Parser *parser) {
    const Token *token = next_token(parser);
    *span = token->span;
    if (is_word(token->kind))
        value->TOKEN_NAME = token_name(token);
    else
        value->TOKEN_NUMBER = token;
    return token->kind;
}

/* Bison calls this only when its stack is full. */
static void yyerror(const Span *span, Parser *parser, const char *message) {
    (void)message;
    refuse_nesting(parser, *span);
}

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser) {
    yysymbol_kind_t symbols[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
    Expected expected = {0};
    for (int kind = 0; kind <= YYMAXUTOK; kind++)
        for (int i = 0; i < count; i++)
            if (symbols[i] == YYTRANSLATE(kind))
                PUSH(expected, kind);
    report_unexpected(parser, expected);
    return 0;
}

const char *token_spelling(int kind) {
    return yysymbol_name(YYTRANSLATE(kind));
}
