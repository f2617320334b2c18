"""A run that takes over a second shows progress, on a terminal only."""
import os
import pty
import select
import subprocess
import time

from support.converter import TIMEOUT_SECONDS, ConverterTest
from support.places import BINARY
from support.textures import vtf


class Progress(ConverterTest):
    def start(self, stderr, *flags):
        """The run lasts until its input arrives."""
        return subprocess.Popen([BINARY, "-", "-o", "a.png", *flags], cwd=self.folder, stdin=subprocess.PIPE,
                                stdout=subprocess.DEVNULL, stderr=stderr)

    def terminal(self):
        ends = pty.openpty()
        for end in ends:
            self.addCleanup(os.close, end)
        return ends

    def read_until(self, screen, text):
        shown = b""
        while text not in shown:
            self.assertTrue(select.select([screen], [], [], TIMEOUT_SECONDS)[0], shown)
            shown += os.read(screen, 4096)
        return shown

    def test_it_appears_after_a_second_and_is_erased(self):
        screen, terminal = self.terminal()
        process = self.start(terminal)
        shown = self.read_until(screen, b"\x1b[K")
        process.communicate(vtf())
        os.write(terminal, b"the end")
        shown += self.read_until(screen, b"the end")
        self.assertRegex(shown, rb"\A(\r\[[1-9]\d*\.\d s] [a-z ]+\x1b\[K)+\r\x1b\[Kthe end\Z")

    def test_a_pipe_and_a_quiet_run_get_none(self):
        screen, terminal = self.terminal()
        piped, quiet = self.start(subprocess.PIPE), self.start(terminal, "--quiet")
        time.sleep(1.3)
        self.assertEqual(piped.communicate(vtf())[1], b"")
        quiet.communicate(vtf())
        os.write(terminal, b"the end")
        self.assertEqual(self.read_until(screen, b"the end"), b"the end")
