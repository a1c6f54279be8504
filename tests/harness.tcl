# What test files are written with. Run one with `ctest --test-dir build -R cases/NAME --output-on-failure`,
# or with `tclsh -encoding utf-8 tests/cases/NAME.test [-match PATTERN]`. MAPC names the program under test.
package require tcltest 2.5
encoding system utf-8
fconfigure stdout -encoding utf-8

set project [file dirname [file dirname [file normalize [info script]]]]
set mapc [expr {[info exists env(MAPC)] ? [file normalize $env(MAPC)] : "$project/build/mapc"}]
set build_folder [file dirname $mapc]
set sanitized [expr {![catch {exec grep -qs ^MAPC_SANITIZE:BOOL=ON $build_folder/CMakeCache.txt}]}]
set counts_lines [expr {![catch {exec grep -qs ^MAPC_COVERAGE:BOOL=ON $build_folder/CMakeCache.txt}]}]
set public_data [file normalize $project/../shared/data]

namespace eval harness {
    variable scratch [exec mktemp -d -t mapc-test.XXXXXX]
    variable serial 0
}
tcltest::configure -verbose error -tmpdir $harness::scratch {*}$argv

set env(XDG_CACHE_HOME) $build_folder/cache
set env(PATH) $build_folder:$env(PATH)
# A sanitizer's report must not pass for a job's own exit status 1.
set env(ASAN_OPTIONS) exitcode=99
set env(UBSAN_OPTIONS) exitcode=99:print_stacktrace=1

# Files

proc write_bytes {path bytes} {
    file mkdir [file dirname $path]
    set channel [open $path wb]
    puts -nonewline $channel $bytes
    close $channel
}

proc read_bytes {path} {
    set channel [open $path rb]
    try {read $channel} finally {close $channel}
}

# Text is UTF-8, and its line ends are kept as they are.
proc write_file {path text} {
    write_bytes $path [encoding convertto utf-8 $text]
}

proc read_file {path} {
    encoding convertfrom utf-8 [read_bytes $path]
}

# Commands

# Runs a command, and gives a dictionary of its status, stdout and stderr. `<< text` feeds its input.
proc attempt {args} {
    set out $harness::scratch/stdout
    set err $harness::scratch/stderr
    set status 0
    try {
        exec -- [lindex $args 0] < /dev/null {*}[lrange $args 1 end] > $out 2> $err
    } trap CHILDSTATUS {- details} {
        set status [lindex [dict get $details -errorcode] 2]
    } trap CHILDKILLED {- details} {
        set status [lindex [dict get $details -errorcode] 2]
    }
    dict create status $status stdout [read_file $out] stderr [read_file $err]
}

# Like exec: gives the output without its last line end, and raises an error if the command fails.
proc run {args} {
    set result [attempt {*}$args]
    if {[dict get $result status] != 0} {
        error "[lindex $args 0] ended with status [dict get $result status]:\n[dict get $result stderr]"
    }
    regsub {\n$} [dict get $result stdout] ""
}

proc mapc {args} {
    run $::mapc {*}$args
}

