// The structure of a module: its directives, its kernels and their statements.
#include "tests/emulator/ptx/reader.h"

#include <ctype.h>
#include <string.h>

static const char *const SPECIAL_NAMES[SPECIAL_CARRY] = {
    "%tid.x",   "%tid.y",       "%tid.z",       "%ntid.x",      "%ntid.y",           "%ntid.z",
    "%ctaid.x", "%ctaid.y",     "%ctaid.z",     "%nctaid.x",    "%nctaid.y",         "%nctaid.z",
    "%laneid",  "%lanemask_eq", "%lanemask_lt", "%lanemask_gt", "%dynamic_smem_size"};

static void skip_past(Tokens *tokens, const char *last) {
    while (*tokens->text && !tokens_at(tokens, last)) {
        tokens_advance(tokens);
    }
    tokens_expect(tokens, last);
}

static void read_label(Reader *reader, Symbol *symbol) {
    Meaning label = {.kind = SYMBOL_LABEL, .value = reader->kernel->instruction_count};
    if (tokens_accept(&reader->tokens, ".branchtargets")) {
        do {
            label.targets =
                ptx_grow(reader->module, label.targets, label.target_count, sizeof(Symbol *));
            label.targets[label.target_count++] = reader_take_symbol(reader);
        } while (tokens_accept(&reader->tokens, ","));
        tokens_expect(&reader->tokens, ";");
    }
    reader_declare(reader, symbol, label);
}

static void read_label_or_instruction(Reader *reader) {
    Tokens *tokens = &reader->tokens;
    uint32_t line = tokens->line;
    Instruction instruction = {.is_guarded = tokens_accept(tokens, "@")};
    if (instruction.is_guarded) {
        instruction.negates_guard = tokens_accept(tokens, "!");
        instruction.guard = reader_register(reader);
    }
    Symbol *word = reader_take_symbol(reader);
    if (!instruction.is_guarded && tokens_accept(tokens, ":")) {
        read_label(reader, word);
    } else {
        reader_instruction(reader, instruction, word->name, line);
    }
}

static bool resolve(Reader *reader, const Jump *jump) {
    Annotation *annotation = &reader->kernel->annotations[jump->instruction];
    const Meaning *label = &jump->label->meaning;
    bool is_table = annotation->flow == FLOW_JUMP_TABLE;
    uint32_t count = is_table ? label->target_count : 1;
    annotation->targets = ptx_allocate(reader->module, count, sizeof(uint32_t));
    annotation->target_count = count;
    for (uint32_t index = 0; index < count; index++) {
        const Meaning *target = is_table ? &label->targets[index]->meaning : label;
        if (target->kind != SYMBOL_LABEL) {
            return false;
        }
        annotation->targets[index] = (uint32_t)target->value;
    }
    return count > 0;
}

// Jumps to labels that are not yet known are left to the enclosing scope.
static void resolve_jumps_from(Reader *reader, uint32_t first) {
    uint32_t kept = first;
    for (uint32_t index = first; index < reader->jump_count; index++) {
        if (!resolve(reader, &reader->jumps[index])) {
            reader->jumps[kept++] = reader->jumps[index];
        }
    }
    reader->jump_count = kept;
}

static void read_source_position(Reader *reader) {
    reader->source_file = (uint32_t)tokens_number(&reader->tokens);
    reader->source_line = (uint32_t)tokens_number(&reader->tokens);
    tokens_skip_line(&reader->tokens);
}

static void read_scope(Reader *reader) {
    Tokens *tokens = &reader->tokens;
    uint32_t shadowed_count = reader->shadowed_count;
    uint32_t jump_count = reader->jump_count;
    tokens_expect(tokens, "{");
    while (!tokens_accept(tokens, "}")) {
        if (tokens_at(tokens, "{")) {
            read_scope(reader);
        } else if (tokens->text[0] != '.') {
            read_label_or_instruction(reader);
        } else if (tokens_accept(tokens, ".loc")) {
            read_source_position(reader);
        } else if (tokens_accept(tokens, ".pragma")) {
            skip_past(tokens, ";");
        } else if (reader_declaration(reader)) {
            tokens_expect(tokens, ";");
        } else {
            tokens_fail(tokens, "unknown directive %.80s", tokens->text);
        }
    }
    resolve_jumps_from(reader, jump_count);
    reader_leave_scope(reader, shadowed_count);
}

