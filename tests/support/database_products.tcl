# Part of cases/databases: what is special to one product, and passwords and TLS.

proc sift_values {type args} {
    fresh_table "id int, value $type"
    set id 0
    list [sift [lmap value $args {string cat [incr id] , $value}]] [play read "sql=select * from t order by id"]
}

# "ok" if the job connects to the address; or its status, and "ok" if the message matches the pattern.
proc knock {url {pattern ""} args} {
    set result [attempt env MAPC_URL=$url {*}$args {*}[scene_command execute "sql=select 1"]]
    dict with result {}
    if {[string match *s3cr3t* $stderr$stdout]} {return "leak: $stderr"}
    expr {$status == 0 ? "ok" : [list $status [expr {[string match $pattern $stderr] ? "ok" : $stderr}]]}
}

proc misnamed {host} {
    string map [list $servers::address $servers::other_address] $host
}

set secret MAPC_PASS=$servers::password
set encoded s3cr3t%40%2F%25%3Bpw

use_route sqlite

script_case "sqlite: a value that its column would change is refused" {
    list [sift_values numeric 1.5 123456789012345.6 9223372036854775807] [sift_values string abc 007] \
        [sift_values real NaN Infinity] [sift_values "" 007] [sift_values decimal_text(20,2) 1.5] \
        [sift_values boolean yes 2] [sift_values timestamp 2024-01-31T08:05:00]
} {{3:overflow {1,1.5 3,9223372036854775807}} {3:overflow 1,abc} {2:overflow 2,Infinity} {{} 1,007} {{} 1,1.50} {3:format 1,1} {{} {{1,2024-01-31 08:05:00}}}}

script_case "sqlite: bytes that are not UTF-8 are a row error" {
    play read "sql=select 1 as id, x'41ff' as value"
    lindex [split [read_file bad.csv] |] 3
} encoding

script_case "sqlite: reading does not create a file, and writing makes its folder" {
    write_pairs {1,a}
    write_file text.db [string repeat "not a database\n" 99]
    lmap {path scene} {missing.db {read sql=x} text.db {read "sql=select * from t"} new/a.db replace} {
        set env(MAPC_URL) $path
        list {*}[flop * {*}$scene] [file exists $path]
    }
} {{3 ok 0} {3 ok 1} {0 {} 1}}
use_route sqlite

script_case "sqlite: execute takes a script, and a query one statement" {
    fresh_table "id int, value text"
    list [play execute "sql=insert into t values (1, ';'); vacuum; insert into t values (2, 'b');"] [table_rows] \
        [flop "*exactly one statement*" read "sql=select * from t; drop table t"]
} {{} {{1|;} 2|b} {1 ok}}

script_case "sqlite: a constraint that rolls the transaction back stops the job, even with rejects" {
    fresh_table "id int UNIQUE ON CONFLICT ROLLBACK, value text" "(9, 'old')"
    write_pairs {1,a 1,b 2,c}
    list [flop *UNIQUE* sift] [table_rows]
} {{1 ok} 9|old}

script_case "sqlite: with foreign keys on, emptying a table does not cascade" {
    fresh_table "id int PRIMARY KEY, value text" "(1, 'a')"
    sql "CREATE TABLE child (id REFERENCES t ON DELETE CASCADE); INSERT INTO child VALUES (1)"
    write_pairs {2,b}
    list [flop "table t cannot be emptied, because table child*" write truncate=true "sql=pragma foreign_keys = on"] \
        [sql "SELECT * FROM child"] [fresh_table "id int, value text" "(9, 'old')"]
} {{1 ok} 1 {}}

script_case "options that would lose rows are refused" {
    write_pairs {1,a}
    list [flop "*adds no rows*" write mode=update truncate=true] [flop "*cannot create*" write mode=delete create=true] \
        [flop "`mode` is \"merge\"*" write mode=merge] [flop "the key \"x\" is not*" write key=x] \
        [write_pairs {1,}] [flop "in.csv:2: column value: *part of the key*" write mode=upsert key=value] [table_rows]
} {{1 ok} {1 ok} {1 ok} {1 ok} {} {1 ok} 9|old}

