// Names, their scopes, and the registers and variables that they stand for.
#include "tests/emulator/ptx/reader.h"

#include <string.h>

enum {
    MAX_ALIGNMENT = 1024,
    MAX_VARIABLE_BYTES = 1 << 30
};

static const char *const SPACE_DIRECTIVES[] = {[SPACE_GLOBAL] = ".global",
                                               [SPACE_SHARED] = ".shared",
                                               [SPACE_LOCAL] = ".local",
                                               [SPACE_PARAMETER] = ".param",
                                               [SPACE_CONSTANT] = ".const"};

static int compare_symbols(const void *left, const void *right) {
    return strcmp(((const Symbol *)left)->name, ((const Symbol *)right)->name);
}

Symbol *reader_symbol(Reader *reader, const char *name) {
    Symbol **known = tfind(&(Symbol){.name = name}, &reader->symbols, compare_symbols);
    if (known) {
        return *known;
    }
    Symbol *symbol = ptx_allocate(reader->module, 1, sizeof *symbol);
    symbol->name = ptx_keep_text(reader->module, name);
    require_host_memory(tsearch(symbol, &reader->symbols, compare_symbols) != NULL);
    return symbol;
}

Symbol *reader_take_symbol(Reader *reader) {
    Symbol *symbol = reader_symbol(reader, reader->tokens.text);
    tokens_advance(&reader->tokens);
    return symbol;
}

void reader_declare(Reader *reader, Symbol *symbol, Meaning meaning) {
    reader->shadowed =
        ptx_grow(reader->module, reader->shadowed, reader->shadowed_count, sizeof(Shadowed));
    reader->shadowed[reader->shadowed_count++] = (Shadowed){symbol, symbol->meaning};
    symbol->meaning = meaning;
}

void reader_leave_scope(Reader *reader, uint32_t shadowed_count) {
    while (reader->shadowed_count > shadowed_count) {
        const Shadowed *old = &reader->shadowed[--reader->shadowed_count];
        old->symbol->meaning = old->meaning;
    }
}

static size_t read_type_bytes(Tokens *tokens) {
    const char *text = tokens->text;
    char *end = NULL;
    bool is_type = text[0] == '.' && text[1] && strchr("busf", text[1]);
    unsigned long bits = is_type ? strtoul(text + 2, &end, 10) : 0;
    if ((bits != 8 && bits != 16 && bits != 32 && bits != 64) || *end) {
        tokens_fail(tokens, "unknown type %.80s", text);
    }
    tokens_advance(tokens);
    return bits / 8;
}

static void declare_register(Reader *reader, Symbol *symbol) {
    reader_declare(reader, symbol,
                   (Meaning){.kind = SYMBOL_REGISTER, .value = reader->kernel->register_count++});
}

static void read_registers(Reader *reader) {
    Tokens *tokens = &reader->tokens;
    if (!tokens_accept(tokens, ".pred")) {
        read_type_bytes(tokens);
    }
    do {
        Symbol *symbol = reader_take_symbol(reader);
        if (!tokens_accept(tokens, "<")) {
            declare_register(reader, symbol);
            continue;
        }
        for (uint64_t count = tokens_number(tokens); count > 0; count--) {
            char name[TOKEN_BYTES];
            snprintf(name, sizeof name, "%s%u", symbol->name, (unsigned)(count - 1));
            declare_register(reader, reader_symbol(reader, name));
        }
        tokens_expect(tokens, ">");
    } while (tokens_accept(tokens, ","));
}

static size_t align_up(size_t offset, size_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

static size_t append(size_t *used, size_t bytes, size_t alignment) {
    size_t offset = align_up(*used, alignment);
    *used = offset + bytes;
    return offset;
}

static void read_initial_values(Tokens *tokens, PtxRange range, size_t element_bytes) {
    bool is_list = tokens_accept(tokens, "{");
    size_t offset = 0;
    do {
        uint64_t value = tokens_number(tokens);
        if (offset == range.bytes) {
            tokens_fail(tokens, "more values than the variable holds");
        }
        memcpy(range.start + offset, &value, element_bytes);
        offset += element_bytes;
    } while (is_list && tokens_accept(tokens, ","));
    if (is_list) {
        tokens_expect(tokens, "}");
    }
}

// Its address is aligned as it asks and no better, so that a wider access faults.
static uint64_t read_table(Reader *reader, Space space, size_t bytes, size_t alignment,
                           size_t element_bytes) {
    PtxModule *module = reader->module;
    char *room = ptx_allocate(module, bytes + 3 * alignment, 1);
    size_t skipped = align_up((uintptr_t)room, 2 * alignment) + alignment - (uintptr_t)room;
    Table *table = ptx_allocate(module, 1, sizeof *table);
    *table = (Table){{room + skipped, bytes}, space, module->tables};
    module->tables = table;
    if (tokens_accept(&reader->tokens, "=")) {
        read_initial_values(&reader->tokens, table->range, element_bytes);
    }
    return (uintptr_t)table->range.start;
}

static uint64_t place_in_frame(Reader *reader, Space space, size_t bytes, size_t alignment) {
    PtxKernel *kernel = reader->kernel;
    if (!kernel && space == SPACE_SHARED) {
        return FIRST_OFFSET + append(&reader->module_shared_bytes, bytes, alignment);
    }
    if (!kernel || (space != SPACE_LOCAL && kernel->instruction_count > 0)) {
        tokens_fail(&reader->tokens, "unknown use of %s", SPACE_DIRECTIVES[space]);
    }
    if (space == SPACE_PARAMETER) {
        return append(&kernel->parameter_bytes, bytes, alignment);
    }
    size_t *used = space == SPACE_LOCAL ? &kernel->local_bytes : &kernel->static_shared_bytes;
    size_t offset = append(used, bytes, alignment);
    kernel->static_shared_bytes = align_up(kernel->static_shared_bytes, 16);
    return FIRST_OFFSET + offset;
}

static void read_variable(Reader *reader, Space space) {
    Tokens *tokens = &reader->tokens;
    size_t alignment = tokens_accept(tokens, ".align") ? tokens_number(tokens) : 0;
    size_t element_bytes = read_type_bytes(tokens);
    alignment = alignment ? alignment : element_bytes;
    Symbol *symbol = reader_take_symbol(reader);
    size_t count = 1;
    if (tokens_accept(tokens, "[")) {
        count = tokens_at(tokens, "]") ? 0 : tokens_number(tokens);
        tokens_expect(tokens, "]");
    }
    if (alignment == 0 || alignment > MAX_ALIGNMENT || count > MAX_VARIABLE_BYTES ||
        (count == 0 && space != SPACE_SHARED)) {
        tokens_fail(tokens, "%.80s has an unknown size or alignment", symbol->name);
    }
    Meaning meaning = {.kind = SYMBOL_VARIABLE, .space = space};
    if (count == 0) {
        meaning.kind = SYMBOL_DYNAMIC_SHARED;
    } else if (space == SPACE_GLOBAL || space == SPACE_CONSTANT) {
        meaning.value = read_table(reader, space, count * element_bytes, alignment, element_bytes);
    } else {
        meaning.value = place_in_frame(reader, space, count * element_bytes, alignment);
    }
    reader_declare(reader, symbol, meaning);
}

bool reader_declaration(Reader *reader) {
    if (reader->kernel && tokens_accept(&reader->tokens, ".reg")) {
        read_registers(reader);
        return true;
    }
    for (Space space = 0; space < SPACE_GENERIC; space++) {
        if (tokens_accept(&reader->tokens, SPACE_DIRECTIVES[space])) {
            read_variable(reader, space);
            return true;
        }
    }
    return false;
}
