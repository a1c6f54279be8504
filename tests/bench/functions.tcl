# Times the example of each built-in function in a job, on one thread, and lists them from the slowest down.
# Usage: tclsh -encoding utf-8 tests/bench/functions.tcl [WORD]. ROWS in the environment sets the number of rows.
set word [lindex $argv 0]
set argv {}
source [file join [file dirname [info script]] .. harness.tcl]
source [file join [file dirname [info script]] .. support functions.tcl]

set row_count [expr {[info exists env(ROWS)] ? $env(ROWS) : 1000000}]

# Makes the first literal depend on the row, so that the example cannot be worked out once for all rows. A date's
# pattern stays a literal, as it is in most jobs.
proc opaque {example} {
    foreach place [regexp -all -inline -indices {"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\m\d(?:e-|[\w.])*(?=[ ,)])} $example] {
        set literal [string range $example {*}$place]
        if {![regexp {yy|MM|HH} $literal]} {
            return [string replace $example {*}$place "(g.n != null ? $literal : null)!"]
        }
    }
    return $example
}

proc step_for {number expression} {
    return "if (context.which == $number) { step {
        input g: { n: int?; } from generate($::row_count);
        map g { output o { value = $expression; } }
        flow last = aggregate o { n = count(o.value); };
        write last to csv(\"-\");
    } }\n"
}

# User and system time, in nanoseconds a row: the least of three runs.
proc cost {job number} {
    set timed {TIMEFORMAT='%3U + %3S'; time "$@" > /dev/null}
    tcl::mathfunc::min {*}[lmap - {1 2 3} {
        set seconds [exec bash -c $timed - $job --threads 1 --param which=$number 2>@1]
        expr "($seconds) * 1e9 / $::row_count"
    }]
}

set signatures {baseline}
set job "param which: int;\n[step_for 0 {g.n != null}]"
foreach {signature example -} [function_rows] {
    if {[string match -nocase *$word* $signature]} {
        append job [step_for [llength $signatures] [opaque $example]]
        lappend signatures $signature
    }
}
set job [build_job $job]

set baseline [cost $job 0]
set costs {}
for {set number 1} {$number < [llength $signatures]} {incr number} {
    lappend costs [expr {max(0, [cost $job $number] - $baseline)}] [lindex $signatures $number]
}
puts [format "ns a row, above the %.0f of an empty job" $baseline]
foreach {cost signature} [lsort -stride 2 -real -decreasing $costs] {
    puts [format "%6.0f  %s" $cost $signature]
}
harness::leave 0
