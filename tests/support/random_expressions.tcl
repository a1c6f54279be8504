# Seeded random expressions of a wanted type, from forms in which <type> stands for an expression of that type.

# What Java reads the same way.
set java_forms {
    int {
        {(<int> + <int>)} {(<int> - <int>)} {(<int> * <int>)} {(<int> / <int>)} {(<int> % <int>)} {(-(<int>))} {(~<int>)}
        {(<int> << <int>)} {(<int> >> <int>)} {(<int> >>> <int>)} {(<int> & <int>)} {(<int> | <int>)} {(<int> ^ <int>)}
        {((int) (<long>))} {((int) (<double>))} {<string>.length()} {<string>.indexOf(<string>)} {(<bool> ? <int> : <int>)}
        {Math.max(<int>, <int>)} {Math.abs(<int>)} {Math.floorMod(<int>, <int>)} {<decimal>.compareTo(<decimal>)}
        {<string>.compareTo(<string>)} {<decimal>.signum()} {<string>.lastIndexOf(<string>, <small>)} {<string>.hashCode()}
        {<string>.indexOf(<string>, <small>)} {<string>.compareToIgnoreCase(<string>)} {Math.floorDiv(<int>, <int>)} {Long.bitCount(<long>)}
        {Integer.parseInt(<string>)} {Double.compare(<double>, <double>)} {<decimal>.scale()} {<decimal>.precision()} {<decimal>.intValue()}
        {Math.round(<float>)} {((int) (<float>))} {<string>.split(<regex>).length} {<string>.split(<regex>, <small>).length}
    }
    long {
        {(<long> + <int>)} {(<int> * <long>)} {(<long> / <long>)} {(<long> % <int>)} {(<long> << <int>)} {(<long> >>> <int>)}
        {((long) (<double>))} {((long) (<int>))} {Math.round(<double>)} {(<bool> ? <int> : <long>)} {<decimal>.longValue()}
        {(<long> - <long>)} {(<long> >> <long>)} {(<long> & <int>)} {(<long> ^ <long>)} {Math.floorMod(<long>, <long>)} {(-(<long>))}
        {Long.parseLong(Long.toString(<long>, 36), 36)}
    }
    double {
        {(<double> + <int>)} {(<double> - <double>)} {(<long> * <double>)} {(<double> / <double>)} {(<double> % <double>)}
        {(-(<double>))} {((double) (<long>))} {((double) ((float) (<double>)))} {Math.floor(<double>)} {Math.sqrt(<double>)}
        {Math.min(<double>, <double>)} {<decimal>.doubleValue()} {Double.parseDouble("" + <double>)} {Math.rint(<double>)}
        {Math.ceil(<double>)} {Math.abs(<double>)} {Math.max(<double>, <float>)} {Math.signum(<double>)} {(<float> * <double>)}
        {Math.copySign(<double>, <double>)} {Math.toRadians(<double>)} {(<bool> ? <long> : <double>)}
    }
    float {
        {(<float> + <float>)} {(<float> * <int>)} {(<long> / <float>)} {(<float> % <float>)} {((float) (<double>))} {((float) (<long>))}
        {<decimal>.floatValue()} {Float.parseFloat("" + <float>)} {Math.max(<float>, <float>)} {(<bool> ? <int> : <float>)}
    }
    decimal {
        {<decimal>.add(<decimal>)} {<decimal>.subtract(<decimal>)} {<decimal>.multiply(<decimal>)} {<decimal>.negate()}
        {<decimal>.divide(<decimal>, 3, RoundingMode.HALF_UP)} {<decimal>.setScale(1, RoundingMode.HALF_EVEN)}
        {<decimal>.max(<decimal>)} {(new BigDecimal(<long>))} {(<bool> ? <decimal> : <decimal>)} {<decimal>.min(<decimal>)}
        {<decimal>.divide(<decimal>, <count>, <rounding>)} {<decimal>.divide(<decimal>, <rounding>)} {<decimal>.setScale(<count>, <rounding>)}
        {<decimal>.remainder(<decimal>)} {<decimal>.abs()} {<decimal>.pow(<count>)} {<decimal>.movePointLeft(<small>)}
        {<decimal>.movePointRight(<small>)} {BigDecimal.valueOf(<long>, <count>)}
    }
    string {
        {(<string> + <string>)} {(<string> + <int>)} {(<double> + <string>)} {(<string> + <bool>)} {<string>.trim()}
        {<string>.toUpperCase()} {<string>.substring(1)} {<string>.replace("a", <string>)} {(<bool> ? <string> : <string>)}
        {<decimal>.toPlainString()} {String.valueOf(<long>)} {String.format("%5d|%s", <int>, <string>)} {<string>.toLowerCase()}
        {<string>.strip()} {<string>.substring(<small>, <small>)} {<string>.repeat(<count>)} {<string>.replaceAll(<regex>, <replacement>)}
        {<string>.replaceFirst(<regex>, <replacement>)} {String.join("/", <string>.split(<regex>))} {Integer.toHexString(<int>)}
        {String.format(<real>, <double>)} {String.format(<real>, <float>)} {String.format("%,(12.3f", <decimal>)} {(<float> + "")}
        {String.format(<whole>, <long>)} {String.format(<whole>, <int>)} {<decimal>.stripTrailingZeros().toPlainString()}
        {<decimal>.round(new MathContext(<count>, <rounding>)).toPlainString()} {<decimal>.divide(<decimal>, MathContext.DECIMAL64).toPlainString()}
        {BigDecimal.valueOf(<double>).toPlainString()} {<decimal>.divideToIntegralValue(<decimal>).toPlainString()}
    }
    bool {
        {(<int> < <long>)} {(<int> == <int>)} {(<double> >= <int>)} {(<double> != <double>)} {(<bool> && <bool>)} {(<bool> || <bool>)}
        {(!<bool>)} {(<bool> ^ <bool>)} {(<bool> == <bool>)} {<string>.equals(<string>)} {<string>.contains(<string>)} {<string>.isEmpty()}
        {<string>.startsWith(<string>, <small>)} {<string>.endsWith(<string>)} {<string>.equalsIgnoreCase(<string>)} {<string>.isBlank()}
        {<string>.matches(<regex>)} {(<float> == <long>)} {(<long> <= <double>)} {Double.isNaN(<double>)}
    }
}

