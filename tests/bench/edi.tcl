# Times writing and reading X12 and EDIFACT, on one thread and on all, and reads a long interchange from a pipe.
# Usage: tclsh -encoding utf-8 tests/bench/edi.tcl. ROWS in the environment sets the number of transactions, and
# PIPED the gigabytes that go through the pipe.
source [file join [file dirname [info script]] .. harness.tcl]

set row_count [expr {[info exists env(ROWS)] ? $env(ROWS) : 400000}]
set piped [expr {[info exists env(PIPED)] ? $env(PIPED) : 2}]

set steps ""
foreach {format type} {x12 {transaction: "850"} edifact {message: "ORDERS"}} {
    append steps [string map [list FORMAT $format TYPE $type] {
        if (context.what == "write FORMAT") { step {
            input numbers_FORMAT: { n: int; } from generate(context.rows);
            map numbers_FORMAT { var order = order_of(numbers_FORMAT.n); output made_FORMAT: Order { Var.order.*; } }
            write made_FORMAT to FORMAT(context.path, TYPE, sender: "SHOP", receiver: "MILL");
        } }
        if (context.what == "read FORMAT") { step {
            input read_FORMAT: Order from FORMAT(context.path, TYPE);
            flow total_FORMAT = aggregate read_FORMAT {
                total = sum(sum(i.line.price * i.line.quantity for i in read_FORMAT.items));
            };
            write total_FORMAT to csv("-");
        } }
    }]
}
set job [build_job [string cat {
    param what: string;
    param path: string;
    param rows: int = 0;
    schema Item {
      line: { no: int @element(1); quantity: int @element(2); unit: string @element(3); price: decimal(9, 2) @element(4);
              sku: string @element(7); } @segment("PO1", qualifier: "VN", at: 6);
      note: { text: string @element(5); }? @segment("PID", qualifier: "F");
    }
    schema Order {
      head: { no: long @element(3); day: date @element(5); } @segment("BEG", qualifier: "00");
      shipTo: {
        name: { text: string @element(2); } @segment("N1", qualifier: "ST");
        place: { city: string @element(1); zip: string @element(3); } @segment("N4");
      };
      items: [Item];
    }
    function order_of(n: int): Order {
      return {
        head = { no = 7000000 + n; day = (date) TalendDate.parseDate("yyyyMMdd", "20240131"); };
        shipTo = { name = { text = "Corner Shop, Dock 4"; }; place = { city = "Portland"; zip = "04101"; }; };
        items = [{
          line = { no = i + 1; quantity = n % 97 + i; unit = "EA"; price = 0.25 * (decimal) (n % 400); sku = "MUG-00412"; };
          note = { text = "Blue stoneware mug".substring(i); };
        } for i in range(1 + n % 12)];
      };
    }
} $steps]]

# Wall time, CPU time and the greatest resident size in KiB, of a command that follows a shell's `source |`.
proc measure {source args} {
    lassign [exec bash -c "$source | /usr/bin/time -f '%e %U %S %M' \"\$@\" 2>&1 > /dev/null" - {*}$args] wall user system size
    list $wall [expr {$user + $system}] $size
}

set path $harness::scratch/orders.edi
foreach what {{write edifact} {read edifact} {write x12} {read x12}} {
    foreach threads [list 1 [exec nproc]] {
        set runs [lmap - {1 2 3} {
            measure true $job --threads $threads --param what=$what --param path=$path --param rows=$row_count
        }]
        lassign [lindex [lsort -real -index 1 $runs] 0] wall cpu size
        set megabytes [expr {[file size $path] / 1e6}]
        puts [format "%-14s %2d threads  %4.0f MB  %5.2f s  %5.2f s CPU  %5.0f MB a CPU second  %3d MiB" \
            $what $threads $megabytes $wall $cpu [expr {$megabytes / $cpu}] [expr {$size / 1024}]]
    }
}

# The file's group, over and over.
set groups [expr {int(ceil($piped * 1e9 / [file size $path]))}]
set source "{ head -1 $path; for i in \$(seq $groups); do sed '1d;\$d' $path; done; echo 'IEA*$groups*1~'; }"
lassign [measure $source $job --param "what=read x12" --param path=-] wall cpu size
puts [format "read x12 from a pipe: %.1f GB in %.2f s CPU and %d MiB" \
    [expr {$groups * [file size $path] / 1e9}] $cpu [expr {$size / 1024}]]
harness::leave 0
