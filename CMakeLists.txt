cmake_minimum_required(VERSION 3.20)
project(mapc VERSION 0.1.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -ffp-contract=off)

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS runtime/*.c)
add_library(mapc_runtime STATIC ${runtime_sources})
target_include_directories(mapc_runtime PUBLIC runtime)
