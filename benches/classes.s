// What clang makes of a class and a category, which would take it minutes for 50,000 of them.
// growth.rs appends a `class` line for each.

.macro text label, value
    .section __TEXT,__objc_methname,cstring_literals
\label: .asciz "\value"
.endm

// Class7 has -own7 and -answer. Its category adds -extra7 and overrides -answer. In every other
// category, +load is listed to run.
.macro class n, super
    text Lown\n, own\n
    text Lextra\n, extra\n
    .section __TEXT,__objc_classname,cstring_literals
Lname\n: .asciz "Class\n"
    .text
"-[Class\n answer]":
    mov x0, #0
    ret
"-[Class\n(More) answer]":
    mov x0, #1
    ret
    .section __DATA,__objc_const
    .p2align 3
Lmethods\n: .long 24, 2
    .quad Lown\n, Ltypes, "-[Class\n answer]", Lanswer, Ltypes, "-[Class\n answer]"
Lmore\n: .long 24, 2
    .quad Lextra\n, Ltypes, "-[Class\n(More) answer]", Lanswer, Ltypes, "-[Class\n(More) answer]"
Lloader\n: .long 24, 1
    .quad Lload, Ltypes, _count_load
Lro\n: .long 0, 8, 8, 0
    .quad 0, Lname\n, Lmethods\n, 0, 0, 0, 0
Lmeta_ro\n: .long 1, 40, 40, 0
    .quad 0, Lname\n, 0, 0, 0, 0, 0
Lcategory\n: .quad Lcategory_name, _OBJC_CLASS_$_Class\n, Lmore\n, Lloader\n, 0, 0, 0, 64
    .section __DATA,__objc_data
    .p2align 3
    .globl _OBJC_CLASS_$_Class\n, _OBJC_METACLASS_$_Class\n
_OBJC_CLASS_$_Class\n:
    .quad _OBJC_METACLASS_$_Class\n, _OBJC_CLASS_$_\super, __objc_empty_cache, 0, Lro\n
_OBJC_METACLASS_$_Class\n:
    .quad _OBJC_METACLASS_$_NSObject, _OBJC_METACLASS_$_\super, __objc_empty_cache, 0, Lmeta_ro\n
    .section __DATA,__objc_classlist,regular,no_dead_strip
    .p2align 3
    .quad _OBJC_CLASS_$_Class\n
    .section __DATA,__objc_catlist,regular,no_dead_strip
    .p2align 3
    .quad Lcategory\n
    .if \n % 2
    .section __DATA,__objc_nlcatlist,regular,no_dead_strip
    .p2align 3
    .quad Lcategory\n
    .endif
.endm

    text Lanswer, answer
    text Lload, load
    text Ltypes, q16@0:8
    text Lcategory_name, More
