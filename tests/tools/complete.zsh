# Types a line and Tab into a real zsh, and prints the last word: complete.zsh FUNCTION_FOLDER LINE
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D; bindkey -e"
zpty -w shell 'show() { print "<"WORD:${${(z)BUFFER}[-1]}">" }; zle -N show; bindkey "^X" show; print RE""ADY'
zpty -r shell seen '*READY*'
zpty -wn shell "$2"$'\t\C-x'
zpty -r shell seen '*<WORD:*>*'
zpty -d shell
print -r -- ${${${seen##*<WORD:}%%>*}%=}
