# Builds workbooks for tests, and looks into those that jobs write.

# Archives

# Names and their text, as the bytes of a ZIP archive. Method 0 stores them, and 8 deflates them.
proc zip_of {parts {method 8}} {
    lassign {} body directory
    dict for {name text} $parts {
        set bytes [encoding convertto utf-8 $text]
        set packed [expr {$method == 8 ? [zlib deflate $bytes] : $bytes}]
        set entry [binary format sssssiiiss 20 0 $method 0 33 [zlib crc32 $bytes] [string length $packed] \
            [string length $bytes] [string length $name] 0]
        append directory PK\1\2 [binary format s 20] $entry [binary format sssii 0 0 0 0 [string length $body]] $name
        append body PK\3\4 $entry $name $packed
    }
    set count [dict size $parts]
    string cat $body $directory PK\5\6 \
        [binary format ssssiis 0 0 $count $count [string length $directory] [string length $body] 0]
}

# The names and text of an archive's deflated parts.
proc parts_of {path} {
    set bytes [read_bytes $path]
    set parts {}
    for {set at 0} {[string range $bytes $at $at+3] eq "PK\3\4"} {set at [expr {$start + $size}]} {
        binary scan $bytes @${at}x18iux4susu size name_size extra_size
        set start [expr {$at + 30 + $name_size + $extra_size}]
        dict set parts [string range $bytes $at+30 [expr {$at + 29 + $name_size}]] \
            [encoding convertfrom utf-8 [zlib inflate [string range $bytes $start [expr {$start + $size - 1}]]]]
    }
    return $parts
}

# Workbooks

proc xml_text {text} {
    string map {& &amp; < &lt; > &gt; \" &quot;} $text
}

# A cell is empty, a number, XML that starts with <, `STYLE:NUMBER` (see workbook_parts), or else shared text.
# A leading ' makes anything text.
proc cell_xml {cell reference strings_name} {
    upvar $strings_name strings
    if {$cell eq "" || [string index $cell 0] eq "<"} {
        return [regsub {^<c} $cell "<c r=\"$reference\""]
    }
    if {[regexp {^(?:(\d+):)?(-?\d[-+.E\d]*)$} $cell - style number]} {
        return "<c r=\"$reference\" s=\"[expr {$style eq "" ? 0 : $style}]\"><v>$number</v></c>"
    }
    lappend strings "<t xml:space=\"preserve\">[xml_text [regsub ^' $cell ""]]</t>"
    return "<c r=\"$reference\" t=\"s\"><v>[expr {[llength $strings] - 1}]</v></c>"
}

proc rows_xml {rows strings_name} {
    upvar $strings_name strings
    lassign {0 ""} number xml
    foreach row $rows {
        incr number
        set column 64
        if {[llength $row] > 0} {
            set cells [lmap cell $row {cell_xml $cell [format %c [incr column]]$number strings}]
            append xml "<row r=\"$number\">[join $cells ""]</row>"
        }
    }
    return $xml
}

proc relationships_xml {types_and_targets} {
    set base http://schemas.openxmlformats.org
    set xml "<Relationships xmlns=\"$base/package/2006/relationships\">"
    foreach {type target} $types_and_targets {
        append xml "<Relationship Id=\"rId[incr id]\" Type=\"$base/officeDocument/2006/relationships/$type\"" \
            " Target=\"$target\"/>"
    }
    return $xml</Relationships>
}

# Each format is the number of a built-in one, or a code.
proc styles_xml {formats} {
    lassign {163 "" ""} id codes styles
    foreach format [list 0 {*}$formats] {
        if {![regexp {^(0|[1-9]\d*)$} $format]} {
            append codes "<numFmt numFmtId=\"[incr id]\" formatCode=\"[xml_text $format]\"/>"
            set format $id
        }
        append styles "<xf numFmtId=\"$format\"/>"
    }
    return "<numFmts>$codes</numFmts><cellStyleXfs><xf numFmtId=\"14\"/></cellStyleXfs><cellXfs>$styles</cellXfs>"
}

# Sheets are names and their rows, as lists of cells or as XML.
#   -formats   those of the styles 1, 2, ...
#   -strings   the content of the first shared strings
#   -settings  elements that come before the list of sheets
proc workbook_parts {sheets args} {
    set options [dict merge {-formats {14 22} -strings {} -settings {}} $args]
    set strings [dict get $options -strings]
    set base http://schemas.openxmlformats.org
    set space "xmlns=\"$base/spreadsheetml/2006/main\""
    set parts [dict create _rels/.rels [relationships_xml {officeDocument xl/workbook.xml}]]
    foreach {name rows} $sheets {
        append listed "<sheet name=\"[xml_text $name]\" sheetId=\"[incr number]\" r:id=\"rId$number\"/>"
        lappend targets worksheet worksheets/sheet$number.xml
        set xml [expr {[string index $rows 0] eq "<" ? $rows : [rows_xml $rows strings]}]
        dict set parts xl/worksheets/sheet$number.xml "<worksheet $space><sheetData>$xml</sheetData></worksheet>"
    }
    dict replace $parts \
        xl/workbook.xml "<workbook $space xmlns:r=\"$base/officeDocument/2006/relationships\">[dict get \
            $options -settings]<sheets>$listed</sheets></workbook>" \
        xl/_rels/workbook.xml.rels [relationships_xml [lappend targets styles styles.xml sharedStrings strings.xml]] \
        xl/styles.xml "<styleSheet $space>[styles_xml [dict get $options -formats]]</styleSheet>" \
        xl/strings.xml "<sst $space>[join [lmap text $strings {string cat <si> $text </si>}] ""]</sst>"
}

proc workbook {sheets args} {
    zip_of [workbook_parts $sheets {*}$args]
}

# The parts, with a `string map` applied to their text.
proc edited {parts changes} {
    dict map {name text} $parts {string map $changes $text}
}
