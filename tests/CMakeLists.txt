# A CTest test for each tests/GROUP/NAME.test, tests/GROUP/NAME.c and page of the manual, named GROUP/NAME and
# labelled GROUP.
option(MAPC_SLOW_TESTS "Register tests/slow, which needs further packages" OFF)
find_program(TCLSH NAMES tclsh tclsh8.6 REQUIRED)

set(patterns cases/*.test public/*.test unit/*.c fuzz/*.c ../docs/*.md ../README.md)
if(MAPC_SLOW_TESTS)
  list(APPEND patterns slow/*.test)
endif()
file(GLOB test_files CONFIGURE_DEPENDS ${patterns})
if(MAPC_SANITIZE) # the tutorial ends with a static build, which ASan does not allow
  list(FILTER test_files EXCLUDE REGEX "/docs/tutorial\\.md$")
endif()
if(xlsx IN_LIST absent_libraries)
  list(FILTER test_files EXCLUDE REGEX "/(fuzz/workbook\\.c|cases/xlsx_[a-z]+\\.test|docs/excel\\.md)$")
endif()
find_library(csv_LIBRARY csv) # the reference of unit/csv
if(NOT csv_LIBRARY)
  message(STATUS "Leaving out the test unit/csv, which needs the package libcsv-dev")
  list(FILTER test_files EXCLUDE REGEX "/unit/csv\\.c$")
endif()

foreach(file IN LISTS test_files)
  string(REGEX MATCH "([^/]+)/([^/]+)\\.[a-z]+$" matched ${file})
  set(group ${CMAKE_MATCH_1})
  set(name ${CMAKE_MATCH_2})
  if(file MATCHES "\\.md$")
    set(group docs)
  endif()
  if(file MATCHES "\\.c$")
    add_executable(${group}_${name} ${file})
    target_link_libraries(${group}_${name} PRIVATE mapc_compiler)
    target_compile_definitions(${group}_${name} PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
  endif()
  if(group STREQUAL unit)
    add_test(NAME unit/${name} COMMAND unit_${name})
  elseif(group STREQUAL fuzz)
    if(NOT MAPC_FUZZ)
      target_sources(fuzz_${name} PRIVATE support/replay.c)
    endif()
    add_test(NAME fuzz/${name} COMMAND fuzz_${name} seeds/${name}/* findings/${name}/*
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/fuzz)
  elseif(group STREQUAL docs)
    add_test(NAME docs/${name} COMMAND ${TCLSH} ${CMAKE_CURRENT_SOURCE_DIR}/manual.tcl ${file})
  else()
    add_test(NAME ${group}/${name} COMMAND ${TCLSH} -encoding utf-8 ${file})
  endif()
  set_tests_properties(${group}/${name} PROPERTIES LABELS ${group} SKIP_RETURN_CODE 77 TIMEOUT 1800
                                                   ENVIRONMENT MAPC=$<TARGET_FILE:mapc>)
endforeach()
if(csv_LIBRARY)
  target_link_libraries(unit_csv PRIVATE ${csv_LIBRARY})
endif()

# Preloaded into jobs by cases/injected_faults. A sanitizer has its own allocator, which must stay.
add_library(saboteur MODULE support/saboteur.c)
target_compile_options(saboteur PRIVATE -fPIC -fno-sanitize=all $<$<BOOL:${MAPC_COVERAGE}>:-fno-profile-arcs>)
target_link_options(saboteur PRIVATE -fno-sanitize=all -shared)
target_compile_definitions(saboteur PRIVATE $<$<NOT:$<BOOL:${MAPC_SANITIZE}>>:SPOIL_ALLOCATIONS>)

add_custom_target(golden COMMAND ${CMAKE_COMMAND} -E env MAPC=$<TARGET_FILE:mapc> ${TCLSH}
                                 ${CMAKE_CURRENT_SOURCE_DIR}/refresh_golden.tcl DEPENDS mapc)

# Preloaded libraries are linked elsewhere. Compiling them here gives them warnings and lint.
file(GLOB other_sources CONFIGURE_DEPENDS support/*.c ../examples/*/*.c)
add_library(other_test_code OBJECT ${other_sources})
target_link_libraries(other_test_code PRIVATE mapc_compiler)
target_compile_options(other_test_code PRIVATE "SHELL:-U _FORTIFY_SOURCE")
