# The flags that mapc, its runtime and the jobs that it builds have in common.
set(job_compile_flags -std=c11 -ffp-contract=off -fPIE -fstack-protector-strong -ffunction-sections
                      -fdata-sections)
set(job_link_flags -Wl,--as-needed,--gc-sections,-z,relro,-z,now)
if(MAPC_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  list(APPEND job_compile_flags ${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
  # Every job in the tests then shows that generated C is free of warnings.
  list(APPEND job_compile_flags -Wall -Wextra -Wpedantic -Werror)
  set(generated_c_flags "-Wno-type-limits -Wno-tautological-compare") # these would speak of the job itself
  list(APPEND job_link_flags ${sanitizers})
else()
  list(APPEND job_compile_flags -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2)
  # A job may hold a comparison that is always false. Its author is not to hear of that in terms of C.
  set(generated_c_flags -w)
endif()

if(MAPC_COVERAGE)
  list(APPEND job_link_flags -Wl,--whole-archive,-lgcov,--no-whole-archive) # the job's own C is not counted
endif()

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(${job_compile_flags} -Wall -Wextra -Wpedantic $<$<BOOL:${MAPC_WERROR}>:-Werror>
                    $<$<NOT:$<BOOL:${MAPC_COVERAGE}>>:-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=>)
add_link_options(${job_link_flags} -pie)
if(MAPC_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer)
endif()
if(MAPC_COVERAGE)
  add_compile_options(-Og --coverage -fprofile-update=atomic -std=gnu11) # with gnu11, gcc saves counts before an exec
endif()
