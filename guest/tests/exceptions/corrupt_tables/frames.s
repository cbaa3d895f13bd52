// Each function calls the one in x0, and describes itself wrongly.
.text
.p2align 2

.globl _own_caller
_own_caller:
    .cfi_startproc
    .cfi_def_cfa_offset 0
    .cfi_register x30, x19
    adr x19, 1f
    blr x0
1:  brk #1
    .cfi_endproc

.globl _endless_expression
_endless_expression:
    .cfi_startproc
    .cfi_escape 0x0f, 3, 0x2f, 0xfd, 0xff
    blr x0
    brk #1
    .cfi_endproc

.globl _endless_actions
_endless_actions:
    .cfi_startproc
    .cfi_personality 155, ___gxx_personality_v0
    .cfi_lsda 16, Ltable
    str x30, [sp, #-16]!
    .cfi_def_cfa_offset 16
    .cfi_offset x30, -16
    blr x0
    brk #1
    .cfi_endproc

.section __TEXT,__gcc_except_tab
Ltable:
    // One call site, whose only action links back to itself.
    .byte 0xff, 0xff, 1, 4
    .byte 0, 12, 8, 1
    .byte 0, 0x7f

.subsections_via_symbols
