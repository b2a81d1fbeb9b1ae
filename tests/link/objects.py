# SPDX-License-Identifier: MIT
"""The object format, as other people's tools and later versions of Trias meet it."""

import base64
import re
import zlib

import linking
import support

HEADERS = {
    "z80": ("little", 220, 1, [4, 3]),
    "68000": ("big", 4, 0x01000000, [1, 5]),
    "tms9900": ("big", 0xABBA, 0, [2, 1]),
}

# An object as version 1 of the format has it, compressed. Every later release must link it.
#   xref n / addq.w #n,d0 / dc.l here+2 / here: dc.w n*2+1 / obj $1234 / dc.w * / objend / rts
VERSION_1 = (
    "c-oCry^hmB5T4ofUr>Mq5TZI+M+!(zRydsifrOyo3WWHP4myOKvlAj5hjW}uKnLfRj)Ibs5;_VVfR~`>0gmfYnBA<MjT"
    "IzD$+t7JpJ&Fivp&3ge;XM>Aqa-VLil%SY)Ru1oC4?3?fK4`tp{Ug7zLg`8h|@Z!mb;`-nhT}(%tu?aR{y-1bg1Zy%=u"
    "<ZHR_(58Pnai`*As61FyBGE4#x`VHZpxN&o{bp=r7;~X8Tg9`)AjAS|^u>lNM)@f(iyV;Cq*#RM|&1(mCh=`0i_^n}_A"
    "TF3-ihzy)V-5_+$0*O6iop<Viz8MYhl|Yk)@C-@+(KEvPtQA`$ZNnw0z>NyK!*9tV;yQ%9iLcdP3|lRRgHX2Mp#4qQ$0"
    "zE<V&LX<uRm~Okmx*e5YwO8B@Igu;@>(13NoO-yf-yx_Z6cZVN3B;icg;C6pX52s`86^M2eN=DOeMB;kH;C4Srs3trTZ"
    "LwObugBK6eFb^|Ilhp6f`g$POB#eBONUC}o&5=jfTr$OKDf()_?6<zbmu6Agykr|C+br3lclT5e^IQ+}{aV3vj<m;))k"
    "?=9FNZUKzTk*hNArEDQ_Zfe`BC$mN<UsaTg(wnh?VQ-#8@s$C@!U;bTLgW&Hukr(dx->vObwit)~SqTlmE-|Fz<b&M$u"
    "-utBiCg127cZ7;QZvDYr~p8kV(tHkRP++4wXOn+N*e<pA>UOq3+U}=`{2f^1B@j|UfLQM%isF`q7JW=mJ>FVpqg&t}BH"
    "&oxJCEhE7hT?IJ_rApYNN_>%OpW)c#QUQB6?Nv4_ZRcel9v"
)


class WideNumbers(linking.Test):
    def test_an_object_keeps_them_in_an_expression(self):
        user = " xref n / one equ $100000000 / dc.l (n+one)/256,n*one/$10000000,(one-n)>>4"
        for source in self.sources(a=user, b=" xdef n / n equ $1234"):
            self.trias("as", "-t", "68000", "--syntax", "vasm", "-o", f"{source}.o", source)
        self.assert_bytes(self.link("a.asm.o", "b.asm.o"), "01000012 00012340 0ffffedc")


class HostTools(linking.Test):
    def quietly(self, *words):
        done = self.command(self.peer(words[0]), *words[1:])
        self.assertEqual(done.stderr, "", words)
        return done.stdout

    def test_readelf_shows_headers_relocations_and_lines(self):
        for cpu, (caller, _, _) in linking.PAIRS.items():
            with self.subTest(cpu):
                order, machine, flags, types = HEADERS[cpu]
                self.objects(cpu, a=caller)
                data = self.read("a.o")
                self.assertEqual(int.from_bytes(data[18:20], order), machine)
                self.assertEqual(int.from_bytes(data[36:40], order), flags)
                self.assertRegex(self.quietly("readelf", "-aW", "a.o"), r"ELF32(?s:.*)Type: +REL")
                table = self.quietly("readelf", "-rW", "a.o")
                found = re.findall(r"^\w{8} +\w{6}(\w\w) .* work", table, re.M | re.I)
                self.assertEqual([int(kind, 16) for kind in found], types)
                decoded = self.quietly("readelf", "--debug-dump=decodedline,info", "a.o")
                self.assertEqual(re.findall(r"^a\.asm +(\d+) ", decoded, re.M), ["3", "4"])

    def test_nm_tells_the_kinds_of_symbol_apart(self):
        for cpu, (caller, _, _) in linking.PAIRS.items():
            self.objects(cpu, a=caller)
            self.assertEqual(
                self.quietly("nm", "a.o").lower().split(), "00000000 t main u work".split()
            )
        source = " public n,v / weak w / n equ 7 / nop / k: / w: nop / section bss / v: ds 1"
        self.objects("z80", a=source)
        self.assertEqual(self.quietly("nm", "-P", "a.o").split(), "k t 1 n A 7 v B 0 w W 1".split())

    def test_ar_indexes_and_we_read_its_archives(self):
        for cpu, (caller, callee, expected) in linking.PAIRS.items():
            with self.subTest(cpu):
                self.objects(cpu, a=caller, b=callee)
                self.quietly("ar", "rcs", f"lib{cpu}.a", "b.o")
                self.quietly("ranlib", f"lib{cpu}.a")
                self.assertIn("work in b.o", self.quietly("nm", "-s", f"lib{cpu}.a").lower())
                self.assert_bytes(self.link("a.o", "-L.", f"-l{cpu}"), expected)

    def test_readelf_and_nm_take_programs(self):
        for cpu, (caller, callee, expected) in linking.PAIRS.items():
            with self.subTest(cpu):
                self.both_ways(cpu, "--base", "0x100", form="elf", a=caller, b=callee)
                size = len(bytes.fromhex(expected))
                self.assertRegex(
                    self.quietly("readelf", "-aW", "out"),
                    rf"LOAD +\w+ 0x0+100 0x0+100 0x0*{size:x} ",
                )
                self.assertIn("00000100 t main", self.quietly("nm", "out").lower())
                decoded = self.quietly("readelf", "--debug-dump=decodedline", "out")
                self.assertRegex(decoded, r"(?m)^a\.asm +3 +0x100\b(?s:.*)^b\.asm +2 ")


