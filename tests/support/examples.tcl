# The folders in examples/. Each holds job.map, its data, and in expected/ the files that it writes
# (expected/stdout is what it prints). tests/golden/NAME.c is its C.

proc example_names {} {
    lmap job [lsort [glob $::project/examples/*/job.map]] {file tail [file dirname $job]}
}

proc contents_under {folder} {
    set paths [split [run find $folder -type f -printf {%P\n}] \n]
    concat {*}[lmap path $paths {list $path [read_bytes $folder/$path]}]
}

# The options of a case that runs the example's job. Results of an earlier run in its folder are left out.
proc example_options {name} {
    set folder $::project/examples/$name
    set expected [contents_under $folder/expected]
    set inputs [dict remove [contents_under $folder] {*}[dict keys $expected]]
    set options [list -bytes $inputs -expect_bytes [dict remove $expected stdout]]
    if {[dict exists $expected stdout]} {
        lappend options -stdout [read_file $folder/expected/stdout]
    }
    return $options
}

proc example_c {name} {
    string cat [run env -C $::project/examples/$name $::mapc emit job.map] \n
}
