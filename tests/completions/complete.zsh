# Prints the line $1 as it is after a tab. zsh completes only on a terminal.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D'
zpty -w shell 'finish() { print -r -- $BUFFER >line; exit }; zle -N finish; bindkey "^G" finish; print re""ady'
zpty -r shell seen '*ready*'
zpty -w -n shell $1$'\t\a'
zpty -r shell >/dev/null
cat line
