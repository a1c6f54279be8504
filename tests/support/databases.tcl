# Real database servers for the tests and the benchmark. Each runs as a user other than root, in a temporary
# folder, on a socket in that folder and on a loopback port that asks for a password. It ends with the test.
source [file join [file dirname [info script]] .. harness.tcl]

# No locale either, as under cron.
foreach name [array names env -regexp {^(PG|MYSQL|MARIADB|ODBC|LANG|LC_)}] {unset env($name)}
set env(HOME) $harness::scratch

# MariaDB's ODBC driver loses a few bytes when an array of rows fails.
write_file $harness::scratch/leaks leak:libmaodbc.so\n
set env(LSAN_OPTIONS) suppressions=$harness::scratch/leaks:print_suppressions=0

namespace eval servers {
    variable folder [exec mktemp -d -t mapc-servers.XXXXXX]
    variable address 127.0.0.2
    variable other_address 127.0.0.3 ;# which the certificate does not name
    variable password "s3cr3t@/%;pw"
    variable running {}
    variable as_user [list setpriv --pdeathsig]
    variable postgres_bin [exec pg_config --bindir]
    variable port
    variable mysqld [expr {[info exists ::mysqld] ? $::mysqld : ""}] ;# MySQL itself, to stand for MariaDB
    if {[exec id -u] == 0} {
        set as_user [list setpriv --reuid nobody --regid nogroup --clear-groups --pdeathsig]
        exec chown nobody $folder
    }
}

proc servers::run_as_user {args} {
    run env -C $servers::folder {*}$servers::as_user KILL {*}$args
}

proc servers::free_port {} {
    set socket [socket -server {} -myaddr $servers::address 0]
    try {lindex [fconfigure $socket -sockname] 2} finally {close $socket}
}

proc servers::certificate {} {
    if {![file exists $servers::folder/server.crt]} {
        run_as_user openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 \
            -subj /CN=$servers::address -addext subjectAltName=IP:$servers::address -keyout server.key -out server.crt
    }
    return $servers::folder/server.crt
}

proc servers::launch {product signal args} {
    set log $servers::folder/$product.log
    set process [exec env -C $servers::folder {*}$servers::as_user $signal {*}$args >& $log &]
    lappend servers::running $signal $process
    for {set tries 0} {[catch {sql_on $product "SELECT 1"}]} {incr tries} {
        if {$tries > 600} {error "$product does not start:\n[read_file $log]"}
        after 100
    }
}

proc start_postgres {args} {
    set folder $servers::folder
    set servers::port(postgres) [servers::free_port]
    servers::run_as_user $servers::postgres_bin/initdb --no-sync -D postgres -U tester -E UTF8 --no-locale \
        --auth-local trust --auth-host scram-sha-256
    servers::run_as_user sh -c {echo "host all all 127.0.0.0/8 scram-sha-256" >> postgres/pg_hba.conf}
    servers::launch postgres QUIT $servers::postgres_bin/postgres -D postgres -k $folder \
        -h $servers::address,$servers::other_address -p $servers::port(postgres) -F -c timezone=Asia/Tokyo -c datestyle=German -c ssl=on \
        -c ssl_cert_file=[servers::certificate] -c ssl_key_file=$folder/server.key {*}$args
    sql_on postgres "ALTER USER tester PASSWORD '$servers::password'"
}

# Its own sql_mode is lax, so the job must not rely on it.
proc start_mariadb {args} {
    set folder $servers::folder
    set servers::port(mariadb) [servers::free_port]
    set options [list --no-defaults --datadir=$folder/mariadb --skip-name-resolve {*}$args]
    if {$servers::mysqld eq ""} {
        servers::run_as_user mariadb-install-db {*}$options --skip-test-db --auth-root-authentication-method=normal
        set server [list /usr/sbin/mariadbd {*}$options]
    } else {
        set server [list $servers::mysqld {*}[lrange $options 0 2] --mysqlx=0 --sync-binlog=0]
        servers::run_as_user {*}$server --initialize-insecure
    }
    write_file $folder/start.sql "CREATE DATABASE shop CHARACTER SET utf8mb4;
        DROP USER IF EXISTS root@'127.0.0.1', root@'::1';
        CREATE USER tester@'%' IDENTIFIED BY '$servers::password';
        GRANT ALL ON shop.* TO tester@'%';\n"
    servers::launch mariadb KILL {*}$server --socket=$folder/mariadb.sock \
        --bind-address=$servers::address,$servers::other_address --port=$servers::port(mariadb) \
        --init-file=$folder/start.sql --sql-mode= \
        --innodb-flush-log-at-trx-commit=2 --ssl-cert=[servers::certificate] --ssl-key=$folder/server.key
}

proc stop_servers {} {
    foreach {signal process} $servers::running {
        exec kill -$signal $process
        for {set tries 0} {[file exists /proc/$process/cwd] && $tries < 100} {incr tries} {after 50}
    }
    file delete -force $servers::folder
}

# The product's own client, as a command that takes SQL as its last argument.
proc client_of {product} {
    set folder $servers::folder
    switch $product {
        sqlite {list sqlite3 -bail -nullvalue NULL $folder/shop.db}
        postgres {
            list $servers::postgres_bin/psql -XqAt -P null=NULL -v ON_ERROR_STOP=1 "host=$folder\
                port=$servers::port(postgres) user=tester dbname=postgres client_encoding=UTF8\
                options='-c datestyle=ISO -c timezone=UTC'" -c
        }
        mariadb {
            list mariadb --no-defaults -NBr -u root -S $folder/mariadb.sock --default-character-set=utf8mb4 \
                --local-infile shop -e
        }
    }
}

# Gives a line for each row, with `|` between its values.
proc sql_on {product statements} {
    string map {\t |} [run {*}[client_of $product] $statements]
}

# Each way to a database: the function that a job calls, the product behind it, and the address.
proc route {name} {
    set folder $servers::folder
    switch $name {
        sqlite {list sqlite sqlite $folder/shop.db}
        postgres {list postgres postgres postgres://tester@/postgres?host=$folder&port=$servers::port(postgres)}
        mariadb {list mysql mariadb mysql://root@localhost/shop?socket=$folder/mariadb.sock}
        odbc-sqlite {list odbc sqlite "Driver=libsqlite3odbc.so;Database=$folder/shop.db"}
        odbc-postgres {
            list odbc postgres "Driver=psqlodbcw.so;Server=$folder;Port=$servers::port(postgres);Database=postgres;UID=tester"
        }
        odbc-mariadb {list odbc mariadb "Driver=libmaodbc.so;Socket=$folder/mariadb.sock;Database=shop;UID=root;Charset=utf8mb4"}
    }
}
