# Completion for Trackrod's programs, which know their own words.
# shellcheck shell=bash

_trackrod() {
    local cur words cword offers
    # shellcheck disable=SC2034 # bash-completion sets it
    local prev
    _init_completion -n =: || return
    mapfile -t offers < <("${1/#\~/$HOME}" --complete "${words[@]:1:cword-1}" "$cur" 2>/dev/null)
    if [[ ${offers[0]-} == :files ]]; then
        cur=${cur#--*=}
        _filedir
        return
    fi
    # Readline replaces only what follows an equals sign.
    local kept=${cur%"${cur##*=}"}
    offers=("${offers[@]%%$'\t'*}")
    COMPREPLY=("${offers[@]#"$kept"}")
    [[ ${offers[0]-} != *= ]] || compopt -o nospace
}

complete -F _trackrod trackrod trackrodctl trackrod-view trackrod-dash
