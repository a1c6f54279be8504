# Writes OUTPUT, the C that holds FILES under their names relative to FOLDER.
set(rows "")
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH name ${FOLDER} ${file})
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND rows "    {\"${name}\", (const unsigned char[]){${bytes}0}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"support/embedded.h\"\n\nconst EmbeddedFile embedded_files[] = {\n${rows}    {0},\n};\n")
