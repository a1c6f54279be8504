/* Cuts a job's text, known to be UTF-8, into tokens. syntax/tokens.c then settles which words are keywords. */
%option reentrant noyywrap nounput noinput nodefault never-interactive 8bit warn
%option extra-type="Token *"

%top{
#include "syntax/literals.h"
#include "syntax/tokens.h"
#include "parser.h"
}

%{
#define YY_DECL int scan_token(yyscan_t yyscanner)
#define YY_USER_ACTION                                                                                       \
    yyextra->span.start = yyextra->span.end;                                                                 \
    yyextra->span.end += (unsigned)yyleng;
#define COMPOUND(operator) (yyextra->op = (operator), TOKEN_COMPOUND)

YY_DECL;
%}

letter      [A-Za-z_$\x80-\xff]
digits      [0-9]([0-9_]*[0-9])?
hex_digits  [0-9a-fA-F]([0-9a-fA-F_]*[0-9a-fA-F])?
exponent    [eE][+-]?{digits}
integer     0|[1-9]([0-9_]*[0-9])?|0[0-7_]*[0-7]|0[xX]{hex_digits}|0[bB][01]([01_]*[01])?
fraction    {digits}"."{digits}?|"."{digits}
hex_float   0[xX]({hex_digits}"."?|{hex_digits}?"."{hex_digits})[pP][+-]?{digits}
real        ({fraction}{exponent}?|{digits}{exponent}|{hex_float})[fFdD]?|{digits}[fFdD]
in_string   [^"\\\r\n]|\\[^\r\n]
in_char     [^'\\\r\n]|\\[^\r\n]
in_block    \"{0,2}([^"\\]|\\(.|\n))
in_comment  [^*]|"*"+[^*/]

%%

[ \t\f\r\n]+
"//"[^\r\n]*                  return TOKEN_COMMENT;
"/*"{in_comment}*"*"+"/"      return TOKEN_COMMENT;
"/*"{in_comment}*"*"*         return refuse_token(yyextra, 0, 2, "this comment is never closed with '*/'");

{integer}[lL]?|{real}         return read_number(yyextra);
{digits}/".."                 return read_number(yyextra);
[0-9][0-9A-Za-z_]*            return refuse_number(yyextra);
\"\"\"{in_block}*\"\"\"       return read_text_block(yyextra);
\"\"\"{in_block}*             return refuse_token(yyextra, 0, 3, "this text block is never closed with \"\"\"");
\"{in_string}*\"              return read_string(yyextra);
\"{in_string}*                return refuse_token(yyextra, 0, 1, "this string is not closed on its line");
'{in_char}*'                  return read_character(yyextra);
'                             return refuse_token(yyextra, 0, 1, "this character literal is not closed on its line");
"${0}"                        return TOKEN_PLACEHOLDER;
"${"[0-9A-Za-z_.]*"}"         return refuse_token(yyextra, 0, (size_t)yyleng, "the only placeholder is ${0}; a parameter is read as context.name");

"break"         return TOKEN_BREAK;
"case"          return TOKEN_CASE;
"catch"         return TOKEN_CATCH;
"continue"      return TOKEN_CONTINUE;
"default"       return TOKEN_DEFAULT;
"else"          return TOKEN_ELSE;
"false"         return TOKEN_FALSE;
"finally"       return TOKEN_FINALLY;
"for"           return TOKEN_FOR;
"if"            return TOKEN_IF;
"in"            return TOKEN_IN;
"lookup"        return TOKEN_LOOKUP;
"new"           return TOKEN_NEW;
"null"          return TOKEN_NULL;
"return"        return TOKEN_RETURN;
"switch"        return TOKEN_SWITCH;
"true"          return TOKEN_TRUE;
"try"           return TOKEN_TRY;
"while"         return TOKEN_WHILE;

