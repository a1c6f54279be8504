# Runs the examples on one page of the manual: tclsh tests/manual.tcl docs/PAGE.md
#   ```map               a whole job, which must pass `mapc check`
#   ```LANG file=NAME    a file that the page's later jobs can read
#   ```LANG output       what the job before it prints; the job is then run
#   ```LANG output=NAME  a file that the job before it writes; the job is then run
#   ```c excerpt         a part of the C of the job before it
#   ```LANG append=NAME  more lines for such a file
#   ```console           commands after `$ `, each with all that it prints; those of a page share one folder
set argv [lassign $argv page]
source [file join [file dirname [info script]] harness.tcl]

# The line number, info string and text of each fenced block.
proc fenced_blocks {markdown} {
    set blocks {}
    set fence ""
    foreach line [split $markdown \n] {
        incr number
        if {$fence eq ""} {
            regexp {^( *)(```+)(.*)} $line - indent fence info
            lassign [list $number ""] start text
        } elseif {[string trim $line] eq $fence} {
            lappend blocks $start [string trim $info] $text
            set fence ""
        } else {
            append text [regsub ^$indent $line ""] \n
        }
    }
    return $blocks
}

# Writes the files, and gives the session as it really goes.
proc replay {folder files session} {
    dict for {path text} $files {write_file $folder/$path $text}
    set transcript ""
    foreach {- command} [regexp -all -inline -line {^\$ (.*)} $session] {
        append transcript "\$ $command\n" [dict get [attempt env -C $folder sh -c "exec 2>&1; $command"] stdout]
    }
    string trimright $transcript
}

set examples {}
set files {}
set console [harness::new_folder]
foreach {line info text} [fenced_blocks [read_file $page]] {
    if {[regexp {\sfile=(\S+)} $info - name]} {
        dict set files $name $text
    } elseif {[regexp {\sappend=(\S+)} $info - name]} {
        dict append files $name $text
    } elseif {$info eq "console"} {
        script_case [file tail $page]:$line [list replay $console $files $text] [string trimright $text]
    } elseif {$info eq "map"} {
        set latest [file tail $page]:$line
        dict set examples $latest -files [dict replace $files job.map $text]
    } elseif {$info eq "c excerpt"} {
        script_case [file tail $page]:$line {
            write_file job.map [dict get $examples $latest -files job.map]
            expr {[string first $text [mapc emit job.map]] >= 0}
        } 1
    } elseif {[regexp {\soutput=(\S+)} $info - name]} {
        dict set examples $latest -expect $name $text
    } elseif {[regexp {\soutput$} $info]} {
        dict set examples $latest -stdout $text
    }
}

dict for {place options} $examples {
    set has_results [expr {[dict size $options] > 1}]
    command_case $place [list $mapc [expr {$has_results ? "run" : "check"}] job.map] {*}$options
}
finish_tests
