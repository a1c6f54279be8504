#include "check/builtins.h"

static const Builtin rows[] = {
    {"md5(text: string): string", "mc_md5", BUILTIN_TASK, "The MD5 of the text's UTF-8 bytes, in hex.",
     "md5(\"abc\")", "900150983cd24fb0d6963f7d28e17f72"},
    {"sha1(text: string): string", "mc_sha1", BUILTIN_TASK, "Likewise SHA-1.",
     "sha1(\"abc\").substring(0, 16)", "a9993e364706816a"},
    {"sha256(text: string): string", "mc_sha256", BUILTIN_TASK, "Likewise SHA-256.",
     "sha256(\"abc\").substring(0, 16)", "ba7816bf8f01cfea"},
    {"sha512(text: string): string", "mc_sha512", BUILTIN_TASK, "Likewise SHA-512.",
     "sha512(\"abc\").substring(0, 16)", "ddaf35a193617aba"},
    {"xxhash(text: string): string", "mc_xxhash", BUILTIN_TASK,
     "Likewise XXH64, which is much faster but no defence against forgery.", "xxhash(\"abc\")",
     "44bc2cf5ad770999"},
    {"crc32(text: string): long", "mc_crc32", 0, "The CRC-32 of gzip and of Java's `CRC32`.",
     "crc32(\"123456789\")", "3421780262"},
    {"nameUUID(text: string): string", "mc_name_uuid", BUILTIN_TASK,
     "The UUID of version 3 that Java's `UUID.nameUUIDFromBytes` gives.", "nameUUID(\"abc\")",
     "90015098-3cd2-3fb0-9696-3f7d28e17f72"},
    {"DigestUtils.md5Hex(text: string): string", "mc_md5", BUILTIN_TASK, "The same as `md5`.",
     "DigestUtils.md5Hex(\"abc\").substring(0, 8)", "90015098"},
    {"DigestUtils.sha1Hex(text: string): string", "mc_sha1", BUILTIN_TASK, "The same as `sha1`.",
     "DigestUtils.sha1Hex(\"abc\").substring(0, 8)", "a9993e36"},
    {"DigestUtils.sha256Hex(text: string): string", "mc_sha256", BUILTIN_TASK, "The same as `sha256`.",
     "DigestUtils.sha256Hex(\"abc\").substring(0, 8)", "ba7816bf"},
    {"DigestUtils.sha512Hex(text: string): string", "mc_sha512", BUILTIN_TASK, "The same as `sha512`.",
     "DigestUtils.sha512Hex(\"abc\").substring(0, 8)", "ddaf35a1"},
};

const BuiltinGroup digest_builtins = {"Hashes", "functions/text/digest.h", rows, sizeof rows / sizeof *rows};
