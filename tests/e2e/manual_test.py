"""The man page and the completions, as man and the shells read them."""
import re
import shutil
import subprocess
import unittest

from support.converter import ConverterTest

FLAG = r"(?<![\w-])--[a-z][a-z-]+"
# zsh completes only in a terminal. This types a line into one, and prints what it then lists.
ZSH_SESSION = r"""
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'LISTMAX=999; fpath=($PWD $fpath); autoload compinit; compinit -u -D'
zpty -w shell 'zstyle ":completion:*" verbose no'
zpty -w shell 'show() { zle list-choices; zle -R; print "\n"DO""NE }; zle -N show; bindkey % show'
zpty -w -n shell "$1%"
zpty -r shell seen '*DONE*'
print -r -- $seen
"""


def needs_program(name):
    return unittest.skipUnless(shutil.which(name), f"{name} is not installed")


class Manual(ConverterTest):
    def generate(self, kind, name):
        return self.write(name, self.succeed("--generate", kind).stdout)

    def flags_in_help(self, *subcommand):
        usage = self.succeed(*subcommand, "--help" if subcommand else "--help-all").stdout
        return set(re.findall(r"^  (?:-\w, ?|\s*)(--[a-z-]+)", usage, re.MULTILINE))

    def output_of(self, *command):
        result = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8",
                                timeout=120, check=True)
        self.assertEqual(result.stderr, "")
        return result.stdout

    def assert_completes(self, offered):
        """`offered` gives the words that a shell offers at the end of a line."""
        def flags(line):
            return {word for word in offered(line) if re.fullmatch(FLAG, word)}
        self.assertIn("--sidecars", self.flags_in_help())
        self.assertEqual(flags("bsp-to-glb map.bsp --"), self.flags_in_help())
        self.assertEqual(flags("bsp-to-glb decode-phy --"), self.flags_in_help("decode-phy"))
        self.assertLessEqual({"auto", "ldr", "hdr", "none"}, offered("bsp-to-glb --lightmap-set "))
        self.assertIn("decode-phy", offered("bsp-to-glb dec"))
        self.assertIn("info", offered("bsp-to-glb in"))
        self.assertEqual(flags("bsp-to-glb info --"), {"--help", "--json", "--game"})

    @needs_program("groff")
    def test_the_man_page_sets_without_warnings_and_has_every_flag(self):
        page = self.output_of("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rHY=0",
                              self.generate("man", "page"))
        self.assertEqual(set(re.findall(rf"^ +(?:-\w, )?({FLAG})", page, re.MULTILINE)),
                         self.flags_in_help() | self.flags_in_help("decode-phy")
                         | self.flags_in_help("studio-package"))
        for text in ("-o, --out FILE", "--binary-out FILE", "bsp-to-glb info", "--game ~/tf2/tf", "Scene preset",
                     self.succeed("--version").stdout.strip()):
            self.assertIn(text, page)

    def test_bash(self):
        self.generate("bash", "script")

        def offered(line):
            return set(self.output_of("bash", "-c", """
                source ./script
                COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
                _bsp_to_glb "$1" "${@: -1}" "${@: -2:1}"
                echo "${COMPREPLY[@]}"
                """, "bash", *line.split(" ")).split())
        self.assert_completes(offered)
        # Then bash offers files.
        self.assertEqual(offered("bsp-to-glb --out "), set())
        self.write("decay.bsp", "")
        self.assertEqual(offered("bsp-to-glb dec"), set())

    @needs_program("zsh")
    def test_zsh(self):
        self.generate("zsh", "_bsp-to-glb")

        def offered(line):
            screen = self.output_of("env", "TERM=vt100", "zsh", "-fc", ZSH_SESSION, "zsh", line)
            return set(re.sub(r"\x1b\[[?\d;]*\w|\0", " ", screen).split())
        self.assert_completes(offered)
        self.write("site.glb", "")
        self.assertIn("site.glb", offered("bsp-to-glb --out "))

    @needs_program("fish")
    def test_fish(self):
        self.generate("fish", "script")

        def offered(line):
            lines = self.output_of("env", f"HOME={self.folder}", "fish", "--no-config", "-c",
                                   f"source script; complete -C '{line}'").splitlines()
            return {each.split("\t")[0] for each in lines}
        self.assert_completes(offered)
        self.write("site.glb", "")
        self.assertIn("site.glb", offered("bsp-to-glb --out "))

    def test_an_unknown_format_is_refused(self):
        self.refuse("--generate", "csh", saying=r"takes man\|bash\|zsh\|fish")
