# Reads many spellings of many types through one job.
#
# `columns` holds triples of a column's type, further options of its file, and pairs of a spelling and what it
# reads as. A result that starts with ! is a fragment of the row error. The prelude starts the job.
proc spelling_cases {columns {prelude ""}} {
    set job $prelude
    set folder [harness::new_folder]
    set n 0
    foreach {type options pairs} $columns {
        incr n
        append job "
            input in$n: { id: int; value: $type; }
                from csv(\"in$n.csv\", separator: \"|\"[expr {$options eq "" ? "" : ", $options"}]) rejects bad$n;
            map in$n { output read$n { id = in$n.id; text = in$n.value.toString() ?? \"null\"; } }
            map bad$n { output refused$n { id = (int) bad$n.line - 1; text = \"!\" + bad$n.errorMessage; } }
            flow all$n = union read$n, refused$n;
            write all$n to csv(\"out$n.csv\", separator: \"|\", quote: \"\", header: false);"
        set id 0
        write_file $folder/in$n.csv "id|value\n[join [lmap {spelling -} $pairs {string cat [incr id] | $spelling}] \n]\n"
    }
    run env -C $folder [build_job $job]

    set n 0
    foreach {type options pairs} $columns {
        set results [concat {*}[lmap line [split [read_file $folder/out[incr n].csv] \n] {split $line |}]]
        set id 0
        foreach {spelling expected} $pairs {
            set result [dict get $results [incr id]]
            if {[string index $expected 0] eq "!" && [string index $result 0] eq "!" &&
                [string first [string range $expected 1 end] $result] >= 0} {
                set result $expected
            }
            tcltest::test "\"$spelling\" as $type $options" "" -body [list string cat $result] -result $expected
        }
    }
}