set java_leaves {
    int {0 1 2 7 31 100 (-1) (-13) 65536 2147483647 16777217 Integer.MIN_VALUE}
    long {0L 3L (-5L) 4294967296L 9007199254740993L Long.MAX_VALUE Long.MIN_VALUE}
    double {0.0 0.1 2.5 (-1.5) 1e7 1e-4 123456.789 1e300 (-0.0) 2.675 0.5 2e23 4.9e-324 9999999.5}
    float {0f 0.1f (-2.5f) 1e10f 3.4e38f 16777216f}
    decimal {{(new BigDecimal("0"))} {(new BigDecimal("1.10"))} {(new BigDecimal("-0.125"))} {(new BigDecimal("98765432109876543210.5"))}
        {(new BigDecimal("2.5"))} {(new BigDecimal("-3"))} {(new BigDecimal("0.000700"))} {(new BigDecimal("999.9995"))}}
    string {{""} {"a"} {" banana "} {"Große"} {"a,\"b"} {"-12"} {"ΟΔΟΣ İ"} {"\tA1 b22\u2003"}}
    small {0 1 2 3 5 (-1)}
    count {0 1 2 3 6}
    regex {{"a"} {""} {"\\s+"} {"[a-z]*"} {"(an)+?"} {"\\W"} {"(?i)G|\\d"} {"^.|.$"} {","}}
    replacement {{""} {"($0)"} {"\\$"} {"x"}}
    real {{"%.2f"} {"%,.0f"} {"%e"} {"%+010.3f"} {"%g"} {"%(.1e"} {"%s"}}
    whole {{"%,d"} {"%08x"} {"%-6d|"} {"%(d"} {"%+05d"} {"%#o"}}
    rounding {RoundingMode.UP RoundingMode.DOWN RoundingMode.CEILING RoundingMode.FLOOR RoundingMode.HALF_UP RoundingMode.HALF_DOWN
        RoundingMode.HALF_EVEN}
    bool {true false}
}

