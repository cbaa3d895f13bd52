// main gets its arguments and only the environment that it was given; its result is the exit status.
// run: --env COLOUR=black -- one 'two words'
// exit: 3
// order: /app/arguments | one | two words | COLOUR=black | executable_path=/app/arguments
#include <stdio.h>

int main(int argc, char **argv, char **envp, char **apple) {
    for (char **string = argv; *string; string++) puts(*string);
    for (char **string = envp; *string; string++) puts(*string);
    puts(apple[0]);
    return argc;
}
