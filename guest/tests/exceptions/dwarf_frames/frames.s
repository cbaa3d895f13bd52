// Each function calls the one in x0. None has a frame that compact unwind can describe.
.text
.p2align 2

.globl _without_frame_pointer
_without_frame_pointer:
    .cfi_startproc
    sub sp, sp, #48
    .cfi_def_cfa_offset 48
    stp x30, x21, [sp, #8]
    str d9, [sp, #32]
    .cfi_offset x30, -40
    .cfi_offset x21, -32
    .cfi_offset d9, -16
    mov x21, #0
    fmov d9, xzr
    blr x0
    brk #1
    .cfi_endproc

.globl _with_expression
_with_expression:
    .cfi_startproc
    stp x22, x23, [sp, #-16]!
    // The frame ends at x22 + 16, and the return address is in x23.
    mov x22, sp
    mov x23, x30
    .cfi_escape 0x0f, 2, 0x86, 16
    .cfi_offset x22, -16
    .cfi_offset x23, -8
    .cfi_register x30, x23
    sub sp, sp, #64
    blr x0
    brk #1
    .cfi_endproc

// Gives what its personality routine puts in x1.
.globl _with_personality
_with_personality:
    .cfi_startproc
    .cfi_personality 155, _personality
    .cfi_lsda 16, Llanding_offset
    str x30, [sp, #-16]!
    .cfi_def_cfa_offset 16
    .cfi_offset x30, -16
    blr x0
    brk #1
Llanding:
    mov x0, x1
    ldr x30, [sp], #16
    ret
    .cfi_endproc

.section __TEXT,__gcc_except_tab
.p2align 2
Llanding_offset:
    .long Llanding - _with_personality

.subsections_via_symbols
