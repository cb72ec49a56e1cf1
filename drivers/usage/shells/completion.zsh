#compdef trackrod trackrodctl trackrod-view trackrod-dash
# Completion for Trackrod's programs, which know their own words.

local -a offers keys
offers=(${(f)"$(${~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
if [[ $offers[1] == :files ]]; then
    compset -P '--*='
    _files
    return
fi
keys=(${(M)offers:#*=})
offers=(${${${offers:#*=}//:/\\:}/$'\t'/:})
_describe word offers -- keys -S ''
