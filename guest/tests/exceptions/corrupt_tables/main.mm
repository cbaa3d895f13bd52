// Unwind information that would never end is reported.
// cc: frames.s
// run: -- 0
// exit: 134
// order: corrupt unwind information: a caller's frame
// run: -- 1
// exit: 134
// order: corrupt unwind information: __eh_frame
// run: -- 2
// exit: 134
// order: corrupt unwind information: an exception table has an endless list
#include <stdlib.h>

typedef void Caller(void (*)());
extern "C" Caller own_caller, endless_expression, endless_actions;
extern "C" void fail() { throw 1; }

int main(int count, char **arguments) {
    Caller *callers[] = {own_caller, endless_expression, endless_actions};
    try { callers[atoi(arguments[1])](fail); } catch (...) {}
}
