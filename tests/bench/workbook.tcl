# Times reading a workbook of 8 columns against Polars with calamine, and checks that the results agree.
# One workbook is laid out as Excel saves it, with shared strings, and the other is written by mapc.
# Usage: tclsh tests/bench/workbook.tcl. ROWS and RUNS in the environment set its size and the count of runs.
# It needs GNU time, and installs Polars with micromamba on first use. Polars is not charged for starting
# Python or for writing its result; mapc's time is that of the whole process, which writes CSV.
source [file join [file dirname [info script]] .. harness.tcl]
source $project/tests/support/workbooks.tcl

set row_count [expr {[info exists env(ROWS)] ? $env(ROWS) : 500000}]
set run_count [expr {[info exists env(RUNS)] ? $env(RUNS) : 5}]
set peer $env(HOME)/.cache/mapc-peers/excel
if {![file exists $peer/bin/python]} {
    run micromamba create -qy -p $peer -c conda-forge polars fastexcel
}

proc pick {count} {
    expr {int(rand() * $count)}
}

proc make_workbook {path} {
    expr {srand(1)}
    set strings {}
    foreach {word count} {region 8 product 2000 customer 50000} {
        set first($word) [llength $strings]
        for {set i 0} {$i < $count} {incr i} {lappend strings "<t>$word number $i</t>"}
    }
    set xml [rows_xml {{id day region product customer quantity price paid}} strings]
    for {set r 2} {$r <= $::row_count + 1} {incr r} {
        append xml "<row r=\"$r\" spans=\"1:8\"><c r=\"A$r\"><v>$r</v></c>" \
            "<c r=\"B$r\" s=\"1\"><v>[expr {43831 + [pick 1800]}]</v></c>" \
            "<c r=\"C$r\" t=\"s\"><v>[pick 8]</v></c>" \
            "<c r=\"D$r\" t=\"s\"><v>[expr {$first(product) + [pick 2000]}]</v></c>" \
            "<c r=\"E$r\" t=\"s\"><v>[expr {$first(customer) + [pick 50000]}]</v></c>" \
            "<c r=\"F$r\"><v>[pick 100]</v></c>" \
            "<c r=\"G$r\" s=\"2\"><v>[format %.17g [expr {[pick 100000] / 100.0}]]</v></c>" \
            "<c r=\"H$r\" t=\"b\"><v>[pick 2]</v></c></row>"
    }
    set parts [workbook_parts [list Orders $xml] -formats {14 2} -strings $strings]
    dict set parts xl/sharedStrings.xml [dict get $parts xl/strings.xml]
    write_bytes $path [zip_of [edited [dict remove $parts xl/strings.xml] {strings.xml sharedStrings.xml}]]
}

set orders {
    input orders: {
        id: long; day: date; region: string; product: string; customer: string; quantity: int;
        price: decimal(8, 2); paid: bool;
    } from xlsx("shared.xlsx");
}
set reader [build_job "$orders write orders to csv(\"mapc.csv\");"]
set copier [build_job "$orders write orders to xlsx(\"inline.xlsx\");"]
set query {
import resource, sys, time, fastexcel, polars
start, cpu = time.perf_counter(), time.process_time()
frame = polars.read_excel(sys.argv[1], engine="calamine")
print(time.perf_counter() - start, time.process_time() - cpu, resource.getrusage(0).ru_maxrss)
frame.write_csv("polars.csv", float_precision=2)
}

# Seconds, seconds of CPU, and KiB.
proc measure {args} {
    lassign [dict get [attempt time -f "%e %U %S %M" {*}$args] stderr] wall user system memory
    list $wall [expr {$user + $system}] $memory
}

# Prints the medians, and gives the first.
proc report {name runs} {
    lassign [lmap i {0 1 2} {lindex [lsort -real -index $i $runs] [expr {[llength $runs] / 2}] $i}] wall cpu memory
    puts [format "  %-8s %6.2f s  %6.2f s of CPU  %5d MiB" $name $wall $cpu [expr {$memory / 1024}]]
    return $wall
}

cd $harness::scratch
make_workbook shared.xlsx
puts "reading shared.xlsx and writing inline.xlsx"
report mapc [list [measure $copier]]
foreach path {shared.xlsx inline.xlsx} {
    lassign {} ours theirs
    for {set i 0} {$i < $run_count} {incr i} {
        lappend ours [measure $reader --input orders=$path]
        lappend theirs [run $peer/bin/python -c $query $path]
    }
    run cmp mapc.csv polars.csv
    puts "reading $path: $row_count rows, [expr {[file size $path] >> 20}] MiB"
    puts [format "  mapc is %.2f times as fast" [expr {[report polars $theirs] / [report mapc $ours]}]]
}
harness::leave 0
