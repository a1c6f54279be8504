# Part of cases/databases: what a server or a driver would change, lose or commit in silence.

foreach route {postgres odbc-postgres} {
    use_route $route
    script_case "$route: a type that travels as text is not rounded or cut either" {
        list [sift_values time(0) 10:00:00.6 10:00:01.0] [sift_values interval 0:00:00.1234567] \
            [sift_values money 1.005 92233720368547758.07] [sift_values {numeric(3,1)[]} "{1.25}" "{1.20}"] \
            [sift_values {"char"} ab a] [lindex [sift_values name [string repeat é 32] [string repeat é 31]] 0]
    } {{2:overflow 2,10:00:01} {2:overflow {}} {2:overflow {{2,"$92,233,720,368,547,758.07"}}} {2:overflow 2,{1.2}} {2:overflow 2,a} 2:overflow}

    script_case "$route: such a type comes back as it went, whatever the server's style" {
        list [sift_values inet 10.0.0.1 10.0.0.0/8] [sift_values daterange {"[2024-01-02,2024-03-04)"}]
    } {{{} {1,10.0.0.1 2,10.0.0.0/8}} {{} {{1,"[2024-01-02,2024-03-04)"}}}}
}

script_case "odbc: the rows of a query may follow a count" {
    play read "sql=delete from t; select 1 as id, 'a' as value"
} 1,a

use_route postgres

script_case "postgres: a name that the server would cut does not replace another table" {
    set name [string repeat n 63]
    write_pairs {1,a}
    list [play replace name=$name] [write_pairs {2,b}] [flop "*longer than the 63 bytes*" replace name=${name}2] [sql "TABLE $name"]
} {{} {} {1 ok} 1|a}

script_case "postgres: JDBC's ssl=true and an empty sslmode still verify the host" {
    set url postgres://tester@$servers::address:$servers::port(postgres)/postgres
    list [knock $url?ssl=true "*certificate verify failed*" $secret] [knock $url?sslmode= "*certificate verify failed*" $secret] \
        [knock $url?ssl=true&sslrootcert=[servers::certificate] "" $secret]
} {{3 ok} {3 ok} ok}

foreach route {mariadb odbc-mariadb} {
    use_route $route
    script_case "$route: no value is mended, and a refused one takes no other with it" {
        list [sift_values enum('a','b','7') a c 2 7] [sift_values time 10:00:00.6 100:00:01] [sift_values year 2024 69] \
            [sift_values double(5,2) 1.25 1.255] [fresh_table "id int, value bit(3)"] [sift {1,5 2,8}] [sql "SELECT value + 0 FROM t"] \
            [fresh_table "id int, value text, needed int NOT NULL"] [sift {1,a}]
    } {{{3:database 4:overflow} {1,a 4,7}} {2:overflow 2,100:00:01} {3:overflow 1,2024} {3:overflow 1,1.25} {} 3:overflow 5 {} 2:database}

    script_case "$route: nor does a refused update" {
        fresh_table "id int, value enum('a','b')" "(1, 'a'), (2, 'a'), (3, 'a')"
        list [sift {1,b 2,c 3,b} mode=update] [table_rows]
    } {3:database {1|b 2|a 3|b}}

    script_case "$route: the server cannot read a local file" {
        fresh_table "id text, value text"
        write_file rows private\n
        list [flop "*may not read local files*" execute "sql=LOAD DATA LOCAL INFILE 'rows' INTO TABLE t"] [table_rows]
    } {{1 ok} {}}
}

use_route mariadb

script_case "mariadb: a request for a file is refused even if the SQL hides it" {
    fresh_table "id text, value text"
    write_file rows private\n
    list [flop "*may not read local files*" execute "sql=/*! LOAD DATA LOCAL INFILE 'rows' INTO TABLE t */"] [table_rows]
} {{1 ok} {}}

script_case "mariadb: a temporary table, which the catalogue lacks, has its limits too" {
    lmap {type value} {double(5,2) 1.255 year 69 time 10:00:00.6} {
        write_pairs 1,$value
        flop "*cannot hold*" write name=own "sql=create temporary table own (id int, value $type)"
    }
} {{1 ok} {1 ok} {1 ok}}

