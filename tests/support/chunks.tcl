# For formats that are read in pieces: the result must not depend on where the input `in` is cut.
proc cut_anywhere {name job text args} {
    foreach chunk {262144 1 23} {
        run_case "$name (chunks of $chunk)" $job -files [list in $text] -env [list MAPC_CHUNK_SIZE $chunk] {*}$args
    }
}
