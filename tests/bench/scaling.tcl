# Times the race's jobs on one thread and on two, beside `cat` copying their inputs. Each figure is the best of 5.
# Usage: tclsh tests/bench/scaling.tcl DATA WORKLOAD..., with the folder of inputs that the race has left in /dev/shm.
# It needs GNU time and jq.
set workloads [lmap path [lassign $argv data] {file normalize $path}]
set argv {}
set data [file normalize $data]
source [file join [file dirname [info script]] .. harness.tcl]
cd $data

proc seconds_of {args} {
    file delete -force out
    file mkdir out
    expr {[lindex [time {exec {*}$args}] 0] / 1e6}
}

puts [format "%-12s %8s %8s %8s %7s %9s %6s" job copy 1-thread 2-thread speedup over-copy MiB]
foreach workload $workloads {
    set job [harness::new_folder]/job
    mapc build $workload/job.map -o $job
    set inputs [concat {*}[lmap pattern [split [exec $job --describe | jq -r {.inputs[].path | fromjson? // .}] \n] {glob $pattern}]]
    set commands [list [list cat {*}$inputs > out/copy] [list $job --threads 1] [list $job --threads 2]]
    set best {Inf Inf Inf}
    for {set run 0} {$run < 5} {incr run} {
        set best [lmap command $commands earlier $best {expr {min($earlier, [seconds_of {*}$command])}}]
    }
    lassign $best copy one two
    set kilobytes [exec /usr/bin/time -f %M $job --threads 2 2>@1]
    puts [format "%-12s %8.3f %8.3f %8.3f %7.2f %9.1f %6.0f" [file tail $workload] $copy $one $two \
        [expr {$one / $two}] [expr {$two / $copy}] [expr {$kilobytes / 1024.0}]]
}
file delete -force out
harness::leave 0
