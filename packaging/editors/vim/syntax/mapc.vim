" Highlighting for mapc jobs.
if exists("b:current_syntax")
  finish
endif

" Any word may name a column, so one that follows a dot or stands before = or : is not a keyword.
function! s:words(group, words) abort
  let choices = join(split(a:words), '\|')
  execute 'syntax match ' . a:group . ' /\.\@1<!\<\%(' . choices . '\)\>\%(\s*\%([:.]\|=[^=]\)\)\@!/'
endfunction

call s:words('mapcStatement', 'apply automap clock connection context expect extern flow function given include inner input load')
call s:words('mapcStatement', 'lookup map output param run schema state step test timezone transaction var where write check')
call s:words('mapcKeyword', 'aggregate all as asc by cached desc distinct duplicates errors except filter first from group')
call s:words('mapcKeyword', 'into last limit match nulls on order otherwise rejects sort to union unmatched warning')
call s:words('mapcConditional', 'break case catch continue default else finally for if in new return switch try while')
syntax match mapcType /\%([:[(]\s*\)\@<=\<\%(bool\|date\|datetime\|decimal\|double\|float\|int\|long\|secret\|string\)\>/
syntax keyword mapcConstant true false null
syntax match mapcNumber /\<\d[[:alnum:]_]*\%(\.\d[[:alnum:]_]*\)\=/
syntax match mapcPreProc /@\w\+\|\${0}/
syntax match mapcIdentifier /`[^`]*`/
syntax match mapcSpecial /\\./ contained
syntax region mapcString start=/"/ skip=/\\./ end=/"/ oneline contains=mapcSpecial
syntax region mapcString start=/"""/ skip=/\\./ end=/"""/ contains=mapcSpecial
syntax region mapcString start=/'/ skip=/\\./ end=/'/ oneline contains=mapcSpecial
syntax match mapcComment +//.*+
syntax region mapcComment start=+/\*+ end=+\*/+

for s:group in split('Statement Keyword Conditional Type Constant Number PreProc Identifier Special String Comment')
  execute 'highlight default link mapc' . s:group . ' ' . s:group
endfor

let b:current_syntax = "mapc"
