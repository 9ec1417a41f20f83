function __fxrender_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    $words[1] complete -- $words[2..] "$typed" 2>/dev/null
end
complete -c fxrender -a '(__fxrender_complete)'