use_route postgres

script_case "postgres: types that the language lacks travel as text" {
    sql "CREATE TYPE mood AS ENUM ('sad', 'glad'); CREATE DOMAIN cents AS numeric(4,2)"
    list [sift_values uuid a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 x] [sift_values mood glad mad] \
        [sift_values jsonb {[1]} \[ ""] [sift_values bytea {\x00ff}] [sift_values cents 1.5 1.555]
} [list {3:database 1,a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11} {3:database 1,glad} {3:database {{1,[1]} 3,}} \
    {{} {{1,\x00ff}}} {3:overflow 1,1.50}]

script_case "postgres: the limits of its columns" {
    list [sift_values smallint -32768 32768] [sift_values real 0.1 0.123456789 NaN] [sift_values numeric(3,-2) 1200 1250] \
        [sift_values timestamp(1) "2024-01-01 00:00:00.5" "2024-01-01 00:00:00.55"] [sift_values text a\0b]
} {{3:overflow 1,-32768} {3:overflow {1,0.1 3,NaN}} {3:overflow 1,1200} {3:overflow {{1,2024-01-01 00:00:00.500}}} {2:overflow {}}}

script_case "postgres: numerics of every size and scale are the server's own, both ways" {
    expr {srand(5)}
    set values {}
    for {set id 1} {$id <= 600} {incr id} {
        set digits [expr {1 + int(rand() * 9)}]
        while {rand() < 0.93 && [string length $digits] < 38} {append digits [expr {rand() < 0.4 ? 0 : int(rand() * 10)}]}
        lappend values [expr {rand() < 0.5 ? "-" : ""}]${digits}e-[expr {int(rand() * 39)}]
    }
    set read [lindex [sift_values numeric {*}$values] 1]
    set own [sql "SELECT n, v::numeric FROM unnest('{[join $values ,]}'::text\[\]) WITH ORDINALITY AS u(v, n)"]
    list [llength $read] [expr {[join $read \n] eq [string map {| ,} $own]}] [expr {[join [table_rows] \n] eq $own}] \
        [play read "sql=select 1 as id, unnest('{NaN,-Infinity,1e40,0.00}'::numeric\[\]) as value"]
} [list 600 1 1 [list 1,NaN 1,-Infinity 1,1[string repeat 0 40] 1,0.00]]

script_case "postgres: a time past the calendar is a row error" {
    lmap value {'infinity'::date '-infinity'::timestamp 'infinity'::timestamptz '10000-01-01'::date} {
        flop "r:1: column value: *years 1 to 9999*" times "sql=select 1 as id, $value as value"
    }
} {{1 ok} {1 ok} {1 ok} {1 ok}}

script_case "postgres: a question mark counts only outside quotes and comments" {
    play read {sql=select 1 as id, /* ? /* ? */ ? */ '?''' || $a$?$$a$ || E'\'?' || ('["k"]'::jsonb ?? 'k') as "value" ; -- ?}
} {{1,?'?$'?true}}

script_case "postgres: a view and a table with a schema take rows too" {
    sql "CREATE SCHEMA dw; CREATE TABLE dw.b (id int PRIMARY KEY, value text); CREATE VIEW dw.v AS SELECT * FROM dw.b"
    list [sift {1,a 1,b 2,c} name=dw.v] [split [sql "TABLE dw.b"] \n]
} {3:database {1|a 2|c}}

script_case "postgres: a deferred constraint fails the step before anything commits" {
    fresh_table "id int UNIQUE DEFERRABLE INITIALLY DEFERRED, value text"
    write_pairs {1,a 1,b}
    list [flop "*duplicate key*" transaction "sql=select 1"] [table_rows] [file exists copy.csv]
} {{1 ok} {} 0}

script_case "postgres: execute outside a step has no transaction, and a COPY of its own does not hang" {
    list [play execute sql=vacuum] [play execute "sql=copy (select 1) to stdout"] \
        [flop "*write to a table()*" execute "sql=copy t from stdin"]
} {{} {} {3 ok}}

script_case "postgres: another host must prove itself by TLS, and no message shows the password" {
    set host $servers::address:$servers::port(postgres)/postgres
    set trust sslrootcert=[servers::certificate]
    list [knock postgres://tester@$host "*certificate verify failed*sslmode*" $secret] \
        [knock postgres://tester@$host?$trust "" $secret] \
        [knock postgres://tester@[misnamed $host]?$trust "*does not match host name*" $secret] \
        [knock jdbc:postgresql://tester:$encoded@$host?sslmode=require] \
        [knock postgres://tester:s3cr3t@$host?$trust "*authentication failed*"] \
        [knock postgres://tester:s3cr3t%zz@$host "*must look like*"]
} {{3 ok} ok {3 ok} ok {3 ok} {2 ok}}

foreach route {postgres odbc-postgres mariadb} {
    use_route $route
    script_case "$route: an instant is in the job's zone, whatever the server's" {
        fresh_table "id int, value [expr {$product eq "postgres" ? "timestamptz" : "timestamp NULL"}]"
        sift {{1,2024-07-01 12:00:00}}
        sift {{2,2024-01-01 12:00:00}} mode=upsert
        list [string range [sql "[expr {$product eq "mariadb" ? "SET time_zone = '+00:00';" : ""}]\
            SELECT value FROM t WHERE id = 1"] 0 18] [play times "sql=select * from t order by id"]
    } {{2024-07-01 10:00:00} {{1,2024-07-01 12:00:00} {2,2024-01-01 12:00:00}}}
}

use_route odbc-postgres

script_case "odbc: the password is quoted for the driver, and no message shows it" {
    set address "Driver=psqlodbcw.so;Server=$servers::address;Port=$servers::port(postgres);Database=postgres;UID=tester"
    list [knock $address "" $secret] [knock "$address;PWD=s3cr3t" "*authentication failed*"] \
        [knock "Driver=$harness::scratch/none.so;PWD=s3cr3t" "*none.so*"]
} {ok {3 ok} {3 ok}}

script_case "odbc: a column without a size takes more than the driver says" {
    list [sift_values numeric 0.123456789] [lindex [sift_values varchar [string repeat x 300]] 0]
} {{{} 1,0.123456789} {}}

use_route mariadb

foreach local_infile {1 0} {
    sql "SET GLOBAL local_infile = $local_infile"
    script_case "mariadb: the limits of its columns, with local_infile = $local_infile" {
        list [sift_values "tinyint unsigned" 255 256 -1] [sift_values "bigint unsigned" 18446744073709551615 -1] \
            [sift_values enum('a','b') a c] [sift_values "varchar(3) CHARACTER SET latin1" é 日] \
            [sift_values bit(3) 5 8] [sift_values year 2024 69] [sift_values double(5,2) 1.25 1.255 NaN] \
            [sift_values datetime "2024-01-01 00:00:00.5"] [sift_values tinytext [string repeat é 128] a\0b]
    } [list {{3:overflow 4:overflow} 1,255} {3:database 1,18446744073709551615} {3:database 1,a} {3:database 1,é} \
        {3:overflow 1,5} {3:overflow 1,2024} {{3:overflow 4:overflow} 1,1.25} {2:overflow {}} [list 2:database 2,a\0b]]

    script_case "mariadb: a 0 stays 0, and a column that needs a value gets none made up (local_infile = $local_infile)" {
        fresh_table "id int AUTO_INCREMENT PRIMARY KEY, value text"
        list [sift {0,a}] [table_rows] [fresh_table "id int, value text, needed int NOT NULL"] [sift {1,a}] \
            [fresh_table "id int PRIMARY KEY, value text"] [sift [list {*}[numbered 700] 5,x]] [llength [table_rows]]
    } {{} 0|a {} 2:database {} 702:database 700}
}
sql "SET GLOBAL local_infile = 1"

script_case "mariadb: an engine without transactions is refused" {
    sql "CREATE TABLE isam (id int, value text) ENGINE=MyISAM; INSERT INTO isam VALUES (1, 'old')"
    write_pairs {2,a}
    list [flop "*engine MyISAM*" write name=isam truncate=true] [sql "SELECT * FROM isam"]
} {{1 ok} 1|old}

script_case "mariadb: a stand-in is not left behind, nor passed over by SQL" {
    set before [sql "SHOW TABLES"]
    write_pairs {1,a}
    list [flop "the SQL names table later*" transaction name=later "sql=delete from later"] [play replace] \
        [expr {[sql "SHOW TABLES"] eq $before}]
} {{1 ok} {} 1}

script_case "mariadb: a statement that would commit a part of a transaction is refused" {
    fresh_table "id int, value text"
    write_pairs {1,a}
    list [flop "*would commit the earlier changes*" transaction "sql=create index i on t (id)"] [table_rows]
} {{1 ok} {}}

script_case "mariadb: a zero date is a row error, and a procedure's rows can be read" {
    fresh_table "id int, value date" "(1, '0000-00-00')"
    play execute "sql=CREATE PROCEDURE two() BEGIN SELECT 1 AS id, 'a' AS value; SELECT 2; END"
    list [flop {r:1: column value: "0000-00-00" is not*} times "sql=select * from t"] [play read "sql=call two()"]
} {{1 ok} 1,a}

script_case "mariadb: another host must prove itself by TLS, and no message shows the password" {
    set host $servers::address:$servers::port(mariadb)/shop
    set trust ssl-ca=[servers::certificate]
    list [knock mysql://tester@$host "*certificate*ssl-mode*" $secret] \
        [knock mysql://tester@$host?$trust "" $secret] \
        [knock mysql://tester@$host "" $secret SSL_CERT_FILE=[servers::certificate]] \
        [knock mysql://tester@[misnamed $host]?$trust "*certificate*" $secret] \
        [knock jdbc:mariadb://tester:$encoded@$host?ssl-mode=required] \
        [knock mysql://$host?ssl-mode=disabled&user=tester&password=$encoded] \
        [knock mysql://tester:s3cr3t@$host?$trust "*Access denied*"] \
        {*}[lmap rest [list s3cr3t%zz@$host s3cr3t/x@$host s3cr3t@$host?useSSL=true s3cr3t@$host?ssl-mode=maybe] {
            knock mysql://tester:$rest "*must look like*"
        }]
} {{3 ok} ok ok {3 ok} ok ok {3 ok} {2 ok} {2 ok} {2 ok} {2 ok}}

foreach name {postgres mariadb odbc-postgres} {
    use_route $name
    script_case "$name: mapc infer gives a job that reads the table" {
        fresh_table "id int, price decimal(6, 2), day date, label varchar(9)"
        sql "INSERT INTO t VALUES (1, 1.5, '2024-01-31', NULL)"
        write_file job.map [mapc infer [lindex [route $name] 2] --table t]
        list [regexp {id: int\?;\s+price: decimal\(6, 2\)\?;\s+day: date\?;} [read_file job.map]] [mapc run job.map]
    } [list 1 "id,price,day,label\n1,1.50,2024-01-31,"]
}

script_case "mapc infer shows no password" {
    set url postgres://tester:$encoded@$servers::address:$servers::port(postgres)/postgres?sslmode=require
    write_file job.map [mapc infer $url --table public.t]
    set refused [attempt $mapc infer [string map {%3Bpw wrong} $url] --table t]
    list [string match *s3cr3t* [read_file job.map]$refused] [dict get $refused status] \
        [run env MAPC_DATABASE=$url $mapc run job.map]
} [list 0 3 "id,price,day,label\n1,1.50,2024-01-31,"]
