# Interchanges with right counts, around transactions that are given as lists of segments.
source [file join [file dirname [info script]] tables.tcl]

set isa "ISA*00*          *00*          *ZZ*SHOP           *ZZ*MILL           *240131*0915*^*00501*000000007*0*P*>"

proc x12_of {args} {
    set segments [list $::isa GS*PO*SHOP*MILL*20240131*0915*7*X*005010]
    foreach body $args {
        set control [format %04d [incr number]]
        lappend segments ST*850*$control {*}$body SE*[expr {[llength $body] + 2}]*$control
    }
    return [join [lappend segments GE*[llength $args]*7 IEA*1*000000007] ~\n]~\n
}

proc edifact_of {syntax args} {
    set segments [list UNB+$syntax+SHOP:14+MILL+240131:0915+7]
    foreach body $args {
        lappend segments UNH+[incr number]+ORDERS:D:96A:UN {*}$body UNT+[expr {[llength $body] + 2}]+$number
    }
    return [join [lappend segments UNZ+[llength $args]+7] '\n]'\n
}

proc wrapped {text width} {
    regsub -all ".{$width}" [string map {\n ""} $text] &\r\n
}

# Empty if the text holds the glob pattern.
proc mismatch {pattern text} {
    expr {[string match *$pattern* $text] ? "" : "$pattern is not in: $text"}
}
