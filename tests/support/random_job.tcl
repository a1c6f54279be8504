# Seeded random well-typed jobs, and their input.
source $project/tests/support/random_expressions.tcl

set forms $java_forms
set leaves $java_leaves
foreach {type more} {
    int {
        {(<int?> ?? <int>)} {(<int?>!)} {(try <int> else <int>)} {<ints>.length} {<ints>[<int>]} {<pair>.n} {twice(<int>)} {weigh(<tree>)}
        {count(x for x in <ints> where x > <int>)} {(r.maybe == null ? <int> : r.maybe)} {countDistinct(x % 3 for x in <ints>)}
        {(switch (<int?>) { case 1, 2 -> <int>; case null -> 0; default -> <int>; })} {Numeric.sequence("s", 1, 1)}
    }
    long {{sum(x * <int> for x in <ints>)} {sum(t.n for t in others where t.n == <int>)}}
    double {{(avg(x for x in <ints>) ?? <double>)}}
    decimal {{(<decimal> * <int>)} {(<decimal> + 0.5)} {(-<decimal>)} {sum(r.price for x in <ints>)} {((decimal) (<int>))}}
    string {
        {(<string?> ?? <string>)} {join(x for x in <ints>, <string>)} {<pair>.s} {(try <string> else <string>)}
        {(r.note != null && <bool> ? r.note + <int> : "")} {String.valueOf(<pair>)}
        {String.valueOf(<tree>)} {join(v.path for v in violations(<tree>), "")} {StringHandling.LEFT(<string>, <int>)}
    }
    bool {
        {(<int?> == <int?>)} {(<int?> < <long>)} {(<string?> != <string>)} {(<int> in <ints>)} {(<int?> in [1, null, <int>])}
        {any(x == <int> for x in <ints>)} {all(<bool> for x in <ints>)} {(<pair> == <pair>)} {(<pair?> == null)} {(<decimal> > <int>)}
        {(<bool?> && <bool>)} {(<bool?> ?? <bool>)} {Relational.ISNULL(<string?>)} {(<ints> != <ints>)}
        {isValid(<tree>)} {(<tree> == <tree>)} {(<time?> < <time>)}
    }
    int? {{(<int?> + <int>)} {(-<int?>)} {<string?>.length()} {<pair?>.n} {max(x for x in <ints>)} {(<bool> ? null : <int>)} {(<int?> ?? <int?>)}}
    string? {{<string?>.trim()} {first("" + x for x in <ints> where <bool>)} {<pair?>.s} {(try <string> else null)} {<string?>.substring(<int?>)}}
    bool? {{<string?>.isEmpty()} {(<bool> ? <bool?> : <bool>)}}
    ints {
        {[<int>, <int>]} {[x + i for x, i in <ints> where <bool>]} {[x for x in <ints> order by x % 2 desc, <int> limit 2]}
        {[g.items.length + g.key for x in <ints> group by x into g]} {[x - y for x in <ints> for y in <ints> distinct by x]} {(<bool> ? <ints> : [])}
    }
    time {{(<time?> ?? <time>)} {later(<time>, <int>)}}
    time? {{<time?>.plusDays(<int?>)} {max(<time> for x in <ints>)} {(<bool> ? <time> : <time?>)}}
    tree {
        {grow(<count>)} {(first(t for t in <tree>.branches where t.n != <int>) ?? <tree>)} {graft(<tree>, <string>)} {(<tree>.twin ?? <tree>)}
    }
    pair {{({ n = <int>; s = <string>; })} {(<pair?> ?? <pair>)} {(<bool> ? <pair> : <pair>)} {pair(<int>)} {[<pair>][0]} {(<pair?>!)}}
    pair? {{(<bool> ? <pair> : null)} {last(<pair> for x in <ints>)} {(try <pair?> else <pair>)}}
} {
    dict lappend forms $type {*}$more
}
foreach {type more} {
    int {r.id r.id Var.v Var.total} decimal r.price string {r.name Var.seen} int? {r.maybe found.n} string? {r.note found.s} bool? {r.name.isEmpty()}
    ints {range(3) {[r.id, 1, 1]}} pair {pair(r.id)} pair? found time r.at time? r.due tree grow(r.id%3)
} {
    dict lappend leaves $type {*}$more
}

