// What the parts that read a module share.
#ifndef ANAX_EMULATOR_PTX_READER_H
#define ANAX_EMULATOR_PTX_READER_H

#include "tests/emulator/ptx/program.h"
#include "tests/emulator/ptx/tokens.h"

#include <search.h>

typedef enum {
    SYMBOL_UNDECLARED,
    SYMBOL_REGISTER,
    SYMBOL_VARIABLE,
    SYMBOL_DYNAMIC_SHARED,
    SYMBOL_LABEL
} SymbolKind;

typedef struct Symbol Symbol;

typedef struct {
    SymbolKind kind;
    uint64_t value; // A register's index, a variable's address, or a label's instruction.
    Space space;
    Symbol **targets; // If it labels a .branchtargets.
    uint32_t target_count;
} Meaning;

struct Symbol {
    const char *name;
    Meaning meaning;
};

// What a name meant before a scope declared it.
typedef struct {
    Symbol *symbol;
    Meaning meaning;
} Shadowed;

// Labels may be used before they are declared, so jumps are resolved as their scope ends.
typedef struct {
    uint32_t instruction;
    Symbol *label;
} Jump;

typedef struct {
    Tokens tokens;
    PtxModule *module;
    PtxKernel *kernel; // NULL between kernels.
    void *symbols;
    Shadowed *shadowed;
    uint32_t shadowed_count;
    Jump *jumps;
    uint32_t jump_count;
    size_t module_shared_bytes;
    uint32_t source_file, source_line;
} Reader;

// A name has one Symbol, which is undeclared at first.
Symbol *reader_symbol(Reader *reader, const char *name);
Symbol *reader_take_symbol(Reader *reader);
void reader_declare(Reader *reader, Symbol *symbol, Meaning meaning);
// Undoes the declarations since shadowed_count had this value.
void reader_leave_scope(Reader *reader, uint32_t shadowed_count);

// Reads a declaration of registers or of a variable, without its semicolon, if one is next.
bool reader_declaration(Reader *reader);
// Reads one instruction's operands and appends it to the kernel.
void reader_instruction(Reader *reader, Instruction instruction, const char *text, uint32_t line);
Operand reader_register(Reader *reader);

#endif
