# One small table as each format spells it, made without mapc. A row is a list of cells, and an empty one is null.
source [file join [file dirname [info script]] edi.tcl]
source $project/tests/support/workbooks.tcl

set formats {csv fixed json xml edifact xlsx sqlite}
set fixed_width 30

proc present_cells {names row script} {
    upvar name name cell cell
    lmap name $names cell $row {
        if {$cell eq ""} continue
        uplevel $script
    }
}

# As messages count. An EDIFACT row has three.
proc line_of_row {format number} {
    expr {$format eq "edifact" ? 3 * $number : $number + ($format ni {fixed sqlite})}
}

proc text_as {format names rows} {
    set lines [lmap row $rows {
        set row [lmap name $names cell $row {set cell}]
        switch $format {
            csv {join [lmap cell $row {regsub {.*,.*} $cell {"&"}}] ,}
            fixed {join [lmap cell $row {format %-*s $::fixed_width $cell}] ""}
            json {string cat \{ [join [present_cells $names $row {
                string cat \"$name\": [regsub {^(?!-?\d+(\.\d+)?$).*} $cell {"&"}]
            }] ,] \}}
            xml {string cat <row> {*}[present_cells $names $row {string cat <$name>$cell</$name>}] </row>}
            edifact {list FTX+[join [lmap cell $row {regsub -all {[+:]} $cell {?&}}] +]}
            sqlite {string cat "insert into t values (" [join [lmap cell $row {expr {$cell eq "" ? "null" : "'$cell'"}}] ,] ");"}
        }
    }]
    switch $format {
        csv {join [list [join $names ,] {*}$lines ""] \n}
        fixed {join [list {*}$lines ""] \n}
        json {return "\[\n[join $lines ,\n]\n\]"}
        xml {return "<rows>\n[join $lines \n]\n</rows>"}
        edifact {edifact_of UNOW:4 {*}$lines}
        sqlite {return "create table t([join $names ,]); [join $lines]"}
    }
}

# To in.FORMAT. In a workbook, numbers of more than 15 digits are text, as Excel would need.
proc save_as {format names rows} {
    file delete in.$format
    switch $format {
        xlsx {write_bytes in.xlsx [workbook [list Rows [lmap row [list $names {*}$rows] {
            lmap cell $row {regsub {^\d{16}|^\d{4}-|^.*,} $cell '&}
        }]]]}
        sqlite {run sqlite3 in.sqlite "pragma synchronous = off; [text_as sqlite $names $rows]"}
        default {write_file in.$format [text_as $format $names $rows]}
    }
}
