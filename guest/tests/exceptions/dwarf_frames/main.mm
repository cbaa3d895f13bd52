// Frames that only DWARF describes, a personality routine of the guest's own, and backtraces.
// cc: frames.s cleanup.c
#include "check.h"
#include <execinfo.h>
#include <unwind.h>

extern "C" {
void without_frame_pointer(void (*)()), with_expression(void (*)()), with_cleanup(void (*)(), int *);
long with_personality(void (*)());

_Unwind_Reason_Code personality(int, _Unwind_Action action, uint64_t, _Unwind_Exception *exception, _Unwind_Context *context) {
    if (action & _UA_SEARCH_PHASE) return _URC_HANDLER_FOUND;
    CHECK(action == (_UA_CLEANUP_PHASE | _UA_HANDLER_FRAME));
    _Unwind_SetGR(context, 1, 42);
    _Unwind_SetIP(context, _Unwind_GetRegionStart(context) + *(int *)_Unwind_GetLanguageSpecificData(context));
    _Unwind_DeleteException(exception);
    return _URC_INSTALL_CONTEXT;
}
}

static int destroyed, deleted, found;
struct Thrown { ~Thrown() { destroyed++; } };
static _Unwind_Exception foreign = {0x54455354, [](_Unwind_Reason_Code, _Unwind_Exception *) { deleted++; }};

static void look() {
    _Unwind_Backtrace([](_Unwind_Context *context, void *) {
        found += _Unwind_GetRegionStart(context) == (uintptr_t)with_expression;
        found += _Unwind_GetRegionStart(context) == (uintptr_t)without_frame_pointer;
        return _URC_NO_REASON;
    }, nullptr);
    throw 1;
}

int main() {
    int cleanups = 0, caught = 0;
    try {
        with_cleanup([] { without_frame_pointer([] { with_expression(look); }); }, &cleanups);
    } catch (int) { caught++; }
    CHECK(caught == 1 && cleanups == 1 && found == 2);

    CHECK(with_personality([] { throw Thrown(); }) == 42 && destroyed == 1);

    CHECK(_Unwind_RaiseException(&foreign) == _URC_END_OF_STACK);
    try {
        try { _Unwind_RaiseException(&foreign); } catch (int) {} catch (...) { caught++; throw; }
    } catch (...) { caught += !deleted; }
    CHECK(caught == 3 && deleted == 1);

    void *addresses[8];
    CHECK(backtrace(addresses, 8) == 1 && strstr(backtrace_symbols(addresses, 1)[0], " main + "));
    addresses[0] = nullptr;
    backtrace_symbols_fd(addresses, 1, 2);
}
