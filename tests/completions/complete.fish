# Prints what fish offers for the line $argv[1].
source ./_objemu
complete --do-complete $argv[1]
