cmake_minimum_required(VERSION 3.20)
project(mapc VERSION 0.1.0 DESCRIPTION "Compiler from data mappings to native programs" LANGUAGES C)

option(MAPC_WERROR "Treat warnings as errors" OFF)
option(MAPC_SANITIZE "Build mapc, and have it build jobs, with ASan and UBSan" OFF)
option(MAPC_FUZZ "Link tests/fuzz with libFuzzer; scripts/fuzz sets it" OFF)
option(MAPC_COVERAGE "Count the lines that run in mapc and its runtime; scripts/coverage sets it" OFF)
set(MAPC_WITHOUT "" CACHE STRING "Optional libraries to leave out, such as odbc;mysql")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/flags.cmake)
include(cmake/runtime.cmake)
include(cmake/compiler.cmake)
include(cmake/install.cmake)

enable_testing()
add_subdirectory(tests)
