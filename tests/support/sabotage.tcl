# Spoils each call of a kind in turn. Every output must then be old or new and whole.
# The test sets `job`, a command; `old`, the files before it runs; and `file_count`, how many there are after.

set saboteur $build_folder/tests/libsaboteur.so
append env(ASAN_OPTIONS) :verify_asan_link_order=0:detect_leaks=0

proc reset {} {
    file delete -force work mark
    dict for {path bytes} $::old {write_bytes work/$path $bytes}
}

# A database's client first undoes what a killed job has left half done.
proc content_of {path} {
    expr {[file tail $path] eq "out.sqlite" ? [run sqlite3 $path .dump] : [read_bytes $path]}
}

proc contents {{folder work}} {
    set found {}
    foreach path [lsort [glob -nocomplain -directory $folder * .?*]] {
        if {[file tail $path] eq ".."} continue
        if {[string match .* [file tail $path]]} {
            dict set found litter $path
        } elseif {[file isdirectory $path]} {
            set found [dict merge $found [contents $path]]
        } elseif {![string match *-journal $path]} {
            dict set found [string range $path 5 end] [content_of $path]
        }
    }
    return $found
}

proc launch {orders args} {
    attempt env -C work {*}$args SABOTAGE=$orders SABOTAGE_MARK=../mark MAPC_CHUNK_SIZE=400 LD_PRELOAD=$::saboteur \
        {*}$::job --threads 2
}

proc flaw_of {act result found old new} {
    dict with result {}
    if {$status ni [dict get {fail {0 3} kill SIGKILL terminate SIGTERM} $act]} {
        return "status $status: $stderr"
    }
    if {$status eq 3 && ![string match "error: *" $stderr]} {
        return "no message"
    }
    dict for {path bytes} $new {
        set is_new [expr {[dict exists $found $path] && [dict get $found $path] eq $bytes}]
        set is_old [expr {[dict exists $old $path] ?
            [dict exists $found $path] && [dict get $found $path] eq [dict get $old $path] : ![dict exists $found $path]}]
        if {!$is_new && (!$is_old || $status eq 0)} {
            return "$path is wrong"
        }
        if {!$is_old && $status eq 3 && ![regexp "already committed: .*$path|out of memory" $stderr]} {
            return "$path was committed, but: $stderr"
        }
    }
    if {[dict exists $found litter] && ($act ne "kill" || [dict get [launch ""] status] || [dict exists [contents] litter])} {
        return "litter: [dict get $found litter]"
    }
}

# The libraries allocate thousands of times. MAPC_EVERY_FAULT tries them all.
proc step_after {n} {
    expr {[info exists ::env(MAPC_EVERY_FAULT)] ? 1 : 1 + $n / $::dense_calls}
}
set dense_calls 1000000

# Gives the flaws, and complains if the job makes no such call.
proc sweep {call act args} {
    reset
    set old [contents]
    launch "" {*}$args
    set new [contents]
    set flaws {}
    for {set n 1} {1} {incr n [step_after $n]} {
        reset
        set result [launch "$call $n $act" {*}$args]
        if {![file exists mark]} break
        incr ::tried
        if {[set flaw [flaw_of $act $result [contents] $old $new]] ne ""} {
            lappend flaws "call $n: $flaw"
        }
    }
    expr {$n == 1 || [dict size $new] != $::file_count ? "never tried" : [join $flaws \n]}
}
