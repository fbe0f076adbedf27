autocmd BufNewFile,BufRead *.tcpn setfiletype tcpn