# The linker's flags for the libraries that jobs hold.
proc embedded_libraries {} {
    set table [read_file $::project/compiler/check/libraries.def]
    lmap {- link} [regexp -all -inline -line {^LIBRARY\("[^"]+", "([^"]+)".*EMBEDDED} $table] {string cat -l $link}
}

# Cases

# The script runs in a fresh folder, sees the test file's variables, and must give the expected result.
proc script_case {name script {expected ""}} {
    set folder [harness::new_folder]
    uplevel #0 [list tcltest::test $name "" -setup [list cd $folder] -body $script -result $expected \
        -cleanup "cd [list [pwd]]; file delete -force [list $folder]"]
}

# Runs a command in a fresh folder.
#   -files, -bytes   names and contents of files to create, as text or as bytes
#   -args, -stdin    further arguments, and its input
#   -env             names and values of environment variables
#   -status          its exit status, if not 0
#   -stdout          all of its output
#   -stderr          fragments of its messages
#   -expect, -expect_bytes, -absent   files afterwards
proc command_case {name command args} {
    tcltest::test $name "" -body [list harness::faults_of $command $args] -result ""
}

proc run_case {name executable args} {
    command_case $name [list $executable] {*}$args
}

# As command_case, for `mapc run` of the text -job.
proc job_case {name args} {
    command_case $name [list $::mapc run job.map --] {*}[harness::job_as_file $args]
}

# `mapc check` refuses the text -job, with the fragments -errors in its messages.
proc check_case {name args} {
    command_case $name [list $::mapc check job.map] -status 1 -stderr [dict get $args -errors] \
        {*}[dict remove [harness::job_as_file $args] -errors]
}

# Gives the path of the built job. -files are put beside its source, and -args go to `mapc build`.
proc build_job {job args} {
    set options [dict merge {-files {} -args {}} $args]
    set folder [harness::new_folder]
    dict for {path text} [dict replace [dict get $options -files] job.map $job] {
        write_file $folder/$path $text
    }
    run env -C $folder $::mapc build job.map -o job {*}[dict get $options -args]
    return $folder/job
}

# Pairs of an expression and what it prints. The prelude may declare functions and params.
proc eval_cases {name pairs {prelude ""}} {
    foreach {expression expected outcome} [harness::outcomes $name $pairs $prelude] {
        tcltest::test "$name: $expression" "" -body [list string cat $outcome] -result $expected
    }
}

# Pairs of an expression and a fragment of the row error that it raises.
proc eval_errors {name pairs {prelude ""}} {
    foreach {expression fragment outcome} [harness::outcomes $name $pairs $prelude] {
        tcltest::test "$name: $expression" "" -body [list string cat $outcome] -match glob \
            -result "<fault>\n*[regsub -all {[][*?\\]} $fragment {\\&}]*"
    }
}

proc finish_tests {} {
    set failed $tcltest::numTests(Failed)
    file delete -force {*}[glob -nocomplain $harness::scratch/*]
    tcltest::cleanupTests
    harness::leave [expr {$failed > 0}]
}

# Ends the file, which CTest then lists as skipped.
proc skip_tests {reason} {
    puts "skipped: $reason"
    harness::leave 77
}

# Internals

proc harness::leave {status} {
    cd /
    file delete -force $harness::scratch
    exit $status
}

proc harness::new_folder {} {
    set folder $harness::scratch/[incr harness::serial]
    file mkdir $folder
    return $folder
}

proc harness::job_as_file {options} {
    dict lappend options -files job.map [dict get $options -job]
    dict remove $options -job
}

# Each pair, followed by what its expression prints. A job that fails as a whole is one failed test.
proc harness::outcomes {name pairs prelude} {
    set job $prelude\n
    foreach {expression -} $pairs {
        append job "try { print($expression); } catch { print(\"<fault>\"); print(error.message); }\n"
        append job "print(\"<next>\");\n"
    }
    if {[catch {run [build_job $job]} output]} {
        tcltest::test $name "" -body [list string cat $output] -result "a job that builds and runs"
        return {}
    }
    set printed [lrange [split [string map [list "\n<next>\n" \uFDD0] $output\n] \uFDD0] 0 end-1]
    concat {*}[lmap {expression expected} $pairs outcome $printed {list $expression $expected $outcome}]
}

proc harness::faults_of {command options} {
    set defaults {
        -files {} -bytes {} -args {} -stdin {} -env {} -status 0 -stderr {} -expect {} -expect_bytes {} -absent {}
    }
    set options [dict merge $defaults $options]
    foreach option [dict keys [dict remove $options -stdout {*}[dict keys $defaults]]] {
        error "unknown option $option"
    }
    set folder [new_folder]
    foreach {path text} [dict get $options -files] {write_file $folder/$path $text}
    foreach {path bytes} [dict get $options -bytes] {write_bytes $folder/$path $bytes}
    write_file $harness::scratch/stdin [dict get $options -stdin]
    set settings [lmap {variable value} [dict get $options -env] {string cat $variable = $value}]
    set result [attempt env -C $folder {*}$settings {*}$command {*}[dict get $options -args] \
        < $harness::scratch/stdin]
    set faults [list {*}[faults_in_result $result $options] {*}[faults_in_files $folder $options]]
    if {[llength $faults] > 0} {
        lappend faults "standard error:\n[dict get $result stderr]"
    }
    file delete -force $folder
    join $faults \n
}

proc harness::difference {what expected found} {
    if {$found ne $expected} {
        list "$what differs\n-- expected\n[string range $expected 0 3000]\n-- found\n[string range $found 0 3000]"
    }
}

proc harness::faults_in_result {result options} {
    set faults [difference "the exit status" [dict get $options -status] [dict get $result status]]
    if {[dict exists $options -stdout]} {
        lappend faults {*}[difference "standard output" [dict get $options -stdout] [dict get $result stdout]]
    }
    foreach fragment [dict get $options -stderr] {
        if {[string first $fragment [dict get $result stderr]] < 0} {
            lappend faults "standard error lacks: $fragment"
        }
    }
    return $faults
}

proc harness::faults_in_files {folder options} {
    set faults {}
    foreach {option reader} {-expect read_file -expect_bytes read_bytes} {
        foreach {path expected} [dict get $options $option] {
            if {[file exists $folder/$path]} {
                lappend faults {*}[difference $path $expected [$reader $folder/$path]]
            } else {
                lappend faults "$path is missing"
            }
        }
    }
    foreach path [dict get $options -absent] {
        if {[file exists $folder/$path]} {
            lappend faults "$path exists"
        }
    }
    return $faults
}

if {[file tail [file dirname [file normalize $argv0]]] eq "public" && ![file isdirectory $public_data]} {
    skip_tests "the public data is not at $public_data"
}
