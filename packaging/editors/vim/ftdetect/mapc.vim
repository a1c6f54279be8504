" Vim takes .map for MapServer's files, so this must replace its guess.
autocmd BufNewFile,BufRead *.map set filetype=mapc
