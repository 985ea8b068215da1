local program=${~words[1]}

_mote_files() {
    _files
}

_mote_builtins() {
    local -a names=(${${(f)"$($program list 2>/dev/null)"}/ ##/:})
    _describe -t builtins 'built-in effect' names
}

_mote_effects() {
    _alternative 'builtins: :_mote_builtins' 'files:effect file:_files -g "(#i)*.(ini|pex|plist|p)"'
}

_mote_topics() {
    _describe -t commands command mote_commands
    compadd keys ${(us:.:)${(j:.:)${(f)"$($program list --keys 2>/dev/null)"}}}
}

if ((CURRENT == 2)); then
    _describe -t commands command mote_commands || _mote_effects || compadd -- --help --version
elif (($+functions[_mote_command_$words[2]])); then
    shift words
    ((CURRENT--))
    _mote_command_$words[1]
else
    _mote_command_play
fi
