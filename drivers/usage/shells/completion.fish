# Completion for Trackrod's programs, which know their own words.

function __trackrod_offers
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l offers ($words[1] --complete $words[2..] "$typed" 2>/dev/null)
    if test "$offers[1]" = :files
        # A command that nobody knows gets fish's own completion of files.
        complete -C "__trackrod_unknown $typed"
    else
        string join \n -- $offers
    end
end

complete -c (path basename (status filename) | path change-extension '') -f -a '(__trackrod_offers)'
