#compdef mapc
# Commands and options come from --help; all else is a file name.
local -a choices
if ((CURRENT == 2)) || [[ $words[2] == help ]]; then
    choices=(${(f)"$(mapc --help | sed -n 's/^  \([a-z]\+\) \+/\1:/p')"})
    _describe command choices
elif [[ $PREFIX == -* ]]; then
    choices=(${(f)"$(mapc help $words[2] 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]\+\)[ A-Z=]* /\2:/p')"})
    _describe option choices
else
    _files
fi
