# SPDX-License-Identifier: MIT
"""The second thread must change nothing but the time. With one processor it never starts."""

import os
import subprocess
import sys
import time

import support

GENERATE = support.SOURCE / "tests/bench/generate.py"
TARGETS = {"asm68k": "68000", "vasm": "68000", "gnu": "68000", "zilog": "z80", "xas99": "tms9900"}


def head_start(syntax):
    """The first thread waits at a pipe. The remarks make the source long enough for a second."""
    include, remark = {"gnu": (".include", "|"), "xas99": ("COPY", ";")}.get(
        syntax, ("include", ";")
    )
    return f' {include} "gate"\n' + f"{remark}{'-' * 999}\n" * 100


def keep_to_one_processor():
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


class Ahead(support.Test):
    def setUp(self):
        super().setUp()
        if len(os.sched_getaffinity(0)) < 2:
            self.skipTest("there is only one processor")
        os.mkfifo(self.folder / "gate")

    def outcome(self, words, **options):
        for old in self.folder.glob("out.*"):
            old.unlink()
        command = [support.TRIAS, *words, "main.asm"]
        with subprocess.Popen(
            command, cwd=self.folder, stderr=subprocess.PIPE, text=True, **options
        ) as build:
            with open(self.folder / "gate", "w"):
                while len(os.listdir(f"/proc/{build.pid}/task")) > 1:
                    time.sleep(0.001)
            messages = build.stderr.read()
        files = {path.name: path.read_bytes() for path in self.folder.glob("out.*")}
        return build.returncode, messages, files

    def same_on_one_processor(self, syntax, source):
        """Returns the status, the messages and the image."""
        self.write("main.asm", source)
        common = ["-t", TARGETS[syntax], "--syntax", syntax]
        for words in (
            ["as", *common, "-o", "out.o", "--listing", "out.lst"],
            ["as", *common, "-o", "out.o"],
            ["build", *common, "-f", "bin", "-o", "out.bin"],
        ):
            outcome = self.outcome(words)
            self.assertEqual(outcome, self.outcome(words, preexec_fn=keep_to_one_processor))
        return *outcome[:2], outcome[2].get("out.bin")

    def noted(self, syntax, *parts):
        """Each part comes three times, since the first use of a word gets no note. A part that
        starts with ! comes once."""
        body = "".join(part[1:] + "\n" if part[0] == "!" else (part + "\n") * 3 for part in parts)
        return self.same_on_one_processor(syntax, head_start(syntax) + body)

    def expect_bytes(self, syntax, *rows):
        """A row is a part and its bytes."""
        status, messages, image = self.noted(syntax, *(part for part, _ in rows))
        self.assertEqual((status, messages), (0, ""))
        wanted = "".join(code * (1 if part[0] == "!" else 3) for part, code in rows)
        self.assertEqual(image.hex(), wanted)

    def test_generated_programs(self):
        for syntax in "asm68k", "vasm", "zilog", "xas99":
            with self.subTest(syntax):
                program = self.command(sys.executable, GENERATE, TARGETS[syntax], 150, 7).stdout
                status, _, image = self.same_on_one_processor(syntax, head_start(syntax) + program)
                self.assertEqual(status, 0)
                self.assertGreater(len(image), 150 * 24)

    def test_a_macro_takes_the_place_of_a_mnemonic(self):
        self.expect_bytes(
            "asm68k",
            (" swap d0", "4840"),
            ("!swap macro\n dc.w 1\n endm", ""),
            (" swap d0", "0001"),
            ("! purge swap", ""),
            (" swap d0", "4840"),
        )
        self.expect_bytes(
            "gnu",
            (" swap %d0", "4840"),
            ("! .macro swap r\n .word 1\n .endm", ""),
            (" swap %d0", "0001"),
        )

    def test_a_number_within_the_opcode(self):
        self.expect_bytes("asm68k", (" moveq #-2,d1", "72fe"), (" lsl.w #8,d2", "e14a"))
        self.expect_bytes("zilog", (" set 3,(ix+2)", "ddcb02de"), (" rst 16", "d7"))
        self.expect_bytes("xas99", (" SBO -1", "1dff"))

    def test_an_extended_operation_takes_the_place_of_a_mnemonic(self):
        self.expect_bytes("xas99", (" INV R1", "0541"), ("! DXOP INV,1", ""), (" INV R1", "2c41"))

    def test_options_change_what_a_line_gives(self):
        self.expect_bytes(
            "asm68k",
            (" move.l #1,d0", "203c00000001"),
            ("! opt omq+", ""),
            (" move.l #1,d0", "7001"),
            ("! opt omq-", ""),
            (" move.l #1,d0", "203c00000001"),
        )

    def test_a_name_is_what_the_lines_above_have_made_it(self):
        self.expect_bytes(
            "asm68k",
            ("!count equr d3\nstep = 1\nfirst:\n@gap equ 2", ""),
            (" move.w count,d0", "3003"),
            (" moveq #step,d0", "7001"),
            (" moveq #@gap,d0", "7002"),
            ("!step = 5\nsecond:\n@gap equ 6", ""),
            (" moveq #step,d0", "7005"),
            (" moveq #@gap,d0", "7006"),
            ('!place equs "(a1)"', ""),
            (" clr.w place", "4251"),
        )

    def test_a_local_name_hides_a_register(self):
        self.expect_bytes(
            "zilog",
            (" ld a,b", "78"),
            ("! proc\n local b\nb equ 7", ""),
            (" ld a,b", "3e07"),
            ("! endp", ""),
            (" ld a,b", "78"),
        )

    def test_lines_that_are_skipped_or_kept_for_later(self):
        self.expect_bytes(
            "asm68k",
            (" nop", "4e71"),
            ("! if 0\n nop\n nop\n endc\nlater macro\n nop\n nop\n endm", ""),
            ("! later", "4e714e71"),
            ("! end", ""),
            (" nop", ""),
        )

    def test_the_second_cpu_has_its_own_instructions(self):
        lines = " nop\n" * 3
        source = head_start("asm68k") + f"{lines} cpu z80\n{lines} nop\n cpu 68000\n{lines}"
        self.write("main.asm", source)
        self.outcome(["build", "-t", "genesis", "-f", "bin", "-o", "out.bin"])
        self.assertEqual(self.read("out.bin").hex(), "4e71" * 3 + "00" * 4 + "4e71" * 3)

    def test_odd_addresses_and_waiting_labels(self):
        self.expect_bytes(
            "asm68k",
            (" dc.b 1\n rts", "01004e75"),
            (" dc.b 1,2,3\n dc.w 4", "010203000004"),
        )
        self.expect_bytes(
            "xas99",
            ("! AORG 0", ""),
            (" INV R1", "0541"),
            ("!HERE:\n INV R1\n DATA HERE", "05410006"),
        )

    def test_gnu_shortens_and_aligns_as_ever(self):
        self.expect_bytes(
            "gnu",
            (" move.l #1,%d0", "7001"),
            ("!back:\n jra back\n jra back\n lea back,%a0", "60fe60fc41fafffa"),
            (" move.w 4(%pc),%d0", "303a0004"),
            (" move.b #-1,%d0", "103cffff"),
        )

    def test_gnu_lines_within_comments(self):
        self.expect_bytes(
            "gnu",
            (" nop", "4e71"),
            (" swap %d0 /* one\n nop\n nop\n */ swap %d1", "48404841"),
            ("/*\n# */ rts\n nop", "4e754e71"),
            ("! .byte 1\n .byte 2 /*\n" + " .byte 3\n" * 9 + " .byte 4 */", "0102"),
        )

    def test_gnu_tables(self):
        """They span portions, and change their directive and the size of their rows."""
        units = {"byte": 1, "word": 2, "long": 4, "quad": 8}
        rows = []
        for start, (name, unit) in enumerate([*units.items()] * 2):
            for n in range(start, 1500):
                numbers = [n % 251] * (1 + (n % 400 == 399))
                text = ",".join(map(str, numbers))
                rows.append((f"\t.{name} {text}", b"".join(x.to_bytes(unit) for x in numbers)))
            rows.append(("\t.fill 2", bytes(2)))
        source = head_start("gnu") + "".join(f"{line}\n" for line, _ in rows)
        status, _, image = self.same_on_one_processor("gnu", source)
        self.assertEqual((status, image), (0, b"".join(code for _, code in rows)))

    def test_gnu_tables_that_are_no_plain_data(self):
        table = "!" + " .byte 1\n" * 20
        self.expect_bytes(
            "gnu",
            ("! .if 0", ""),
            (table, ""),
            ("! .endif\n .section .note.x\n .text", ""),
            (table, "01" * 20),
            ("! .macro hword n\n .byte 2\n .endm", ""),
            ("!" + " hword 1\n" * 20, "02" * 20),
        )
        status, messages, _ = self.noted("gnu", table + " .byte 999\n" + table[1:], "! .bss", table)
        first = head_start("gnu").count("\n") + 1
        self.assertEqual(status, 1)
        self.assertIn(f"main.asm:{first + 20}:", messages)
        self.assertIn(f"main.asm:{first + 43}:", messages)

    def test_messages_keep_their_places_and_their_order(self):
        parts = " moveq #999,d0", " jmp $1001", " dc.b 300", " clr.w nowhere", " nop d0,d0,d0,d0"
        status, messages, _ = self.noted("asm68k", *parts, " move.w d0,d1,d2,d3", " bra.s 4")
        self.assertEqual(status, 1)
        first = head_start("asm68k").count("\n") + 1
        for line in range(first, first + 3 * len(parts)):
            self.assertIn(f"main.asm:{line}:", messages)

    def test_nested_includes_as_windows_saves_them(self):
        for number in range(40):
            inner = f' dc.w {number}\r\n include "sub\\leaf{number}.inc"\r\n nop'
            self.write(f"part{number}.inc", "\xef\xbb\xbf" + inner)
            self.write(f"sub/leaf{number}.inc", " rts\r\n" * 3)
        self.expect_bytes(
            "asm68k",
            *((f'! include "part{n}.inc"', f"{n:04x}" + "4e75" * 3 + "4e71") for n in range(40)),
            (' include "sub/leaf0.inc"', "4e75" * 3),
        )


if __name__ == "__main__":
    support.main()
