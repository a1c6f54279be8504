# Times jobs that load and unload each database, beside its own bulk tool on the same rows, already mapped:
#   tclsh tests/bench/databases.tcl [ROWS [RUNS]]
# Each figure is the best of the runs, which take turns. It needs GNU time.
lassign $argv rows runs
set argv {}
set rows [expr {$rows eq "" ? 1000000 : $rows}]
set runs [expr {$runs eq "" ? 5 : $runs}]
source [file join [file dirname [info script]] .. support databases.tcl]
cd [harness::new_folder]

run sqlite3 -csv -header :memory: ".once in.csv" "
    SELECT value AS id, value * 7919 % 100000 AS customer, date('2020-01-01', (value % 1500) || ' days') AS day,
           'sku-' || (value * 31 % 5000) AS product, 1 + value % 9 AS quantity,
           printf('%.2f', value * 37 % 50000 / 100.0) AS price,
           iif(value % 4, 'deliver to door ' || (value % 977), NULL) AS note
    FROM generate_series(1, $rows)"

set columns "id bigint, customer integer, day date, product varchar(20), quantity integer, total decimal(12,2), note varchar(40)"
set mapping {
    schema Order { id: long; customer: int; day: date; product: string; quantity: int; price: decimal(8, 2); note: string?; }
    input o: Order from csv("in.csv");
    map o {
        output sales {
            o.* except (price, note);
            product = o.product.toUpperCase();
            total: decimal(12, 2) = o.price * o.quantity;
            note = o.note;
        }
    }
}
set sale {{ id: long; customer: int; day: date; product: string; quantity: int; total: decimal(12, 2); note: string?; }}
run [build_job "$mapping write sales to csv(\"mapped.csv\", header: false);"]

proc job_on {route flows} {
    lassign [route $route] driver - address
    build_job "connection db = ${driver}(\"$address\"); $flows"
}

# Its seconds, its own CPU seconds and its peak MiB.
proc measure {command} {
    set start [clock microseconds]
    run /usr/bin/time -o usage -f "%U %S %M" {*}$command
    set seconds [expr {([clock microseconds] - $start) / 1e6}]
    lassign [read_file usage] user system memory
    list $seconds [expr {$user + $system}] [expr {$memory / 1024.0}]
}

proc race {title product loads target job peer} {
    for {set run 0} {$run < $::runs} {incr run} {
        foreach side {peer job} {
            if {$loads} {sql_on $product "DROP TABLE IF EXISTS sales; CREATE TABLE sales ($::columns)"}
            lappend times($side) [measure [set $side]]
            set count [expr {$loads ? [sql_on $product "SELECT count(*) FROM sales"] : [run wc -l < out.csv]}]
            if {$count != $::rows} {error "$title: the $side gave $count rows"}
        }
    }
    lassign [lindex [lsort -real -index 0 $times(job)] 0] seconds cpu memory
    set other [lindex [lsort -real -index 0 $times(peer)] 0 0]
    puts [format "%-34s %7.2f %7.2f %6.2f %7s %6.2f %5.0f" $title $seconds $other [expr {$seconds / $other}] $target $cpu $memory]
}

proc load_job {route} {
    job_on $route "$::mapping write sales to table(db, \"sales\");"
}

proc unload_job {route} {
    job_on $route "input s: $::sale from table(db, \"sales\"); write s to csv(\"out.csv\", header: false);"
}

start_postgres -c max_wal_size=8GB -c autovacuum=off
start_mariadb --innodb-buffer-pool-size=512M --innodb-log-file-size=512M
puts [format "%-34s %7s %7s %6s %7s %6s %5s" "$rows rows" mapc/s tool/s ratio target cpu/s MiB]
race "into SQLite, .import" sqlite 1 0.6 [load_job sqlite] [list {*}[client_of sqlite] ".import --csv mapped.csv sales"]
race "into PostgreSQL, \\copy" postgres 1 0.8 [load_job postgres] \
    [list {*}[client_of postgres] "\\copy sales from mapped.csv csv"]
race "out of PostgreSQL, \\copy" postgres 0 1.2 [unload_job postgres] \
    [list {*}[client_of postgres] "\\copy sales to out.csv csv"]

set load_data "LOAD DATA LOCAL INFILE 'mapped.csv' INTO TABLE sales FIELDS TERMINATED BY ','"
race "into MariaDB, LOAD DATA" mariadb 1 1.2 [load_job mariadb] [list {*}[client_of mariadb] $load_data]

# The server's refusal is lifted around the tool alone.
sql_on mariadb "SET GLOBAL local_infile = 0"
race "the same, LOAD DATA forbidden" mariadb 1 2 [load_job mariadb] \
    [list {*}[client_of mariadb] "SET GLOBAL local_infile = 1; $load_data; SET GLOBAL local_infile = 0"]
stop_servers
harness::leave 0