set declarations {
    schema Pair { n: int; s: string; }
    schema Tree { n: int; label: string?; twin: Tree?; branches: [Tree]; check 1: n != 1 else "one"; }
    schema Row { id: int; maybe: int?; name: string; note: string?; price: decimal(6, 2); at: datetime; due: datetime?; }
    function twice(n: int): int { return n * 2; }
    function pair(n: int): Pair { return { n = n; s = "p" + n; }; }
    function grow(n: int): Tree { return { n = n; branches = [grow(i) for i in range(Math.min(n, 3))]; }; }
    function graft(tree: Tree, label: string): Tree { return { n = 0; label = label; twin = tree; branches = [tree]; }; }
    function weigh(tree: Tree): int {
        var weight = tree.n;
        for (branch in tree.branches) { if (branch.n == 1) { continue; } weight += weigh(branch); }
        return weight;
    }
    function later(at: datetime, days: int): datetime {
        var result = at.plusDays(days);
        while (true) { if (result.dayOfWeek() < 6) { break; } result = result.plusDays(1); }
        return result;
    }
}

# Each makes the flow OUT of the flow IN, and both hold the columns of Row.
set reshapings {
    {flow OUT = sort IN by <key> desc, <key>;}
    {flow OUT = distinct IN by id, <key> duplicates OUT_again; write OUT_again to csv("out/OUT_again.csv");}
    {flow OUT_some = filter IN where IN.id % 3 == 0 otherwise OUT_rest; flow OUT = union OUT_rest, OUT_some;}
    {flow OUT = limit IN 250;}
    {
        flow OUT_groups = aggregate IN by k = IN.id % 40, j = IN.<key> {
            n = count(); rows = list(IN); total = sum(IN.price); mean = avg(IN.id); names = join(IN.name, "|");
            kinds = countDistinct(IN.<key>); least = min(IN.<key>); latest = last(IN.<key>);
        };
        write OUT_groups to jsonl("out/OUT_groups.jsonl");
        map OUT_groups { for row in OUT_groups.rows; output OUT: Row { row.*; } }
    }
    {map IN { lookup rows as twin last on twin.id == IN.id % 300; output OUT: Row { IN.*; note = twin.note; } }}
}

# `<type>` becomes a random expression over the row of `flow`.
proc expand {text flow} {
    fill_holes $text [lmap {- type} [regexp -all -inline {<([a-z?]+)>} $text] {
        if {$type eq "key"} {
            pick {maybe name note price at due}
        } else {
            regsub -all {\mr\.} [random_expression $::forms $::leaves $type 3] $flow.
        }
    }]
}

proc random_stage {from to} {
    set shown [lmap column {a b} {string cat $column " = String.valueOf(<[pick [dict keys $::forms]]>);"}]
    expand [string map [list FROM $from IN ${to}_mapped OUT $to SHOWN [join $shown]] [string cat {
        map FROM {
            state total: int = 0;
            state seen: string = "";
            var v = FROM.id % 5;
            lookup others as found first on found.n == FROM.maybe;
            Var.total = (Var.total + Var.v) % 100;
            if (Var.v == 1) { Var.seen = FROM.name; }
            output OUT_shown where try <bool> else true { SHOWN }
            output OUT_failed errors { message = error.message; }
        }
        map FROM {
            var v = FROM.id % 7;
            var total = 3;
            var seen = "";
            lookup others as found on found.n == FROM.maybe;
            output IN: Row { FROM.*; maybe = try <int?> else null; name = StringHandling.LEFT(try <string> else "", 20); }
        }
        write OUT_shown to csv("out/OUT_shown.csv");
        write OUT_failed to csv("out/OUT_failed.csv");
    } [pick $::reshapings]]] $from
}

# Writes job.map and in.csv. The job has two steps, and writes to out/.
proc write_random_job {seed} {
    expr {srand($seed * 7919)}
    set lines [lmap - [lrepeat 300 -] {
        join [list [expr {int(rand() * 400)}] [pick {"" 1 2 7}] [pick {"" a "é b " "\"x\ny\""}] [pick {"" {""} x}] \
            [pick {0 1.5 -0.01 9999.99}] [pick {2024-02-29 "1969-12-31 23:59:59"}] [pick {"" 2000-01-01}]] ,
    }]
    write_file in.csv id,maybe,name,note,price,at,due\n[join $lines \n]\n
    write_file job.map "$::declarations
        step {
            input rows: Row from csv(\"in.csv\");
            input others: Pair from rows(\[{ n = 1; s = \"one\"; }, { n = 2; s = \"\"; }\]);
            [random_stage rows a] [random_stage a b] [random_stage b c]
        }
        step { [random_stage c d] [random_stage d e] write e to csv(\"out/e.csv\"); }"
}

proc outputs_with {args} {
    file delete -force out
    run env {*}$args
    lmap path [lsort [glob out/*]] {list $path [read_file $path]}
}
