# Jobs for trying the report and the lineage at size.

# Three hundred columns, most of them reordered and a third computed, with a lookup.
proc wide_job {{count 300}} {
    for {set i 1} {$i <= $count} {incr i} {
        append fields "  field_$i: string;\n"
        set from [expr {$i % 10 ? $i : $count + 10 - $i}]
        if {$i % 25 != 7} {
            append columns "    column_$i = wide.field_$from[expr {$i % 3 ? "" : ".trim()"}];\n"
        }
    }
    return "input wide: {\n$fields} from csv(\"wide.csv\");
input codes: { code: string; label: string; } from csv(\"codes.csv\");
map wide {
  lookup codes on codes.code == wide.field_2;
  output renamed where wide.field_4 != \"\" {\n    label = codes.label;\n$columns  }
}
flow sorted = sort renamed by column_9;
write sorted to csv(\"sorted.csv\");\n"
}

# A chain of maps of about fifty lines each. Every fourth has a lookup, and writes its rejects.
proc long_job {maps} {
    for {set i 1} {$i <= 44} {incr i} {
        append fields " c$i: int;"
    }
    set job "input f0: {$fields } from csv(\"in.csv\");\n"
    for {set map 1} {$map <= $maps} {incr map} {
        set in f[expr {$map - 1}]
        set looks [expr {$map % 4 == 1}]
        append job "map $in {\n  var v = $in.c1 + $map;\n"
        if {$looks} {append job "  inner lookup l$map on l$map.k == $in.c2;\n"}
        append job "  output f$map {\n    c1 = Var.v;\n"
        for {set i 2} {$i <= 44} {incr i} {
            append job "    c$i = $in.c$i[expr {($i + $map) % 5 ? "" : $looks ? " + l$map.n" : " + $in.c[expr {$i - 1}]"}];\n"
        }
        append job "  }\n[expr {$looks ? "  output lost$map unmatched { c2 = $in.c2; }\n" : ""}]}\n"
        if {$looks} {
            append job "input l$map: { k: int; n: int; } from csv(\"l$map.csv\");\nwrite lost$map to csv(\"lost$map.csv\");\n"
        }
    }
    append job "write f$maps to csv(\"out.csv\");\n"
}
