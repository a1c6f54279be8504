# Text that means something to some format, shell or terminal. Each is its UTF-8 bytes.
set hostile [lmap text [list \
    plain "" " " "  both  " "end " \t a\tb \n a\nb a\r\nb a\rb "last\n" \0 a\0b \x01 \x1F \x7F \b\b \
    "\x1B\[2J" "\x1B\]0;title\a" \u0085 \u009B2J \u00A0 \u2028 \u202Eabc \uFEFF \uFEFFa \uFFFD \uFFFE \uFFFF \
    é e\u0301 日本語 , a,b ,,, \; | \" \"\" \"a\" a\"b ' '' ` \\ a\\ \\\\ \\n \\N \\\" \\u0041 \\x41 \
    NULL null NaN true 007 1E5 -0 1,5 2024-01-31 #N/A =1+1 +1 -1+1 @SUM(A1) {=HYPERLINK("x")} \t=1 '=1 \
    _x0041_ _x005F_x0041_ < > & {&amp;} {&#0;} <a> </row> \]\]> <!\[CDATA\[ <!-- <?xml?> \{ \} {{"a":1}} \[ \
    {'); DROP TABLE t; --} {" OR ""="} ? ?? ?' :name {$1} /* */ // ??/ ??= %s%n %% {${x}} {$(x)} \
    * ~ ^ + : ISA*00 SE*2*0001~ UNT+2+1' \
    . .. ../up /absolute a/b a//b a/../b - -rf CON a.gz .hidden \
    [string repeat x 300]] {encoding convertto utf-8 $text}]
lappend hostile \xF0\x9F\x98\x80 \xF4\x8F\xBF\xBF

# Spelt with \u escapes, as JSON and mapc's literals both allow.
proc quoted_bytes {bytes} {
    set spelt [lmap byte [split $bytes ""] {
        expr {[regexp {[\x00-\x1F"\\\x7F]} $byte] ? [format \\u%04x [scan $byte %c]] : [string cat $byte]}
    }]
    return \"[join $spelt ""]\"
}
