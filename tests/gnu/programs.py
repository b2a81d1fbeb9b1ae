# SPDX-License-Identifier: MIT
"""Seeded random programs for GNU as. Each is valid, and mixes every spelling that has to give the
same bytes: Motorola's and MIT's operands, sizes with and without a dot, jumps near their limits."""

import random

CONDITIONS = "hi ls cc cs ne eq vc vs pl mi ge lt gt le".split()
MEMORY = ["indirect", "up", "down", "displaced", "indexed", "absolute"]
CONTROL = ["indirect", "displaced", "indexed", "absolute"]
DATA = ["data", *MEMORY]
READ = [*DATA, "relative", "immediate"]
LIMITS = {"b": 0xFF, "w": 0xFFFF, "l": 0xFFFFFFFF}

HEAD = r"""
        .macro  store size, value=7, to:vararg
        move.\size #\value,\to
        .endm
        .macro  count from, to
        .byte   \from, \@ & 0x7f
        .if     \to - \from
        count   "(\from+1)", \to
        .endif
        .endm
        .macro  wait register:req
again\@: dbra   \register, again\@
        .endm
        .equ    small, 5
        large = 0x12345
        .set    counter, 0
"""


class Program:
    def __init__(self, seed, lines):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.labels = max(lines // 8, 2)
        self.next_label = 0
        self.lines = lines

    def number(self, low, high):
        edges = [n for n in (low, high, -1, 0, 1, 8, 9, 127, 128, -128, -129) if low <= n <= high]
        value = self.pick([self.pick(edges), self.random.randint(low, high)])
        digits = self.pick(["{:d}", "{:d}", "0x{:x}", "0X{:X}", "0{:o}", "0b{:b}"])
        return "-" * (value < 0) + digits.format(abs(value))

    def expression(self, depth=3):
        if not depth or self.random.random() < 0.2:
            return self.pick([self.number(0, 999), "small", "large", "counter", "'a", "'\\n"])
        left, right = self.expression(depth - 1), self.expression(depth - 1)
        sign = self.pick("+ - * & | ^ ! == != <> < > <= >= && ||".split())
        return self.pick(
            [
                f"{left} {sign} ({right})",
                f"({left}){sign}{self.number(0, 99)}",
                f"{left} {sign} {self.number(0, 99)} {self.pick('+-*&|^')} 3",
                f"({self.pick('-~!')}({left}))",
                f"(({left}) {self.pick(['<<', '>>', '/', '%'])} {self.number(1, 9)})",
            ]
        )

    def register(self, kinds):
        name = self.pick(kinds) + str(self.random.randrange(8))
        name = self.pick([name, {"a7": "sp", "a6": "fp"}.get(name, name)])
        return self.pick(["%", ""]) + self.pick([name, name, name.upper()])

    def label(self):
        near = self.next_label + self.random.randint(-4, 4)
        number = self.pick([near, near, near, self.random.randrange(self.labels)])
        return f"l{min(max(number, 0), self.labels - 1)}"

    def target(self):
        return self.pick([*(self.label() for _ in range(9)), "1b", "1f", "elsewhere", "variable"])

    def operand(self, modes, size="w"):
        base, mode = self.register("a"), self.pick(modes)
        index, width = self.register("da"), self.pick(["", ".w", ".l"])
        mit_index = index + width.replace(".", ":")
        word = self.pick([self.number(-0x8000, 0x7FFF), "small", "later", "small - 5"])
        byte = self.number(-128, 127)
        if mode == "immediate":
            constant = self.number(-(LIMITS[size] + 1) // 2, LIMITS[size])
            others = [self.label(), "l1-l0", f"~{self.number(0, 0xFFFFFFFF)}"] * (size == "l")
            return "#" + self.pick([constant] * 4 + ["small", "later", "small - 6", *others])
        return self.pick(
            {
                "data": [self.register("d")],
                "address": [base],
                "indirect": [f"({base})", f"{base}@", f"( {base} )"],
                "up": [f"({base})+", f"{base}@+"],
                "down": [f"-({base})", f"{base}@-"],
                "displaced": [f"{word}({base})", f"({word},{base})", f"{base}@({word})"],
                "indexed": [
                    f"{byte}({base},{index}{width})",
                    f"({byte}, {base}, {index}{width})",
                    f"({base},{index}{width})",
                    f"{base}@({byte},{mit_index})",
                ],
                "absolute": [
                    self.target(),
                    f"{self.label()}+2",
                    f"({self.label()}).l",
                    self.pick(["0x1000", "0x8000", "0xffff8000", "0xff0000", "later"]),
                    self.pick(["16.w", "16:l", "(0x20).w", "later.w", "-2"]),
                ],
                "relative": ["1b(%pc)", "%pc@(1f)", "(1f,pc)", "6(pc)", f"%pc@(2,{mit_index})"],
            }[mode]
        )

    def instruction(self):
        size, wide = self.pick("bwl"), self.pick("wl")
        any_mode = READ + ["address"] * (size != "b")
        o, d, a, pick = self.operand, self.register("d"), self.register("a"), self.pick
        registers = pick([f"{d}/{a}", "d0-d7/a0-a6", "%d2-%d4/%a2", "#0x3020", d])
        name, size, *operands = pick(
            [
                lambda: (pick(["move", "mov"]), size, o(any_mode, size), o(DATA)),
                lambda: ("move", "l", o(["immediate"], "l"), d),
                lambda: (pick(["move", "movea"]), wide, o(READ, wide), a),
                lambda: (pick(["add", "sub", "cmp"]), size, o(any_mode, size), d),
                lambda: (pick("add sub cmp adda suba cmpa".split()), wide, o(READ, wide), a),
                lambda: (pick(["and", "or"]), size, o(READ, size), d),
                lambda: (pick("add sub and or eor".split()), size, d, o(MEMORY)),
                lambda: (
                    pick("add sub and or eor cmp".split()) + pick(["", "i"]),
                    size,
                    o(["immediate"], size),
                    o(DATA),
                ),
                lambda: (pick(["addq", "subq"]), size, "#" + self.number(1, 8), o(DATA)),
                lambda: ("moveq", "", "#" + self.number(-128, 127), d),
                lambda: (pick("clr neg negx not tst".split()), size, o(DATA)),
                lambda: (pick("mulu muls divu divs chk".split()), pick(["w", ""]), o(READ), d),
                lambda: (pick("asl asr lsl lsr rol ror roxl roxr".split()), size, "#3", d),
                lambda: (pick("asl lsr rol roxr".split()), "w", o(MEMORY)),
                lambda: (pick("btst bset bclr bchg".split()), "", pick([d, "#5"]), o(DATA)),
                lambda: ("lea", pick(["", "l"]), o([*CONTROL, "relative"]), a),
                lambda: (pick(["pea", "jsr", "jmp"]), "", o([*CONTROL, "relative"])),
                # With a mask, GNU as would make a label that is written to relative to pc.
                lambda: (pick(["movem", "movm"]), wide, registers, o([*CONTROL[:3], "down"])),
                lambda: ("movem", wide, o([*CONTROL, "up", "relative"]), registers),
                lambda: ("movep", wide, d, f"{self.number(-9, 9)}({a})"),
                lambda: (pick(["addx", "subx"]), size, d, self.register("d")),
                lambda: ("cmpm", size, o(["up"]), o(["up"])),
                lambda: ("exg", "", self.register("da"), self.register("da")),
                lambda: ("s" + pick(CONDITIONS), "", o(DATA)),
                lambda: ("move", "w", o(READ), pick(["%sr", "ccr"])),
                lambda: (pick(["and", "ori"]), "b", o(["immediate"], "b"), "%ccr"),
                lambda: ("link", pick(["", "w"]), a, "#" + self.number(-0x8000, 0)),
                lambda: (pick(["ext", "tst"]), wide, d),
                lambda: (pick(["nop", "rts", "illegal"]), ""),
            ]
        )()
        name += pick([".", ""]) * bool(size) + size
        return pick([name, name, name.upper()]) + " " + pick([",", ", "]).join(operands)

    def jump(self):
        condition = self.pick(CONDITIONS)
        name = self.pick(["jra", "jbra", "jbsr", f"j{condition}", f"j{condition}"])
        return self.pick(
            [
                *[f"{name} {self.target()}"] * 4,
                f"db{condition} d1,{self.target()}",
                f"b{condition}{self.pick(['', '.w', 'w'])} 1{self.pick('bf')}",
                f"2: nop; b{condition}{self.pick(['.s', 's', '.b'])} 2b",
                f"{name} 2f; 2:",
            ]
        )

    def directive(self):
        value, label = self.expression(), self.label()
        return self.pick(
            [
                f".long ({value}) & 0xffffffff, {label}, . - {label}",
                f".word ({value}) & 0xffff, 1f - 1b",
                f".byte {self.number(-128, 255)}; .even",
                r'.ascii "a;|\"\101\x41\n" ; .asciz "/* b */", ""; .balign 2',
                f".space {2 * self.random.randrange(64)}, {self.number(0, 255)}",
                f".fill {self.random.randrange(4)}, {self.pick('2468')}, 0x12345678",
                self.pick([".align 4", ".p2align 3", ".balignw 16, 0x4e71", ".balign 8,,4"]),
                f"store w, {self.number(0, 99)}, 4(a0,d0.w)",
                "store l to=(a1)+ /* by name */",
                f"count 1 {self.random.randint(1, 4)}",
                f"wait {self.register('d')}",
                ".rept 3; .word counter; .set counter, counter + 1; .endr",
                ".irp r, d0, a1 d2\n move.l \\r,-(sp)\n .endr",
                ".irpc n, 135\n clr.w d\\n\n .endr",
                f".if {value}\n nop\n .elseif counter & 1\n rts\n .else\n .word 3\n .endif",
                f".if{self.pick(['def', 'ndef'])} {label}\n nop\n .endif",
                f".data; .long {label}; .text",
                f'.pushsection .rodata,"a"; .uleb128 {self.number(0, 99999)}; .popsection',
                f".float {self.random.uniform(-9, 9)}; .double 0d{self.random.random():e}",
                f".globl {label}",
                "/* two\n lines ' */\n# a comment ; nop\n* another",
            ]
        )

    def __str__(self):
        lines = [HEAD, "1:"]
        while self.next_label < self.labels:
            if self.random.random() < self.labels / self.lines:
                lines.append(f"l{self.next_label}:" + self.pick(["", "", " 1:"]))
                self.next_label += 1
            if self.random.random() < 0.003:
                lines.append(f"1: .space {2 * self.random.randint(15000, 16400)}; 1:")
            kind = self.pick([self.instruction] * 3 + [self.jump, self.jump, self.directive])
            lines.append("\t" + kind())
        tail = ["1: .equ later, 4", ".lcomm spare, 3", ".lcomm variable, 6", ".long spare"]
        return "\n".join([*lines, *tail, ""])


class PlainProgram(Program):
    """Like a compiler's output, it uses labels only by their names, with a number added at most."""

    def instruction(self):
        target, data = self.target(), self.register("d")
        target = self.pick([target, target, f"({target})", f"({target}).l", f"{target}+4"])
        return self.pick(
            [
                f"{self.pick(['jsr', 'pea', 'jmp'])} {target}",
                f"move.{self.pick('bwl')} {target},{self.pick([data, self.target()])}",
                f"btst {self.pick([data, '#5', '#-2'])},{target}",
                f"movem.l {target},d0-d3",
                f"move.l #{target.removesuffix('.l')},{data}",
                "nop",
            ]
        )

    def directive(self):
        one, other = self.label(), self.label()
        return self.pick(
            [
                f".long {one} - {other}, {one} + 4",
                f".word ({one} - {other}) & 0x7fff",
                f".space {2 * self.random.randrange(64)}",
                self.pick([".align 4", ".p2align 3", ".byte 1; .even"]),
                f".balignw {self.pick([2] * 19 + [4])},0x284c",
                f".data; .long {one}; .text",
                f".globl {one}",
            ]
        )


class DividedProgram(Program):
    """Its code and its variables lie in subsections, with jumps from one to another."""

    def jump(self):
        name = self.pick(["jra", "jbsr", "j" + self.pick(CONDITIONS), "dbra d1,"])
        return f"{name} {self.target()}"

    def instruction(self):
        return PlainProgram.instruction(self)

    def directive(self):
        number, label = self.pick([0, 0, 1, 2, 7, 8192]), self.label()
        return self.pick(
            [
                f".text {number}",
                f".subsection {number}",
                f".subsection {number}; nop; .previous",
                f".data {number}; .byte 1; .p2align {self.pick('0123')}; .long {label}, .; .text",
                f'.pushsection .rodata,{number},"a"; .word {self.number(0, 99)}; .popsection',
                f".pushsection .bss,{number}; 3: .space {self.number(1, 9)}; .popsection; .long 3b",
                f".lcomm v{self.random.getrandbits(40)}, {self.number(1, 9)}",
                f".long {label} - {self.label()}",
                f".space {2 * self.random.randrange(64)}",
                self.pick([".align 4", ".p2align 3", ".balignw 16, 0x4e71"]),
            ]
        )


class TableProgram(PlainProgram):
    """It has runs of lines with one directive, in which some are no plain numbers."""

    jump = DividedProgram.jump

    def directive(self):
        name, size = self.pick([(".byte", "b"), (".word", "w"), (".long", "l"), ("dc.w", "w")])
        low, high = -(LIMITS[size] + 1) // 2, LIMITS[size]
        rows = []
        for _ in range(self.pick([2, 9, 300])):
            numbers = [self.random.randint(low, high) for _ in range(self.pick([1, 1, 3, 40]))]
            row = self.pick([",", ", "]).join(self.pick([str, hex])(n) for n in numbers)
            odd = [self.number(low, high), f"{row} | 5", "1+2", f" {row}", "1; .byte 2", "small"]
            rows.append(f"{name}\t{self.pick([row] * 60 + odd)}")
        return "\n\t".join([*rows, ".even"])
