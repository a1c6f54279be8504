# One job for each driver, in which the param `scene` chooses what happens, so that few jobs need compiling.
source [file join [file dirname [info script]] databases.tcl]

set scenes {
    param scene: string;
    param name: string = "t";
    param sql: string = "";
    param mode: string = "insert";
    param key: string = "id";
    param create: bool = false;
    param truncate: bool = false;
    timezone "Europe/Paris";

    schema Every {
        id: int; yes: bool?; small: int?; big: long?; single: float?; real: double?; price: decimal(12, 2)?;
        wide: decimal(38, 10)?; free: decimal?; word: string(5)?; text: string? @name("Long \"text\"");
        day: date?; moment: datetime?;
    }
    schema Pair { id: int; value: string?; }

    if (context.scene == "every") {
        step { input r: Every from csv("in.csv"); write r to table(db, "select", create: "replace", key: ["id"]); }
        step { input r: Every from table(db, "select"); flow s = sort r by id; write s to csv("-"); }
    } else if (context.scene == "again") {
        step { input r: Every from csv("in.csv"); write r to table(db, "select", mode: "upsert", key: ["id"], truncate: true); }
        step { input r: Every from csv("in.csv"); write r to table(db, "select", mode: "update", key: ["id"]); }
        step { input r: Every from table(db, "select"); flow s = sort r by id; write s to csv("-"); }
    } else if (context.scene == "write") {
        if (context.sql != "") { execute(db, context.sql); }
        step {
            input r: Pair from csv("in.csv");
            write r to table(db, context.name, mode: context.mode, key: [context.key], create: context.create,
                             truncate: context.truncate);
        }
    } else if (context.scene == "replace") {
        step { input r: Pair from csv("in.csv"); write r to table(db, context.name, create: "replace"); }
    } else if (context.scene == "sift") {
        step {
            input r: Pair from csv("in.csv");
            write r to table(db, context.name, mode: context.mode, key: ["id"]) rejects bad;
            write bad to csv("-", header: false, quote: "", separator: "|");
        }
    } else if (context.scene == "read") {
        step {
            input r: Pair from query(db, context.sql) rejects bad;
            write r to csv("-", header: false);
            write bad to csv("bad.csv", header: false, quote: "", separator: "|");
        }
    } else if (context.scene == "times") {
        step { input r: { id: int; value: datetime?; } from query(db, context.sql); write r to csv("-", header: false); }
    } else if (context.scene == "execute") {
        execute(db, context.sql);
    } else if (context.scene == "arguments") {
        step {
            execute(db, "insert into t values (?, ?, ?, ?, ?, ?)", 1, "'); drop table t; --?",
                    new BigDecimal("1.50"), TalendDate.parseDate("yyyy-MM-dd", "2024-02-29"), true, 0.25);
            input r: Pair from query(db, "select id, value from t where price = ? and value <> '?' and big < ?;",
                                     new BigDecimal("1.5"), 9000000000L);
            write r to csv("-", header: false);
        }
    } else if (context.scene == "lookups") {
        step {
            input r: Pair from table(db, "t");
            input whole: Pair from query(db, "select * from t");
            input one(id: int): Pair from query(db, "select * from t where id = ?", id);
            map r {
                lookup whole on whole.id == r.id - 1;
                lookup one(r.id + 1);
                output o {
                    id = r.id + 10000;
                    value = (whole.value ?? "-") + (one.value ?? "-") + count(w for w in whole where w.id == r.id);
                }
            }
            write o to table(db, "t");
        }
    } else if (context.scene == "merge") {
        step {
            input fresh: Pair from csv("in.csv");
            input old: Pair from table(db, "t");
            flow both = union fresh, old;
            write both to table(db, "t", truncate: true);
        }
    } else if (context.scene == "family") {
        step {
            input r: Pair from csv("in.csv");
            flow parents = aggregate r by id { value = max(r.value); };
            write parents to table(db, "t");
            write r to table(db, "child");
        }
    } else if (context.scene == "recover") {
        execute(db, "create temporary table mine (id int, value varchar(9))");
        try { step { input r: Pair from query(db, context.sql); write r to csv("copy.csv"); } } catch { print("caught"); }
        try { execute(db, context.mode); } catch { print("caught"); }
        step { input r: Pair from table(db, context.name); write r to csv("-"); }
    } else if (context.scene == "transaction") {
        transaction {
            step { input r: Pair from csv("in.csv"); write r to table(db, context.name, create: true); }
            try { execute(db, "select * from missing"); } catch { print("caught"); }
            step { input r: Pair from table(db, context.name); write r to csv("copy.csv"); }
            execute(db, context.sql);
        }
    }
}

proc use_route {name {build_arguments {}}} {
    lassign [route $name] ::driver ::product ::env(MAPC_URL)
    if {![info exists ::jobs($::driver)]} {
        set connection [expr {$::driver eq "sqlite" ? "param url: string; connection db = sqlite(context.url);"
            : "param url: secret; param pass: secret?; connection db = ${::driver}(context.url, password: context.pass ?? \"\");"}]
        set ::jobs($::driver) [build_job $connection$::scenes -args $build_arguments]
    }
}

proc sql {statements} {
    sql_on $::product $statements
}

proc fresh_table {columns {rows ""}} {
    sql "DROP TABLE IF EXISTS child; DROP TABLE IF EXISTS t; CREATE TABLE t ($columns)[expr {$rows eq "" ? "" : "; INSERT INTO t VALUES $rows"}]"
}

proc table_rows {} {
    split [sql "SELECT * FROM t ORDER BY 1, 2"] \n
}

proc scene_command {scene args} {
    if {$::driver eq "sqlite"} {lappend args url=$::env(MAPC_URL)}
    list $::jobs($::driver) --threads 2 {*}[concat {*}[lmap param [list scene=$scene {*}$args] {list --param $param}]]
}

proc write_pairs {rows} {
    write_file in.csv [join [list id,value {*}$rows ""] \n]
}

# Gives the lines that the scene prints.
proc play {scene args} {
    split [run {*}[scene_command $scene {*}$args]] \n
}

# Gives the status of a scene that fails, and "ok" or its message if that does not match the pattern.
proc flop {pattern scene args} {
    set result [attempt {*}[scene_command $scene {*}$args]]
    set message [string trim [dict get $result stderr]]
    list [dict get $result status] [expr {[string match "error: $pattern" $message] ? "ok" : $message}]
}

proc numbered {count} {
    for {set id 1} {$id <= $count} {incr id} {lappend rows $id,v$id}
    return $rows
}

# The line and the code of each reject that the scene `sift` prints.
proc sift {rows args} {
    write_pairs $rows
    lmap line [play sift {*}$args] {
        lassign [split $line |] - number - code
        string cat $number : $code
    }
}
