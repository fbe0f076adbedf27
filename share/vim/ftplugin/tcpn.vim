" Comments and includes in wpse's nets.
if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal comments=:# commentstring=#\ %s include=^\\s*include
let b:undo_ftplugin = 'setlocal comments< commentstring< include<'
