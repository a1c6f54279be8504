# The table of built-in functions, read from what `mapc functions` prints.

# For each row: its signature, its example and the example's result.
proc function_rows {} {
    set pattern {^  (\S.*)\n      .*\n      (.*)  ->  (.*)$}
    concat {*}[lmap {- signature example result} [regexp -all -inline -line $pattern [mapc functions]] {
        list $signature $example $result
    }]
}
