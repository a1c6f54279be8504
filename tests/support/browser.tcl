# Drives one page in a headless Chromium, through the DevTools protocol on a pipe. Clicks and keys are real input.
namespace eval browser {
    variable pipe
    variable serial 0
    variable session ""
    variable faults {}
}

proc browser::start {profile} {
    set flags [list --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
        --disable-component-update --disable-sync --remote-debugging-pipe --user-data-dir=$profile]
    if {[exec id -u] == 0} {
        lappend flags --no-sandbox
    }
    variable pipe [open |[list sh -c {exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1} sh {*}$flags] r+]
    fconfigure $pipe -translation binary -buffering none
    regexp {"targetId":"(\w+)"} [call Target.createTarget {"url":"about:blank"}] - target
    regexp {"sessionId":"\w+"} [call Target.attachToTarget "\"targetId\":\"$target\",\"flatten\":true"] found
    variable session ,$found
    foreach domain {Page Runtime Log} {
        call $domain.enable
    }
    resize 1400 900
}

proc browser::stop {} {
    variable session ""
    call Browser.close
    catch {close $browser::pipe}
}

proc browser::quoted {text} {
    string cat \" [string map {\\ \\\\ \" \\\" \n \\n \r \\r \t \\t} $text] \"
}

# Gives the next message that matches, and notes on the way whatever the page throws or logs.
proc browser::await {pattern} {
    while true {
        set message ""
        while {[set byte [read $browser::pipe 1]] ne "\0"} {
            if {$byte eq ""} {error "the browser has ended"}
            append message $byte
        }
        if {[regexp {^\{"method":"(Runtime.exceptionThrown|Runtime.consoleAPICalled|Log.entryAdded)"} $message]} {
            lappend browser::faults $message
        } elseif {[string match $pattern $message]} {
            return [encoding convertfrom utf-8 $message]
        }
    }
}

proc browser::send {method parameters} {
    set id [incr browser::serial]
    set message "{\"id\":$id,\"method\":\"$method\",\"params\":{$parameters}$browser::session}\0"
    puts -nonewline $browser::pipe [encoding convertto utf-8 $message]
    return $id
}

proc browser::call {method {parameters ""}} {
    set answer [await "\{\"id\":[send $method $parameters],*"]
    if {[regexp {^\{"id":\d+,"error"|"exceptionDetails"} $answer]} {
        error "$method: $answer"
    }
    return $answer
}

proc browser::resize {width height} {
    call Emulation.setDeviceMetricsOverride "\"width\":$width,\"height\":$height,\"deviceScaleFactor\":1,\"mobile\":false"
}

proc browser::visit {path {fragment ""}} {
    send Page.navigate "\"url\":[quoted file://[file normalize $path]$fragment]"
    await {*"method":"Page.loadEventFired"*}
}

# The value of a JavaScript expression as text. An array has an item on each line.
proc browser::value {expression} {
    set script "btoa(unescape(encodeURIComponent(\[$expression\].flat().join('\\n'))))"
    regexp {"value":"([^"]*)"} [call Runtime.evaluate "\"expression\":[quoted $script]"] - encoded
    encoding convertfrom utf-8 [binary decode base64 $encoded]
}

proc browser::click {element} {
    lassign [value "(e => { e.scrollIntoView({block: 'center'}); const r = e.getBoundingClientRect();
                            return \[r.x + r.width / 2, r.y + r.height / 2\]; })($element)"] x y
    foreach type {mousePressed mouseReleased} {
        call Input.dispatchMouseEvent "\"type\":\"$type\",\"x\":$x,\"y\":$y,\"button\":\"left\",\"clickCount\":1"
    }
}

proc browser::press {args} {
    foreach key $args {
        set details [expr {[string length $key] == 1 ? ",\"text\":[quoted $key]" : $key eq "Tab" ? {,"windowsVirtualKeyCode":9} : ""}]
        call Input.dispatchKeyEvent "\"type\":\"keyDown\",\"key\":[quoted $key]$details"
        call Input.dispatchKeyEvent "\"type\":\"keyUp\",\"key\":[quoted $key]"
    }
}

# What the page threw or logged since the last question.
proc browser::take_faults {} {
    value 0
    set found $browser::faults
    variable faults {}
    join $found \n
}

# Saves what Page.captureScreenshot or Page.printToPDF gives.
proc browser::save {path method {parameters ""}} {
    regexp {"data":"([^"]*)"} [call $method $parameters] - encoded
    set channel [open $path wb]
    puts -nonewline $channel [binary decode base64 $encoded]
    close $channel
}
