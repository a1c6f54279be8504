# Seeded random expressions of a wanted type, from forms in which <type> stands for an expression of that type.

# What Java reads the same way.
set java_forms {
    int {
        {(<int> + <int>)} {(<int> - <int>)} {(<int> * <int>)} {(<int> / <int>)} {(<int> % <int>)} {(-(<int>))} {(~<int>)}
        {(<int> << <int>)} {(<int> >> <int>)} {(<int> >>> <int>)} {(<int> & <int>)} {(<int> | <int>)} {(<int> ^ <int>)}
        {((int) (<long>))} {((int) (<double>))} {<string>.length()} {<string>.indexOf(<string>)} {(<bool> ? <int> : <int>)}
        {Math.max(<int>, <int>)} {Math.abs(<int>)} {Math.floorMod(<int>, <int>)} {<decimal>.compareTo(<decimal>)}
        {<string>.compareTo(<string>)} {<decimal>.signum()}
    }
    long {
        {(<long> + <int>)} {(<int> * <long>)} {(<long> / <long>)} {(<long> % <int>)} {(<long> << <int>)} {(<long> >>> <int>)}
        {((long) (<double>))} {((long) (<int>))} {Math.round(<double>)} {(<bool> ? <int> : <long>)} {<decimal>.longValue()}
    }
    double {
        {(<double> + <int>)} {(<double> - <double>)} {(<long> * <double>)} {(<double> / <double>)} {(<double> % <double>)}
        {(-(<double>))} {((double) (<long>))} {((double) ((float) (<double>)))} {Math.floor(<double>)} {Math.sqrt(<double>)}
        {Math.min(<double>, <double>)} {<decimal>.doubleValue()} {Double.parseDouble("" + <double>)}
    }
    decimal {
        {<decimal>.add(<decimal>)} {<decimal>.subtract(<decimal>)} {<decimal>.multiply(<decimal>)} {<decimal>.negate()}
        {<decimal>.divide(<decimal>, 3, RoundingMode.HALF_UP)} {<decimal>.setScale(1, RoundingMode.HALF_EVEN)}
        {<decimal>.max(<decimal>)} {(new BigDecimal(<long>))} {(<bool> ? <decimal> : <decimal>)}
    }
    string {
        {(<string> + <string>)} {(<string> + <int>)} {(<double> + <string>)} {(<string> + <bool>)} {<string>.trim()}
        {<string>.toUpperCase()} {<string>.substring(1)} {<string>.replace("a", <string>)} {(<bool> ? <string> : <string>)}
        {<decimal>.toPlainString()} {String.valueOf(<long>)} {String.format("%5d|%s", <int>, <string>)}
    }
    bool {
        {(<int> < <long>)} {(<int> == <int>)} {(<double> >= <int>)} {(<double> != <double>)} {(<bool> && <bool>)} {(<bool> || <bool>)}
        {(!<bool>)} {(<bool> ^ <bool>)} {(<bool> == <bool>)} {<string>.equals(<string>)} {<string>.contains(<string>)} {<string>.isEmpty()}
    }
}

set java_leaves {
    int {0 1 2 7 31 100 (-1) (-13) 65536 2147483647}
    long {0L 3L (-5L) 4294967296L 9007199254740993L}
    double {0.0 0.1 2.5 (-1.5) 1e7 1e-4 123456.789 1e300}
    decimal {{(new BigDecimal("0"))} {(new BigDecimal("1.10"))} {(new BigDecimal("-0.125"))} {(new BigDecimal("98765432109876543210.5"))}}
    string {{""} {"a"} {" banana "} {"Große"} {"a,\"b"}}
    bool {true false}
}

proc pick {choices} {
    lindex $choices [expr {int(rand() * [llength $choices])}]
}

proc random_expression {forms leaves type depth} {
    if {$depth == 0 || rand() < 0.15} {
        return [pick [dict get $leaves $type]]
    }
    set form [pick [dict get $forms $type]]
    set text ""
    while {[regexp {^(.*?)<([a-z?]+)>(.*)$} $form - before hole]} {
        append text $before [random_expression $forms $leaves $hole [expr {$depth - 1}]]
        set form [string range $form [string length "$before<$hole>"] end]
    }
    return $text$form
}
