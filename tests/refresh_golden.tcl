# Writes tests/golden anew. Run it as `cmake --build build --target golden`, and review the difference.
source [file join [file dirname [info script]] harness.tcl]
source $project/tests/support/examples.tcl

file delete {*}[glob -nocomplain $project/tests/golden/*.c]
foreach name [example_names] {
    write_file $project/tests/golden/$name.c [example_c $name]
}
harness::leave 0
