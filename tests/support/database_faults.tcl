# Part of cases/databases. Kills a job, or cuts its connection, at each message or write in turn. The table must
# then be old or new and whole, and the job must not say otherwise.

proc sabotage {call number act scene} {
    file delete mark
    attempt env "SABOTAGE=$call $number $act" SABOTAGE_MARK=mark LD_PRELOAD=$::build_folder/tests/libsaboteur.so \
        ASAN_OPTIONS=$::env(ASAN_OPTIONS):verify_asan_link_order=0:detect_leaks=0 MAPC_CHUNK_SIZE=30 \
        {*}[scene_command {*}$scene]
}

proc flaw_after {result rows old new} {
    dict with result {}
    if {$rows ne $old && $rows ne $new} {return "the table holds $rows"}
    if {$status ni {0 3 SIGKILL}} {return "status $status: $stderr"}
    if {$status == 0 && $rows ne $new} {return "success, but the table is old"}
    if {$status == 3 && $rows ne $old && ![string match "*already committed*" $stderr]} {
        return "the table is new after: $stderr"
    }
}

# Gives the flaws, and the outcomes that were seen.
proc sweep {calls act scene} {
    set old {1|old 9|old}
    set new [string map {, |} [numbered 9]]
    write_pairs [numbered 9]
    set flaws {}
    set rows {}
    foreach call $calls {
        for {set number 1} {$number == 1 || [file exists mark]} {incr number} {
            if {$rows ne $old} {fresh_table "id int PRIMARY KEY, value varchar(9)" "(1, 'old'), (9, 'old')"}
            set result [sabotage $call $number $act $scene]
            set rows [table_rows]
            dict set seen [expr {$rows eq $old ? "old" : "new"}] 1
            set flaw [flaw_after $result $rows $old $new]
            if {$flaw ne ""} {lappend flaws "$call $number: $flaw"}
        }
    }
    concat $flaws [lsort [dict keys $seen]]
}

foreach {route calls trials} {
    sqlite {write sync} {kill replace fail {write truncate=true}}
    postgres send {kill replace fail {write truncate=true} fail {write truncate=true mode=upsert}}
    mariadb send {kill replace fail replace fail {write truncate=true}}
    odbc-postgres send {fail {write truncate=true}}
} {
    use_route $route
    foreach {act scene} $trials {
        script_case "$route: `$scene` is atomic ($act)" {sweep $calls $act $scene} {new old}
    }
}

foreach {route rows} {
    postgres "select n as id, 'v' as value from generate_series(1, 99999) n\
        where n < 90000 or pg_terminate_backend(pg_backend_pid()) and pg_sleep(9) is null"
    mariadb "select seq as id, if(seq < 90000, 'v', (select 1 union select seq)) as value from seq_1_to_99999"
    sqlite "with recursive c(n) as (select 1 union all select n + 1 from c)\
        select iif(n < 90000, n, abs(-9223372036854775808 + n - n)) as id, 'v' as value from c"
} {
    use_route $route
    script_case "$route: a result that breaks off is a failure, not a short success" {
        list [lindex [flop "r: *" read sql=$rows] 1] [file exists bad.csv]
    } {ok 0}
}

foreach {route rows suicide} {
    postgres "select 'x' as id, '' as value from generate_series(1, 99999)" "select pg_terminate_backend(pg_backend_pid())"
    odbc-postgres "select 'x' as id, '' as value" "select pg_terminate_backend(pg_backend_pid())"
    mariadb "select 'x' as id, '' as value from seq_1_to_99999" "kill connection_id()"
} {
    use_route $route
    script_case "$route: a session outlives a caught failure, and a lost one is replaced once the job knows" {
        fresh_table "id int, value text" "(1, 'a')"
        list [play recover sql=$rows "mode=selec 1" name=mine] [play recover sql=$rows mode=$suicide]
    } {{caught caught id,value} {caught caught id,value 1,a}}
}
