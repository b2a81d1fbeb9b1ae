/* SPDX-License-Identifier: MIT */
/* One assembled source: what the assembler makes, an ELF file holds, and the linker takes. */
#ifndef TRIAS_LIB_OBJECT_OBJECT_H
#define TRIAS_LIB_OBJECT_OBJECT_H

#include "lib/object/expression.h"
#include "lib/object/field.h"
#include "lib/object/lines.h"

/* The most bytes in one section, and in one program. */
enum { SECTION_SIZE_MAX = 16 << 20 };

/* One byte, as there are many symbols. */
enum __attribute__((packed)) binding { BINDING_LOCAL, BINDING_GLOBAL, BINDING_WEAK };

/* What a use needs comes first, so that it mostly lies in one line of the processor's cache. */
struct symbol {
    struct expression leaf;
    struct value value;   /* once defined; the linker defines an import as its export's value */
    enum binding binding; /* an import is global and not defined */
    bool defined;
    bool used;
    bool ignores_case; /* its source did, so the linker matches it in either case */
    bool second_cpu;   /* a label in code for the machine's second CPU */
    bool imported;     /* the linker has given it another object's value */
    bool may_yield; /* still being assembled, and its uses must keep its name: it is weak, common or
                     * merged
                     */
    bool resolving; /* for value_resolve, to find a circle */
    const char *name;
    struct section *section; /* where a label stands; NULL for an equate or an import */
    struct location at;      /* the definition, or else the first use */
};

/* A field that is filled in when its value is known. */
struct fixup {
    struct value value;
    const struct field *field;
    struct location at;
    uint32_t offset;
};

/* From `offset` to the next span, the bytes are for another address (phase, obj, XORG, spasm's
 * .org) or for another CPU. Before the first span they run in place, on the machine's CPU. */
struct span {
    uint32_t offset;
    uint32_t run_address; /* if phased */
    bool phased;
    const struct cpu *cpu;
};

struct extent {
    uint32_t offset, size;
};

enum { BANK_NONE = -1, BANK_ALL = -2 };

struct section {
    const char *name; /* ".text" unless the source names it; each org piece is a section */
    struct object *object;
    struct location at; /* the line that opened it */
    bool fixed;         /* the source chose the address */
    bool placed;        /* `address` is valid: fixed, or placed by the linker */
    bool zeroed;        /* only reserves `size` bytes, like .bss; `contents` is empty */
    bool has_variables; /* a compiler has made it for variables, which start as its bytes */
    bool is_common;     /* the assembler has made it for one block of .comm */
    bool is_optional;   /* left out unless it is used, even without --gc-sections */
    bool needed;        /* for the linker, which drops the sections that are not */
    /* From ELF's flags or GNU's .section, for a linker script. */
    bool is_unallocated, is_writable, holds_no_code, merges_strings;
    uint8_t merged_unit; /* the size of a character or a constant, if equal ones may be shared */
    struct ld_statement *home; /* the statement of the script that places it */
    int16_t bank;
    uint32_t address, alignment, size;
    struct bytes contents;
    ARRAY(struct fixup) fixups;
    ARRAY(struct span) spans;
    ARRAY(struct extent) reserved; /* ds and BSS: zeros here, which a format may leave out */
    struct line_table lines;       /* only if the assembler was asked for them */
    struct expression leaf;
};

/* What a source tells the output format: a module name, a range to save. */
struct attribute {
    const char *name, *text;
    struct value values[2];
    struct location at;
};

/* The source had no org but needed its own address, and was given the first value. */
#define ASSUMED_ORIGIN "assumed-origin"
/* The bytes of a binary file take the section in the first value past the CPU's last address. */
#define RUNS_PAST_MEMORY "runs-past-memory"

struct object {
    struct arena arena; /* holds the object itself, its names, expressions and source text */
    const char *path;
    const struct machine *machine;
    ARRAY(struct section *) sections;
    ARRAY(struct symbol *) symbols;
    ARRAY(struct attribute) attributes;
    bool stands_alone; /* it is known to have no import or export, which spares the linker its
                          symbols */
    bool is_compiled;  /* by gcc */
    bool is_foreign;   /* another assembler has made it */
    bool is_member;    /* the linker has taken it from an archive */
    /* A compiler's whole file, if it describes types and variables. `sections` has an entry for
     * each section in it, which is NULL unless that is part of the program. */
    struct {
        const uint8_t *data;
        size_t size, section_count;
        struct section **sections;
    } described;
    bool has_entry; /* END names a start address */
    struct value entry;
};

struct object *object_new(const char *path, const struct machine *machine);
void object_free(struct object *object);

/* Names are not copied: they must live as long as the object. */
struct section *object_add_section(struct object *object, const char *name);
struct symbol *object_add_symbol(struct object *object, const char *name);

/* The first of that name, or NULL. */
const struct attribute *object_attribute(const struct object *object, const char *name);

static inline bool symbol_has_value(const struct symbol *symbol) {
    return symbol->defined && !symbol->may_yield;
}

/* The assembler numbers such a label, with a blank that no source can spell. */
static inline bool symbol_is_anonymous(const struct symbol *symbol) {
    return strchr(symbol->name, ' ');
}

static inline struct value symbol_value(const struct symbol *symbol) {
    return (struct value){&symbol->leaf, 0};
}

/* The span that holds the byte, or NULL. */
const struct span *section_span(const struct section *section, uint32_t offset);
/* The address at which the byte runs: a number if it is phased or the section is placed. */
struct value section_run_address(const struct section *section, uint32_t offset);

/* The number to store, as far as it is known: the resolved value, or for a relative field the
 * distance. */
struct value fixup_resolve(struct evaluation *evaluation, const struct section *section,
                           const struct fixup *fixup);

#endif