# The forms with dates, each beside its spelling in Java, where a time is a LocalDateTime. = means the same.
set date_forms {
    time {
        {<time>.plusDays(<span>)} = {<time>.minusMonths(<span>)} = {<time>.plusYears(<small>)} = {<time>.plusWeeks(<span>)} =
        {<time>.minusHours(<span>)} = {<time>.plusMinutes(<int>)} = {<time>.plusSeconds(<int>)} = {(<bool> ? <time> : <time>)} =
        {TalendDate.addDate(<time>, <span>, "MM")} {<time>.plusMonths(<span>)}
        {TalendDate.getLastDayOfMonth(<time>)} {<time>.with(TemporalAdjusters.lastDayOfMonth())}
        {TalendDate.parseDate("d MMM yyyy h:m:s a", <time>.format("d MMM yyyy h:m:s a"))} <time>
    }
    int {
        {<time>.year()} {<time>.getYear()} {<time>.month()} {<time>.getMonthValue()} {<time>.dayOfYear()} {<time>.getDayOfYear()}
        {<time>.dayOfWeek()} {<time>.getDayOfWeek().getValue()} {<time>.isoWeek()} {<time>.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)}
        {<time>.isoYear()} {<time>.get(IsoFields.WEEK_BASED_YEAR)} {<time>.lengthOfMonth()} {<time>.toLocalDate().lengthOfMonth()}
    }
    long {
        {<time>.getTime()} {(<time>.toEpochSecond(ZoneOffset.UTC) * 1000)}
        {TalendDate.diffDate(<time>, <time>, "HH")} {(-ChronoUnit.HOURS.between(<time>, <time>))}
    }
    string {{<time>.format(<layout>)} {format(<time>, <layout>)}}
    bool {{<time>.before(<time>)} {<time>.isBefore(<time>)} {(<time> == <time>)} {<time>.equals(<time>)}}
}

set date_leaves {
    time {
        {datetime(2024, 1, 31, 8, 5, 0)} {datetime(2020, 2, 29, 23, 59, 59)} {datetime(1969, 12, 28, 0, 0, 1)}
        {datetime(1900, 3, 1, 12, 0, 0)} {datetime(2021, 1, 3, 0, 30, 0)}
    }
    span {1 (-1) 11 48 365 (-1461) 3000}
    layout {
        {"yyyy-MM-dd HH:mm:ss.SSS"} {"EEEE d MMMM yy G"} {"YYYY-'W'ww-u"} {"D F W"} {"h:mm a k K"} {"EEE, dd MMM yyyy Z XXX"} {"yMdHms"}
    }
}

proc pick {choices} {
    lindex $choices [expr {int(rand() * [llength $choices])}]
}

proc random_expression {forms leaves type depth} {
    lindex [random_spellings $forms $leaves $type $depth {}] 0
}

# The expression, and the same with each form spelt as `others` says. Both spellings have their holes in one order.
proc random_spellings {forms leaves type depth others} {
    if {$depth == 0 || ![dict exists $forms $type] || rand() < 0.15} {
        return [lrepeat 2 [pick [dict get $leaves $type]]]
    }
    set form [pick [dict get $forms $type]]
    set other [expr {[dict exists $others $form] ? [dict get $others $form] : $form}]
    set parts [lmap {- hole} [regexp -all -inline {<([a-z?]+)>} $form] {
        random_spellings $forms $leaves $hole [expr {$depth - 1}] $others
    }]
    list [fill_holes $form [lmap part $parts {lindex $part 0}]] [fill_holes $other [lmap part $parts {lindex $part 1}]]
}

proc fill_holes {form parts} {
    format [regsub -all {<[a-z?]+>} [string map {% %%} $form] %s] {*}$parts
}

set java_spellings {}
dict for {type pairs} $date_forms {
    dict lappend java_forms $type {*}[dict keys $pairs]
    set java_spellings [dict merge $java_spellings [dict filter $pairs script {- java} {expr {$java ne "="}}]]
}
set java_leaves [dict merge $java_leaves $date_leaves]

# The numbers of a range such as 1..10, or of the one in MAPC_SEEDS.
proc seeds {range} {
    scan [expr {[info exists ::env(MAPC_SEEDS)] ? $::env(MAPC_SEEDS) : $range}] %d..%d first last
    lmap - [lrepeat [expr {$last - $first + 1}] -] {expr {[incr first] - 1}}
}
