#include "check/builtins.h"

static const Builtin rows[] = {
    {"toBase64(text: string): string", "mc_to_base64", BUILTIN_FAILS, "The text's UTF-8 bytes in base64.",
     "toBase64(\"Zoë\")", "Wm/Dqw=="},
    {"fromBase64(base64: string): string", "mc_from_base64", BUILTIN_FAILS,
     "The reverse. It also takes the URL alphabet, line ends and missing padding. Bytes that are not UTF-8 "
     "are a row error.",
     "fromBase64(\"Wm/Dqw==\")", "Zoë"},
    {"toHex(text: string): string", "mc_to_hex", BUILTIN_FAILS, "The text's UTF-8 bytes in hex.",
     "toHex(\"Zoë\")", "5a6fc3ab"},
    {"fromHex(hex: string): string", "mc_from_hex", BUILTIN_FAILS, "The reverse.", "fromHex(\"5A6FC3AB\")",
     "Zoë"},
    {"URLEncoder.encode(text: string): string", "mc_url_encode", BUILTIN_FAILS,
     "As a value in a URL's query, in UTF-8.", "URLEncoder.encode(\"a b&é\")", "a+b%26%C3%A9"},
    {"URLEncoder.encode(text: string, charset: string): string", "mc_url_encode_in", BUILTIN_FAILS,
     "The same. The charset must be UTF-8.", "URLEncoder.encode(\"a/b\", \"UTF-8\")", "a%2Fb"},
    {"URLDecoder.decode(text: string): string", "mc_url_decode", BUILTIN_FAILS, "The reverse.",
     "URLDecoder.decode(\"a+b%26%C3%A9\")", "a b&é"},
    {"URLDecoder.decode(text: string, charset: string): string", "mc_url_decode_in", BUILTIN_FAILS,
     "The same. The charset must be UTF-8.", "URLDecoder.decode(\"a%2Fb\", \"UTF-8\")", "a/b"},
    {"StandardCharsets.UTF_8: string", "MC_TEXT(\"UTF-8\")", 0, "The name of that charset.",
     "StandardCharsets.UTF_8", "UTF-8"},
};

const BuiltinGroup encoding_builtins = {"Base64, hex and URLs", "functions/text/encoding.h", rows,
                                        sizeof rows / sizeof *rows};
