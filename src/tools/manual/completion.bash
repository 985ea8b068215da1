# shellcheck shell=bash disable=SC2154 # write-manual puts _mote_commands and _mote_table first

_mote_add() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "$current")
}

_mote_offer() {
    case ${1:-} in
    words) _mote_add -W "${*:2}" ;;
    files) compopt -o filenames 2>/dev/null; _mote_add -f ;;
    builtins) _mote_add -W "$("$program" list 2>/dev/null | cut -d ' ' -f 1)" ;;
    topics) _mote_add -W "$_mote_commands keys $("$program" list --keys 2>/dev/null | tr . ' ')" ;;
    effects)
        compopt -o filenames 2>/dev/null
        _mote_add -d
        _mote_add -f -X '!*.[iI][nN][iI]'
        _mote_add -f -X '!*.p'
        _mote_add -f -X '!*.pex'
        _mote_add -f -X '!*.plist'
        _mote_offer builtins
        ;;
    esac
}

_mote() {
    local program=${COMP_WORDS[0]/#\~/$HOME} command=${COMP_WORDS[1]} offer=
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    COMPREPLY=()

    # Bash splits --flag=value into three words.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    if ((COMP_CWORD == 1)); then
        _mote_offer words "$_mote_commands" --help --version
        ((${#COMPREPLY[@]})) || _mote_offer effects
        return 0
    fi
    [[ " $_mote_commands " == *" $command "* ]] || command=play
    [[ $previous == -* ]] && offer=$(_mote_table "$command" "$previous")
    [[ ! $offer && $current == -* ]] && offer=$(_mote_table "$command" flags)
    [[ $offer ]] || offer=$(_mote_table "$command" operands)
    # shellcheck disable=SC2086 # the kind of offer, and then its words
    _mote_offer $offer
}

complete -F _mote mote
