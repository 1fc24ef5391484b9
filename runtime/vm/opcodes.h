/* The instruction set: an opcode byte, then operands as its format says.
 *
 *   d  register written: the value is stored, then the old one is released
 *   s  register read; a temporary is used up (released and emptied) by the instruction
 *   r  register used as the instruction's comment says, never used up by being read
 *   b  byte        k  constant, 16 bits        n  name, 16 bits: -1 - i for co_names[i]
 *   j  jump, 16 bits, signed, from the end of the instruction; unless forward, it spends budget
 *
 * 16-bit operands are little-endian and unaligned. Registers from local_count up are temporaries, used as a
 * stack. A `d` may be one of the instruction's own sources. A source is never empty: the compiler puts
 * CHECK_BOUND before a local that may be. A used-up temporary may keep a plain int or float, which later
 * arithmetic overwrites in place; it never keeps anything else. A run "r..." is consecutive temporaries, all
 * used up. In module and class bodies, register 0 is a local that holds the namespace.
 *
 * The order matters: the VM, the compiler and `dis` test ranges of opcodes, so keep each group together. */
#ifndef IDEM_VM_OPCODES_H
#define IDEM_VM_OPCODES_H

/* In the order of idem_binary_op and idem_compare_op, so an operator is added to the first of its family. */
#define IDEM_BINARY_OPCODES(X, prefix, suffix, format) \
    X(prefix##ADD##suffix, format) \
    X(prefix##SUBTRACT##suffix, format) \
    X(prefix##MULTIPLY##suffix, format) \
    X(prefix##TRUE_DIVIDE##suffix, format) \
    X(prefix##FLOOR_DIVIDE##suffix, format) \
    X(prefix##MODULO##suffix, format) \
    X(prefix##POWER##suffix, format) \
    X(prefix##SHIFT_LEFT##suffix, format) \
    X(prefix##SHIFT_RIGHT##suffix, format) \
    X(prefix##AND##suffix, format) \
    X(prefix##OR##suffix, format) \
    X(prefix##XOR##suffix, format) \
    X(prefix##MATRIX_MULTIPLY##suffix, format)

#define IDEM_COMPARE_OPCODES(X, prefix, suffix, format) \
    X(prefix##LT##suffix, format) \
    X(prefix##LE##suffix, format) \
    X(prefix##EQ##suffix, format) \
    X(prefix##NE##suffix, format) \
    X(prefix##GT##suffix, format) \
    X(prefix##GE##suffix, format)

#define IDEM_OPCODES(X) \
    IDEM_BINARY_OPCODES(X, , , "dss") \
    IDEM_BINARY_OPCODES(X, IN_PLACE_, , "dss") \
    IDEM_BINARY_OPCODES(X, , _CONST, "dsk") \
    IDEM_BINARY_OPCODES(X, IN_PLACE_, _CONST, "dsk") \
    IDEM_BINARY_OPCODES(X, CONST_, , "dsk") /* the constant is the left operand */ \
    IDEM_COMPARE_OPCODES(X, JUMP_IF_, , "ssj") \
    IDEM_COMPARE_OPCODES(X, JUMP_UNLESS_, , "ssj") \
    IDEM_COMPARE_OPCODES(X, JUMP_IF_, _CONST, "skj") \
    IDEM_COMPARE_OPCODES(X, JUMP_UNLESS_, _CONST, "skj") \
    X(JUMP_IF_IS, "ssj") \
    X(JUMP_IF_IS_NOT, "ssj") \
    X(JUMP_IF_IN, "ssj") \
    X(JUMP_IF_NOT_IN, "ssj") \
    X(JUMP_IF_NONE, "sj") \
    X(JUMP_IF_NOT_NONE, "sj") \
    X(JUMP_IF_TRUE, "sj") \
    X(JUMP_IF_FALSE, "sj") \
    X(KEEP_IF_TRUE, "rj") /* `or`: jumps and keeps the temporary, or else uses it up */ \
    X(KEEP_IF_FALSE, "rj") \
    X(JUMP, "j") \
    X(COMPARE, "dssb") /* any idem_compare_op */ \
    X(UNARY, "dsb")    /* an idem_unary_op */ \
    X(NOT, "ds") \
    X(MOVE, "ds") /* the source is a temporary */ \
    X(COPY, "dr") \
    X(LOAD_CONST, "dk") \
    X(CLEAR, "r") \
    X(CLEAR_FROM, "r") /* this register and all above it, last first */ \
    X(CHECK_BOUND, "r") \
    X(LOAD_GLOBAL, "dn") \
    X(STORE_GLOBAL, "sn") \
    X(DELETE_GLOBAL, "n") \
    X(LOAD_NAME, "dn") /* from the namespace, then as a global */ \
    X(STORE_NAME, "sn") \
    X(DELETE_NAME, "n") \
    X(TRY_NAME, "drnj") /* loads and jumps if the mapping in r has the name */ \
    X(MAKE_CELL, "r")   /* replaces a local, which may be empty, by a cell that holds it */ \
    X(LOAD_CELL, "dr") \
    X(STORE_CELL, "sr") \
    X(DELETE_CELL, "r") \
    X(LOAD_FREE, "db") /* through the function's cell number b */ \
    X(STORE_FREE, "sb") \
    X(DELETE_FREE, "b") \
    X(GET_ATTR, "dsn") \
    X(SET_ATTR, "ssn") /* object, value */ \
    X(DELETE_ATTR, "sn") \
    X(GET_ITEM, "dss") \
    X(GET_ITEM_CONST, "dsk") \
    X(SET_ITEM, "sss") /* object, key, value */ \
    X(DELETE_ITEM, "ss") \
    X(BUILD_TUPLE, "drb") /* from the b values r... */ \
    X(BUILD_LIST, "drb") \
    X(BUILD_SET, "drb") \
    X(BUILD_DICT, "drb")   /* keys and values alternate; b counts both */ \
    X(BUILD_SLICE, "drb")  /* b is 2 or 3 */ \
    X(BUILD_STRING, "drb") /* from strs */ \
    X(LIST_APPEND, "rs") \
    X(SET_ADD, "rs") \
    X(DICT_SET, "rss") \
    X(FORMAT, "dsb")       /* b is the conversion: 0, 's', 'r' or 'a' */ \
    X(FORMAT_SPEC, "dssb") /* value, spec */ \
    X(UNPACK_PAIR, "dds") \
    X(UNPACK, "rsb")       /* into the b temporaries from r, which may be s itself */ \
    X(UNPACK_STAR, "rsbb") /* so many before the list, and so many after */ \
    X(GET_ITER, "ds") \
    X(FOR_NEXT, "drj")    /* stores an item and jumps; at the end clears the iterator and goes on */ \
    X(LOAD_METHOD, "rsn") /* fills temporaries r and r + 1 for CALL_METHOD; s may be r */ \
    X(CALL, "drb")        /* r... is the callable and b arguments */ \
    X(CALL_METHOD, "drb") /* r... is what LOAD_METHOD left and b arguments */ \
    X(CALL_KW, "drbk")    /* the last of the b arguments have the names in tuple k */ \
    X(CALL_METHOD_KW, "drbk") \
    X(CALL_SPREAD, "dr")   /* r... is the callable, a tuple or list, and a dict with str keys or None */ \
    X(INTRINSIC, "drbb")   /* b values r..., passed to the function numbered by the last operand */ \
    X(MAKE_FUNCTION, "dk") /* captures cells as code k lists them */ \
    X(RETURN, "s")         /* releases every register */ \
    X(RETURN_CONST, "k") \
    X(MAKE_GENERATOR, "") /* comes first, after any MAKE_CELL: returns a generator that owns the frame */ \
    X(YIELD, "dsr")       /* d gets what is sent; the temporaries from r up are dead */ \
    X(SEND, "rj")         /* sends r + 1 to iterator r; jumps with its result in r, or goes on to... */ \
    X(YIELD_SENT, "r")    /* ...which yields r + 1, puts what is sent there, and goes back to the SEND */ \
    X(RAISE, "s") \
    X(RAISE_FROM, "ss") \
    X(RAISE_HANDLED, "") /* a bare raise */ \
    X(RERAISE, "r")      /* if r holds an exception, takes it and goes on unwinding; else does nothing */ \
    X(JUMP_UNLESS_CAUGHT, "rsj") /* tests exception r against an except clause's classes */ \
    X(LOAD_CONTEXT, \
      "rsb") /* r = bound __exit__, r + 1 = bound __enter__; the async pair if b; s may be r */ \
    X(EXIT_ARGUMENTS, "rr") /* three temporaries from the first: the second's type, itself and traceback, \
                               or three Nones if it holds no exception */

#ifndef __ASSEMBLER__
typedef enum {
#define X(name, format) OP_##name,
    IDEM_OPCODES(X)
#undef X
        OPCODE_COUNT
} idem_opcode;
#endif

#endif
