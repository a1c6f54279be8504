# Writes Talend jobs for the tests of `mapc import`.
#   item PATH SCRIPT      the job that the script describes with the commands below
#   node NAME SETTINGS ?COLUMNS?   NAME is the kind, `_` and more. A setting @NAME is a table, as a list of rows.
#                         Without COLUMNS it has those of the node before.
#   schema CONNECTOR COLUMNS       a further schema of the last node
#   links A LABEL B ...   a chain. A label is [CONNECTOR/]NAME, lookup/NAME, or a trigger of talend::triggers
#   mapper NAME SETTINGS SCRIPT    a tMap; the script has `input`, `vars` and `output`
#   context NAME VARIABLES         each a column and its value
#   options SETTINGS      of the job
# A column is NAME:TYPE, with ! if it is not nullable; or a list of that and its further attributes.
namespace eval talend {
    variable triggers {
        iterate {ITERATE 7} ok {SUBJOB_OK 1} failed {SUBJOB_ERROR 4} then {COMPONENT_OK 3}
        error {COMPONENT_ERROR 5} if {RUN_IF 6} parallel {PARALLELIZE 13} joined {SYNCHRONIZE 14}
    }
}

proc item {path script} {
    lassign {} ::talend::nodes ::talend::others ::talend::columns ::talend::tables
    namespace eval talend $script
    set nodes [lmap node $::talend::nodes {talend::element node [lindex $node 0] [lindex $node 1]}]
    write_file $path [talend::element talendfile:ProcessType \
        {xmlns:talendfile platform:/resource/org.talend.model/model/TalendFile.xsd defaultContext Default} \
        [join $nodes ""]$::talend::others]
}

proc talend::element {name attributes {content ""}} {
    set pairs [lmap {key value} $attributes {
        string cat " $key=\"" [string map {& &amp; < &lt; \" &quot; \n &#xA;} $value] \"
    }]
    return "<$name[join $pairs {}]>\n$content</$name>\n"
}

proc talend::parameters {settings} {
    join [lmap {name value} $settings {
        if {[string index $name 0] ne "@"} {
            set field [expr {$value in {true false} ? "CHECK" : "TEXT"}]
            element elementParameter [list field $field name $name value $value]
        } else {
            set cells [lmap {key text} [concat {*}$value] {element elementValue [list elementRef $key value $text]}]
            element elementParameter [list field TABLE name [string range $name 1 end]] [join $cells ""]
        }
    }] ""
}

proc talend::column {spec} {
    regexp {^(.*):([^!]*)(!?)$} [lindex $spec 0] - name type required
    list name $name type id_$type nullable [expr {$required eq "" ? "true" : "false"}] {*}[lrange $spec 1 end]
}

proc talend::add {content} {
    lset ::talend::nodes end 1 [lindex $::talend::nodes end 1]$content
}

proc talend::schema {connector columns {name ""}} {
    add [element metadata [list connector $connector name $name] \
        [join [lmap spec $columns {element column [column $spec]}] ""]]
}

proc talend::node {name {settings {}} args} {
    set ::talend::columns [lindex [list $::talend::columns {*}$args] end]
    lappend ::talend::nodes [list [list componentName [lindex [split $name _] 0]] \
        [parameters [list UNIQUE_NAME $name {*}$settings]]]
    schema FLOW $::talend::columns
}

proc talend::links {source args} {
    foreach {label target} $args {
        if {[dict exists $::talend::triggers [lindex $label 0]]} {
            lassign [dict get $::talend::triggers [lindex $label 0]] connector style
            set content [parameters [list CONDITION [lindex $label 1]]]
        } else {
            lassign [lreverse [list FLOW {*}[split $label /]]] label connector
            lassign [expr {$connector eq "lookup" ? {FLOW 8} : [list $connector 0]}] connector style content
        }
        append ::talend::others [element connection [list connectorName $connector label $label metaname $label \
            lineStyle $style source $source target $target] $content]
        set source $target
    }
}

proc talend::mapper {name settings script} {
    node $name $settings
    set ::talend::tables ""
    namespace eval ::talend $script
    add [element nodeData {} $::talend::tables]
}

proc talend::table {kind name attributes entries {content ""}} {
    if {[dict exists $attributes expressionFilter]} {
        dict set attributes activateExpressionFilter true
    }
    foreach {spec expression} $entries {
        append content [element mapperTableEntries [list {*}[column $spec] expression $expression]]
    }
    append ::talend::tables [element $kind [list name $name {*}$attributes] $content]
}

proc talend::input {name {attributes {}} {keys {}} {globals {}}} {
    table inputTables $name $attributes $keys [join [lmap {key expression} $globals {
        element globalMapKeysValues [list name $key expression $expression]
    }] ""]
}

proc talend::vars {entries} {
    table varTables Var {} $entries
}

proc talend::output {name attributes entries} {
    set ::talend::columns [dict keys $entries]
    schema FLOW $::talend::columns $name
    table outputTables $name $attributes $entries
}

proc talend::context {name variables} {
    append ::talend::others [element context [list name $name] [join [lmap {spec value} $variables {
        element contextParameter [list {*}[column $spec] value $value]
    }] ""]]
}

proc talend::options {settings} {
    append ::talend::others [element parameters {} [parameters $settings]]
}

# Readers and writers of NAME.csv, with commas and no header.
proc talend::reader {name columns {settings {}}} {
    node tFileInputDelimited_$name [list FILENAME \"$name.csv\" FIELDSEPARATOR {","} ENCODING {"UTF-8"} {*}$settings] $columns
}

proc talend::writer {name args} {
    node tFileOutputDelimited_$name [list FILENAME \"$name.csv\" FIELDSEPARATOR {","} ENCODING {"UTF-8"}] {*}$args
}

# Links the node to a writer of LABEL.csv, which has the given columns or those of the last node or output.
proc talend::save {source label args} {
    set name [lindex [split $label /] end]
    writer $name {*}$args
    links $source $label tFileOutputDelimited_$name
}

# Imports the job that the script describes, and runs it as command_case does. -project has further files of its
# project, and -job fragments of the converted text.
proc import_case {name script args} {
    set options [dict merge {-project {} -job {}} $args]
    set folder [harness::new_folder]
    item $folder/process/job_0.1.item $script
    dict for {path text} [dict get $options -project] {
        if {[string match process/* $path]} {item $folder/$path $text} else {write_file $folder/$path $text}
    }
    set imported [attempt $::mapc import $folder/process/job_0.1.item -o $folder/job.map]
    set text [expr {[file exists $folder/job.map] ? [read_file $folder/job.map] : ""}]
    set faults [lmap fragment [dict get $options -job] {
        if {[string first $fragment $text] >= 0} continue
        string cat "the job lacks: $fragment"
    }]
    if {[dict get $imported status] != 0} {
        lappend faults [dict get $imported stderr]
    } else {
        lappend faults [harness::faults_of [list $::mapc run $folder/job.map --] [dict remove $options -project -job]]
    }
    set report [string trim [join $faults \n]]
    tcltest::test $name "" -body [list string cat [expr {$report eq "" ? "" : "$report\n$text"}]] -result ""
}
