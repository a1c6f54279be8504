# find_package(mapc) gives the program mapc::mapc, and
#
#   mapc_add_job(NAME JOB [STATIC] [NATIVE] [CC compiler])
#
# which adds the target NAME_job to `all`. It builds the executable NAME in the current binary folder, and builds
# it again when the job, a file that it includes or mapc changes.
if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "mapc needs CMake 3.20 or later")
endif()
cmake_policy(VERSION 3.20)

if(NOT TARGET mapc::mapc)
  get_filename_component(mapc_EXECUTABLE "${CMAKE_CURRENT_LIST_DIR}/../../../bin/mapc" ABSOLUTE)
  add_executable(mapc::mapc IMPORTED GLOBAL)
  set_target_properties(mapc::mapc PROPERTIES IMPORTED_LOCATION "${mapc_EXECUTABLE}")
endif()

function(mapc_add_job name job)
  cmake_parse_arguments(PARSE_ARGV 2 given "STATIC;NATIVE" CC "")
  if(given_UNPARSED_ARGUMENTS OR given_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "Usage: mapc_add_job(NAME JOB [STATIC] [NATIVE] [CC compiler])")
  endif()
  get_filename_component(job "${job}" ABSOLUTE)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND mapc::mapc build "${job}" -o "${output}" --depfile "${output}.d" $<$<BOOL:${given_STATIC}>:--static>
            $<$<BOOL:${given_NATIVE}>:--native> "$<$<BOOL:${given_CC}>:--cc=${given_CC}>"
    DEPENDS "${job}" mapc::mapc
    DEPFILE "${output}.d"
    COMMENT "Building job ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name}_job ALL DEPENDS "${output}")
endfunction()
