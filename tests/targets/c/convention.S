/* uint64_t call_checked(void (*routine)(), void *const arguments[6])
 * Calls the routine with a mark in every register that it must keep. Returns 0 if all the marks and the stack pointer
 * are as they were. Each broken_ routine breaks one rule. */
#define MARK(i) (0x5100 + i)

.macro function name
    .globl \name
\name:
.endm

    .text
#ifdef __x86_64__
    .intel_syntax noprefix
function call_checked
    .irp register, rbx, rbp, r12, r13, r14, r15, rax
    push \register
    .endr
    mov [rip + stack_pointer], rsp
    mov r10, rdi
    mov r11, rsi
    .set i, 0
    .irp register, rdi, rsi, rdx, rcx, r8, r9
    mov \register, [r11 + 8 * i]
    .set i, i + 1
    .endr
    .irp register, rbx, rbp, r12, r13, r14, r15
    mov \register, MARK(i)
    .set i, i + 1
    .endr
    call r10
    mov rdx, rsp
    mov rsp, [rip + stack_pointer]
    xor rdx, rsp
    pushfq
    pop rax
    and eax, 0x400 /* the direction flag */
    or rax, rdx
    cld
    .set i, 6
    .irp register, rbx, rbp, r12, r13, r14, r15
    xor \register, MARK(i)
    or rax, \register
    .set i, i + 1
    .endr
    .irp register, rcx, r15, r14, r13, r12, rbp, rbx
    pop \register
    .endr
    ret

function broken_register
    inc r15
    ret
function broken_stack
    ret 8
function broken_platform
    std
    ret
#else
function call_checked
    .irp i, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30
    str x\i, [sp, #-16]!
    .endr
    .irp i, 8, 9, 10, 11, 12, 13, 14, 15
    str d\i, [sp, #-16]!
    mov x9, #MARK(\i)
    fmov d\i, x9
    .endr
    adrp x9, stack_pointer
    mov x10, sp
    str x10, [x9, :lo12:stack_pointer]
    mov x9, x0
    ldp x4, x5, [x1, #32]
    ldp x2, x3, [x1, #16]
    ldp x0, x1, [x1]
    .irp i, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
    mov x\i, #MARK(\i)
    .endr
    blr x9
    adrp x9, stack_pointer
    ldr x10, [x9, :lo12:stack_pointer]
    sub x0, sp, x10
    mov sp, x10
    .irp i, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
    mov x9, #MARK(\i)
    eor x9, x9, x\i
    orr x0, x0, x9
    .endr
    .irp i, 15, 14, 13, 12, 11, 10, 9, 8
    fmov x10, d\i
    mov x9, #MARK(\i)
    eor x9, x9, x10
    orr x0, x0, x9
    ldr d\i, [sp], #16
    .endr
    .irp i, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18
    ldr x\i, [sp], #16
    .endr
    ret

function broken_register
    add x28, x28, #1
    ret
function broken_stack
    sub sp, sp, #16
    ret
function broken_platform
    mov x18, #0
    ret
#endif

    .bss
    .p2align 3
stack_pointer:
    .zero 8
    .section .note.GNU-stack, "", %progbits