class Soundness(linking.Test):
    def test_another_version_is_refused_by_its_number(self):
        for cpu, (caller, callee, _) in linking.PAIRS.items():
            self.objects(cpu, a=caller, b=callee)
            data, order = self.read("b.o"), HEADERS[cpu][0]
            note = b"Trias\0\0\0" + (2).to_bytes(4, order) + cpu.encode() + b"\0"
            self.assertEqual(data.count(note), 1)
            self.write("b.o", data.replace(note, note[:8] + (3).to_bytes(4, order) + note[12:]))
            self.command(self.peer("ar"), "rc", f"{cpu}.a", "b.o")
            for words in ["b.o"], ["a.o", "b.o"], ["a.o", f"{cpu}.a"]:
                self.assertRegex(
                    self.refusal(*words), r"b\.o\)?: error: .*format version 3, .* version 2\n"
                )

    def test_a_stored_object_of_version_1_still_links(self):
        self.write("old.o", zlib.decompress(base64.b85decode(VERSION_1)))
        self.objects("68000", new=" xdef n / n equ 3")
        self.assert_bytes(self.link("old.o", "new.o"), "5640 00000008 0007 1234 4e75")
        self.assertRegex(self.refusal("old.o"), r"^old\.asm:2:\d+: error: .*\n.* addq.w #n,d0\n")

    def test_no_damage_goes_unnoticed(self):
        caller, callee, expected = linking.PAIRS["z80"]
        self.objects("z80", a=caller, b=callee)
        data = self.read("a.o")
        changed = [
            data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]
            for at in range(0, len(data), 11)
        ]
        for damaged in changed + [data[:size] for size in range(0, len(data), 97)]:
            self.write("a.o", damaged)
            done = self.trias("ld", "-t", "z80", "-o", "out", "a.o", "b.o", status=None)
            if done.returncode == 0:
                self.assert_bytes(self.read("out"), expected)
            else:
                self.assertRegex(f"{done.returncode} {done.stderr}", r"^1 a\.o: error: ")

    def test_objects_do_not_depend_on_the_folder_or_the_time(self):
        made = []
        for folder in "one", "two/deeper":
            path = self.write(f"{folder}/a.asm", linking.lines(linking.PAIRS["68000"][0]))
            self.trias("as", "-t", "68000", "-o", "a.o", "a.asm", cwd=path.parent)
            made.append(self.read(f"{folder}/a.o"))
        self.assertEqual(*made)

    def test_as_takes_only_what_build_takes_for_a_source(self):
        self.objects("tms9900", t=" NOP")
        self.write("t.a", "!<arch>\n")  # which would also do as a label
        self.write("t.hex", ":020000001000EE\n:00000001FF\n")
        for name, kind in ("t.o", "an object"), ("t.a", "an archive"), ("t.hex", "a finished"):
            done = self.trias("as", "-t", "tms9900", "-o", "x.o", name, status=1)
            self.assertIn(f"{name}: error: this is {kind}", done.stderr)

    def test_inputs_of_the_wrong_kind(self):
        self.objects("z80", z=" nop")
        self.objects("68000", m=" nop")
        self.objects("ti83", t=" nop")
        self.link("z.o", form="elf")
        self.assertIn("m.o: error: this object is for the target 68000", self.refusal("z.o", "m.o"))
        self.assertIn("for the target ti83, not ti83plus", self.refusal("-t", "ti83plus", "t.o"))
        self.assertIn("z.asm: error: this is not an object", self.refusal("-t", "z80", "z.asm"))
        self.assertIn("out: error: this is a finished program", self.refusal("z.o", "out"))
        foreign = bytearray(self.read("z.o"))
        foreign[18:20] = b"\x03\x00"  # e_machine: the 80386
        self.write("foreign.o", bytes(foreign))
        self.assertIn("another CPU", self.refusal("z.o", "foreign.o"))
        for words in ["z.o", "none.o"], ["none.o"]:
            self.assertIn("error: cannot read 'none.o': No such file", self.refusal(*words))


if __name__ == "__main__":
    support.main()