// A mangled name is _Z, then N if it is nested, then each part after its length. The last part is
// the name in the source.
static const char *source_name(PtxModule *module, const char *name) {
    if (strncmp(name, "_Z", 2) != 0) {
        return name;
    }
    bool nested = name[2] == 'N';
    char *part = (char *)name + 2 + nested;
    size_t length = 0;
    do {
        length = strtoul(part + length, &part, 10);
        length = strnlen(part, length);
    } while (nested && isdigit((unsigned char)part[length]));
    return memcpy(ptx_allocate(module, length + 1, 1), part, length);
}

static void read_launch_bounds(Tokens *tokens, PtxKernel *kernel) {
    while (!tokens_at(tokens, "{")) {
        if (tokens_accept(tokens, ".maxntid")) {
            kernel->max_threads = 1;
            do {
                kernel->max_threads *= (uint32_t)tokens_number(tokens);
            } while (tokens_accept(tokens, ","));
        } else if (tokens_accept(tokens, ".minnctapersm") || tokens_accept(tokens, ".maxnreg")) {
            tokens_number(tokens);
        } else {
            tokens_fail(tokens, "unknown directive %.80s", tokens->text);
        }
    }
}

static void read_kernel(Reader *reader) {
    Tokens *tokens = &reader->tokens;
    PtxModule *module = reader->module;
    PtxKernel *kernel = ptx_allocate(module, 1, sizeof *kernel);
    *kernel = (PtxKernel){.module = module,
                          .name = source_name(module, reader_take_symbol(reader)->name),
                          .register_count = SPECIAL_COUNT,
                          .max_threads = MAX_BLOCK_THREADS,
                          .static_shared_bytes = (reader->module_shared_bytes + 15) / 16 * 16,
                          .next = module->kernels};
    if (ptx_find_kernel(module, kernel->name)) {
        tokens_fail(tokens, "two kernels are named %.80s", kernel->name);
    }
    module->kernels = reader->kernel = kernel;
    uint32_t shadowed_count = reader->shadowed_count;
    tokens_expect(tokens, "(");
    while (reader_declaration(reader) && tokens_accept(tokens, ",")) {
    }
    tokens_expect(tokens, ")");
    read_launch_bounds(tokens, kernel);
    read_scope(reader);
    if (reader->jump_count > 0) {
        tokens->line = kernel->annotations[reader->jumps->instruction].line;
        tokens_fail(tokens, "unknown label %.80s", reader->jumps->label->name);
    }
    reader_leave_scope(reader, shadowed_count);
    reader->kernel = NULL;
    ptx_analyse_flow(module, kernel);
}

static void read_source_file(Reader *reader) {
    SourceFile *file = ptx_allocate(reader->module, 1, sizeof *file);
    file->number = (uint32_t)tokens_number(&reader->tokens);
    file->path = ptx_keep_text(reader->module, reader->tokens.text + (*reader->tokens.text == '"'));
    file->next = reader->module->source_files;
    reader->module->source_files = file;
    tokens_skip_line(&reader->tokens);
}

static void read_directive(Reader *reader) {
    Tokens *tokens = &reader->tokens;
    if (tokens_accept(tokens, ".visible") || tokens_accept(tokens, ".extern")) {
        return;
    }
    if (tokens_at(tokens, ".version") || tokens_at(tokens, ".target")) {
        tokens_skip_line(tokens);
    } else if (tokens_accept(tokens, ".address_size")) {
        tokens_expect(tokens, "64");
    } else if (tokens_accept(tokens, ".file")) {
        read_source_file(reader);
    } else if (tokens_accept(tokens, ".section")) {
        skip_past(tokens, "}");
    } else if (tokens_accept(tokens, ".entry")) {
        read_kernel(reader);
    } else if (reader_declaration(reader)) {
        tokens_expect(tokens, ";");
    } else {
        tokens_fail(tokens, "unknown directive %.80s", tokens->text);
    }
}

static bool read_module(Reader *reader) {
    if (setjmp(reader->tokens.escape)) {
        return false;
    }
    for (uint32_t index = 0; index < SPECIAL_CARRY; index++) {
        reader_declare(reader, reader_symbol(reader, SPECIAL_NAMES[index]),
                       (Meaning){.kind = SYMBOL_REGISTER, .value = index});
    }
    tokens_advance(&reader->tokens);
    while (*reader->tokens.text) {
        read_directive(reader);
    }
    return true;
}

static void leave_to_module(void *symbol) {
    (void)symbol;
}

PtxModule *ptx_read(const char *text, char fault[PTX_FAULT_BYTES]) {
    Reader reader = {.tokens = {.line = 1, .rest = text, .fault = fault},
                     .module = scratch_array(1, sizeof(PtxModule))};
    bool understood = read_module(&reader);
    tdestroy(reader.symbols, leave_to_module);
    if (!understood) {
        ptx_free(reader.module);
        return NULL;
    }
    return reader.module;
}
