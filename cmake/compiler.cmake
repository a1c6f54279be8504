# The program mapc. All but its main function is a library, which unit tests link too.
find_package(FLEX REQUIRED)
find_package(BISON 3.8 REQUIRED)
find_library(jansson_LIBRARY jansson REQUIRED)

bison_target(parser grammar/parser.y ${PROJECT_BINARY_DIR}/parser.c DEFINES_FILE ${PROJECT_BINARY_DIR}/parser.h
             COMPILE_FLAGS -Wall)
flex_target(scanner grammar/scanner.l ${PROJECT_BINARY_DIR}/scanner.c DEFINES_FILE ${PROJECT_BINARY_DIR}/scanner.h)

file(GLOB_RECURSE templates CONFIGURE_DEPENDS templates/*)
add_custom_command(
  OUTPUT embedded_files.c
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/templates "-DFILES=${templates}"
          -DOUTPUT=embedded_files.c -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${templates} cmake/embed.cmake
  VERBATIM)

list(JOIN job_compile_flags " " job_compile_words)
list(JOIN job_link_flags " " job_link_words)
list(JOIN absent_libraries " " absent_library_words)
list(JOIN library_headers " " library_header_words)
get_filename_component(library_folder "${unistring_LIBRARY}" DIRECTORY)
if(zip IN_LIST absent_libraries)
  set(WITHOUT_ZIP ON)
endif()
configure_file(cmake/configuration.h.in configuration.h)

file(GLOB_RECURSE compiler_sources CONFIGURE_DEPENDS compiler/*.c)
list(FILTER compiler_sources EXCLUDE REGEX "/cli/main.c$")
add_library(mapc_compiler STATIC ${compiler_sources} embedded_files.c ${BISON_parser_OUTPUTS}
                                 ${FLEX_scanner_OUTPUTS})
target_include_directories(mapc_compiler PUBLIC compiler ${PROJECT_BINARY_DIR})
target_compile_definitions(mapc_compiler PUBLIC MAPC_VERSION="${PROJECT_VERSION}")
target_link_libraries(mapc_compiler PUBLIC mapc_runtime ${jansson_LIBRARY})

add_executable(mapc compiler/cli/main.c)
target_link_libraries(mapc PRIVATE mapc_compiler)