"aggregate"     return TOKEN_AGGREGATE;
"all"           return TOKEN_ALL;
"apply"         return TOKEN_APPLY;
"as"            return TOKEN_AS;
"asc"           return TOKEN_ASC;
"automap"       return TOKEN_AUTOMAP;
"by"            return TOKEN_BY;
"cached"        return TOKEN_CACHED;
"check"         return TOKEN_CHECK;
"clock"         return TOKEN_CLOCK;
"connection"    return TOKEN_CONNECTION;
"context"       return TOKEN_CONTEXT;
"desc"          return TOKEN_DESC;
"distinct"      return TOKEN_DISTINCT;
"duplicates"    return TOKEN_DUPLICATES;
"errors"        return TOKEN_ERRORS;
"except"        return TOKEN_EXCEPT;
"expect"        return TOKEN_EXPECT;
"extern"        return TOKEN_EXTERN;
"filter"        return TOKEN_FILTER;
"first"         return TOKEN_FIRST;
"flow"          return TOKEN_FLOW;
"from"          return TOKEN_FROM;
"function"      return TOKEN_FUNCTION;
"given"         return TOKEN_GIVEN;
"group"         return TOKEN_GROUP;
"include"       return TOKEN_INCLUDE;
"inner"         return TOKEN_INNER;
"input"         return TOKEN_INPUT;
"into"          return TOKEN_INTO;
"last"          return TOKEN_LAST;
"limit"         return TOKEN_LIMIT;
"load"          return TOKEN_LOAD;
"map"           return TOKEN_MAP;
"match"         return TOKEN_MATCH;
"nulls"         return TOKEN_NULLS;
"on"            return TOKEN_ON;
"order"         return TOKEN_ORDER;
"otherwise"     return TOKEN_OTHERWISE;
"output"        return TOKEN_OUTPUT;
"param"         return TOKEN_PARAM;
"rejects"       return TOKEN_REJECTS;
"run"           return TOKEN_RUN;
"schema"        return TOKEN_SCHEMA;
"sort"          return TOKEN_SORT;
"state"         return TOKEN_STATE;
"step"          return TOKEN_STEP;
"test"          return TOKEN_TEST;
"timezone"      return TOKEN_TIMEZONE;
"to"            return TOKEN_TO;
"transaction"   return TOKEN_TRANSACTION;
"union"         return TOKEN_UNION;
"unmatched"     return TOKEN_UNMATCHED;
"var"           return TOKEN_VAR;
"warning"       return TOKEN_WARNING;
"where"         return TOKEN_WHERE;
"write"         return TOKEN_WRITE;

{letter}({letter}|[0-9])*     return read_name(yyextra);
`[^`\r\n]+`                   return read_quoted_name(yyextra);
``?                           return refuse_token(yyextra, 0, 1, "expected a name between two backticks on one line");

"+="            return COMPOUND(OP_ADD);
"-="            return COMPOUND(OP_SUBTRACT);
"*="            return COMPOUND(OP_MULTIPLY);
"/="            return COMPOUND(OP_DIVIDE);
"%="            return COMPOUND(OP_REMAINDER);
"&="            return COMPOUND(OP_BIT_AND);
"|="            return COMPOUND(OP_BIT_OR);
"^="            return COMPOUND(OP_BIT_XOR);
"<<="           return COMPOUND(OP_SHIFT_LEFT);
">>="           return COMPOUND(OP_SHIFT_RIGHT);
">>>="          return COMPOUND(OP_SHIFT_RIGHT_UNSIGNED);
"++"            yyextra->op = OP_ADD; return TOKEN_INCREMENT;
"--"            yyextra->op = OP_SUBTRACT; return TOKEN_INCREMENT;
"<<"            return TOKEN_SHIFT_LEFT;
">>"            return TOKEN_SHIFT_RIGHT;
">>>"           return TOKEN_SHIFT_RIGHT_UNSIGNED;
"<="            return TOKEN_LESS_EQUAL;
">="            return TOKEN_GREATER_EQUAL;
"=="            return TOKEN_EQUAL;
"!="            return TOKEN_NOT_EQUAL;
"!"/"=="        return '!';
"&&"            return TOKEN_AND;
"||"            return TOKEN_OR;
"??"            return TOKEN_COALESCE;
"->"            return TOKEN_ARROW;
".."            return TOKEN_RANGE;
[-+*/%&|^~!<>=?:;,.@(){}\[\]] return yytext[0];

.               return refuse_character(yyextra, 0);

%%

Tokens scan_text(const Source *source, unsigned start) {
    Tokens tokens = {0};
    Token token = {.span = {source, start, start}};
    yyscan_t scanner;
    if (yylex_init_extra(&token, &scanner) != 0)
        yy_fatal_error("out of memory", NULL);
    yy_scan_bytes(source->text + start, (int)(source->size - start), scanner);
    while ((token.kind = scan_token(scanner)) != TOKEN_END) {
        PUSH(tokens, token);
        token = (Token){.span = token.span};
    }
    yylex_destroy(scanner);
    return tokens;
}
