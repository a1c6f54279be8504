# Seeded random tables, and SQLite as the judge of what jobs make of them.
source [file join [file dirname [info script]] .. harness.tcl]

expr {srand(20240131)}

proc below {limit} {
    expr {int(rand() * $limit)}
}

proc one_of {args} {
    lindex $args [below [llength $args]]
}

# Some words start others, some differ only far in, and some are too long for a short entry.
proc random_word {} {
    set stem [one_of a ab abc Z é 日本 order-0000 [string repeat long- 9] [string repeat x 300]]
    string cat $stem [one_of "" "" [below 10] [below 300]]
}

set sale_schema {
    schema Sale { id: int; shop: int; big: long; word: string; tag: string?; day: date; price: decimal(8, 2)?; }
}

# `shop` is skewed: half of the rows fall in three shops.
proc random_sales {count shops} {
    set text "id,shop,big,word,tag,day,price\n"
    for {set id 1} {$id <= $count} {incr id} {
        set shop [expr {[below [one_of 3 $shops]] - 1}]
        set big [expr {([below 2000] - 1000) << [one_of 0 20 40]}]
        set day [format %d-%02d-%02d [one_of 1969 2024] [expr {1 + [below 12]}] [expr {1 + [below 28]}]]
        set price [one_of "" {*}[lrepeat 3 [format %s%d.%02d [one_of "" -] [expr {1 + [below 40]}] [below 100]]]]
        append text [join [list $id $shop $big [random_word] [one_of "" t[below 5] t[below 900]] $day $price] ,] \n
    }
    return $text
}

# Each NAME.csv of `files` holds sales, and becomes the table NAME, with `cents` beside the text of `price`.
proc sqlite_answers {files queries} {
    set folder [harness::new_folder]
    set script ".mode list\n.separator ,\n.headers on\n"
    dict for {path text} $files {
        write_file $folder/$path $text
        append script [string map [list NAME [file rootname $path]] {
            create table NAME_text(id int, shop int, big int, word text, tag text, day text, price text);
.import --csv --skip 1 NAME.csv NAME_text
            create table NAME as select id, shop, big, word, nullif(tag, '') as tag, day,
                nullif(price, '') as price, cast(replace(nullif(price, ''), '.', '') as int) as cents
            from NAME_text;
            create index NAME_by_shop on NAME(shop, id);
        }] \n
    }
    dict for {path query} $queries {
        append script ".once $path\n$query;\n"
    }
    run env -C $folder sqlite3 -bail << $script
    dict map {path -} $queries {read_file $folder/$path}
}

# Threads, --memory and the chunk size, none of which may change a result.
set conditions {
    1 1G 262144
    2 1G 262144
    7 1G 700
    1 16K 262144
    2 300K 4000
    7 16K 300
}

# Runs the job under each of the conditions; the options are those of run_case.
proc run_cases_everywhere {name executable args} {
    foreach {threads memory chunk} $::conditions {
        run_case "$name ($threads threads, $memory, chunks of $chunk)" $executable {*}$args \
            -args [list --threads $threads --memory $memory] -env [list MAPC_CHUNK_SIZE $chunk]
    }
}

# The job declares flows over the sales in `files`; each is written out and must equal its query's answer.
proc agrees_with_sqlite {name files job queries} {
    dict for {path -} $files {
        append job "\ninput [file rootname $path]: Sale from csv(\"$path\");"
    }
    set by_path {}
    dict for {flow query} $queries {
        append job "\nwrite $flow to csv(\"$flow.out\");"
        dict set by_path $flow.out $query
    }
    run_cases_everywhere $name [build_job $::sale_schema$job] -files $files \
        -expect [sqlite_answers $files $by_path]
}