script_case "mariadb: the server's modes and limits change no result" {
    set modes ANSI,NO_BACKSLASH_ESCAPES[expr {$servers::mysqld eq "" ? ",EMPTY_STRING_IS_NULL" : ""}]
    sql "SET GLOBAL sql_mode = '$modes', GLOBAL sql_select_limit = 1"
    try {sift_values varchar(9) {a\b} "" {""}} finally {sql "SET GLOBAL sql_mode = '', GLOBAL sql_select_limit = DEFAULT"}
} {{} {{1,a\b} 2, 3,\"\"}}

script_case "mariadb: create drops the tables that a killed job has left, but not those of a live one" {
    set leftovers {sql "SHOW TABLES LIKE 'mapc%'"}
    write_pairs {1,a}
    play replace
    sql "CREATE TABLE mapc_old_0000000200000000 (a int); CREATE TABLE mapc_new_mine (a int)"
    set pause [scene_command transaction name=slow "sql=do sleep(60)"]
    set job [exec {*}$pause >& /dev/null &]
    set find "SELECT id FROM information_schema.processlist WHERE info LIKE 'do sleep%'"
    for {set tries 0} {[set session [sql $find]] eq "" && $tries < 300} {incr tries} {after 50}
    play replace
    set while_alive [llength [eval $leftovers]]
    exec kill -KILL $job
    catch {sql "KILL $session"}
    for {set tries 0} {[sql "SELECT 1 FROM information_schema.processlist WHERE id = $session"] ne "" && $tries < 300} {incr tries} {after 50}
    list $while_alive [llength [eval $leftovers]] [play replace] [eval $leftovers]
} {2 2 {} mapc_new_mine}

foreach {route scripts} {
    sqlite {"select 1; commit; select nope" "select 1; /* */ end"}
    postgres {"select 1; commit; select nope" abort {create function f() returns int as $$select 1$$ language sql; commit}}
    mariadb {"select 1; commit" "start transaction" "lock tables t write" "set autocommit = 1"
        "do 0; create table u (temporary int)"}
} {
    use_route $route
    script_case "$route: no statement of a script commits a part of its transaction" {
        fresh_table "id int, value text"
        write_pairs {1,a}
        list [lsort -unique [lmap script $scripts {flop *commit* transaction sql=$script}]] [table_rows] \
            [play transaction "sql=savepoint s; delete from t; rollback to s; select '; commit'"] [table_rows]
    } {{{1 ok}} {} caught 1|a}
}

use_route sqlite

script_case "sqlite: the body of a trigger does not end the transaction" {
    write_pairs {2,b}
    play transaction "sql=create trigger g after insert on t begin select 1; end"
} caught

use_route odbc-sqlite

script_case "odbc-sqlite: doubles keep all of their digits, and other values their type" {
    expr {srand(7)}
    set values {}
    while {[llength $values] < 300} {lappend values [expr {(rand() - 0.5) * 10.0 ** int(rand() * 600 - 300)}]}
    lassign [sift_values real {*}$values] rejects rows
    list $rejects [llength $rows] [lsort -unique [lmap row $rows value $values {expr {[lindex [split $row ,] 1] == $value}}]] \
        [play read "sql=select 1 as id, 9e999 as value union select 2, 'r1' union select 3, '' union select 4, null\
            union select 5, -9e999 order by 1 desc;"]
} {{} 300 1 {5,-Infinity 4, 3,\"\" 2,r1 1,Infinity}}

script_case "odbc-sqlite: reading does not create a file" {
    set env(MAPC_URL) "Driver=libsqlite3odbc.so;Database=missing.db"
    list [flop "*cannot connect*" read "sql=select 1"] [file exists missing.db]
} {{3 ok} 0}

proc preview {sql} {
    write_file job.map "param url: [expr {$::driver eq "sqlite" ? "string" : "secret"}]; param sql: string;
        connection db = ${::driver}(context.url);
        execute(db, \"delete from t\");
        step { input r: { id: int; } from query(db, context.sql); write r to table(db, \"t\", truncate: true); }"
    set url [expr {$::driver eq "sqlite" ? [list --param url=$::env(MAPC_URL)] : ""}]
    attempt $::mapc run --preview 1 job.map -- --param sql=$sql {*}$url
}

foreach route {sqlite postgres mariadb odbc-postgres} {
    use_route $route
    script_case "$route: a preview reads, and refuses a query that changes rows" {
        fresh_table "id int, value int" "(7, 8)"
        set change "delete from t [expr {$servers::mysqld eq "" ? "returning id" : ""}]"
        list [string match *|7* [preview "select * from t"]] \
            [regexp -nocase {status [13] .*read.?only} [preview $change]] [table_rows]
    } {1 1 7|8}
}

use_route sqlite

script_case "sqlite: a preview does not create a file" {
    set env(MAPC_URL) new/a.db
    list [dict get [preview "select 1 as id"] status] [file exists new]
} {3 0}
