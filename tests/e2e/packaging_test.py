"""What tools/release makes of a build. The scripts in tools/checks run it whole."""
import dataclasses
import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import time
import unittest
import zipfile
from unittest import mock

from support.converter import ConverterTest
from support.places import ROOT

sys.path.append(str(ROOT / "tools/packaging"))
import assets
import notices

COMMIT_TIME = 1_700_000_000
BESIDE_THE_BINARY = ["CAPABILITIES.md", "LICENSE", "README.md", "THIRD-PARTY-NOTICES.txt",
                     "build-metadata.json"]


class Assets(ConverterTest):
    def release(self, target):
        self.build = json.loads(self.succeed("--version-json").stdout) | {"target": target}
        self.name = f"bsp-to-glb-v{self.build['version']}-{target}"
        return assets.Release(b"program", json.dumps(self.build).encode(),
                              {"README.md": b"read me", "LICENSE": b"MIT"}, b"notices", COMMIT_TIME)

    def test_the_linux_archive(self):
        release = self.release("x86_64-unknown-linux-gnu")
        files = assets.published_files(release)
        packed = files.pop(f"{self.name}.tar.gz")
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            self.assertEqual({each.name: each.mode for each in archive}, {
                self.name: 0o755, f"{self.name}/bsp-to-glb": 0o755,
                **{f"{self.name}/{name}": 0o644 for name in BESIDE_THE_BINARY}})
            self.assertEqual({(each.mtime, each.uid, each.uname) for each in archive},
                             {(COMMIT_TIME, 0, "")})
            self.assertEqual(files, {
                f"{self.name}.build.json": release.metadata,
                "CAPABILITIES.md": archive.extractfile(f"{self.name}/CAPABILITIES.md").read(),
                "SHA256SUMS": f"{hashlib.sha256(packed).hexdigest()}  {self.name}.tar.gz\n".encode()})

    def test_the_windows_archive(self):
        release = self.release("x86_64-pc-windows-msvc")
        with zipfile.ZipFile(io.BytesIO(assets.published_files(release)[f"{self.name}.zip"])) as archive:
            self.assertCountEqual(archive.namelist(), [
                f"{self.name}/{name}" for name in ("bsp-to-glb.exe", *BESIDE_THE_BINARY)])
            self.assertEqual(archive.read(f"{self.name}/bsp-to-glb.exe"), b"program")
            self.assertEqual(archive.read(f"{self.name}/build-metadata.json"), release.metadata)

    def test_the_clock_and_the_order_of_files_change_no_byte(self):
        self.addCleanup(time.tzset)
        for target in ("x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc"):
            release = self.release(target)
            reordered = dataclasses.replace(release, documents=dict(reversed(release.documents.items())))
            time.tzset()
            first = assets.published_files(release)
            with mock.patch("time.time", return_value=2e9), mock.patch.dict(os.environ, TZ="JST-9"):
                time.tzset()
                self.assertEqual(assets.published_files(reordered), first)

    def test_the_capabilities_page_has_a_row_for_all_that_the_binary_reports(self):
        page = assets.capabilities_page(self.release("any").metadata).decode()
        self.assertEqual(page.count("\n| `"),
                         len(self.build["capabilities"]) + len(self.build["components"]))
        self.assertIn("| `displacements` | Supported |\n", page)
        self.assertIn("| `visibilitySidecar` | 2 |\n", page)


class Notices(ConverterTest):
    @unittest.skipUnless(shutil.which("dpkg-query"), "not a Debian system")
    def test_a_debian_notice_comes_with_the_licence_that_it_cites(self):
        text = notices.document(notices.debian_notices(["/usr/include/openssl/sha.h"])).decode()
        self.assertRegex(text, r"\nopenssl \d\S+\n")
        self.assertIn("TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION", text)

    def test_vcpkg_notices_are_those_of_the_target(self):
        with self.assertRaises(FileNotFoundError):
            notices.from_vcpkg(self.folder)
        self.write("vcpkg_installed/x64-windows-static/share/zstd/copyright", "BSD\r\n")
        self.write("vcpkg_installed/x64-windows/share/vcpkg-cmake/copyright", "a build tool")
        self.assertEqual(notices.from_vcpkg(self.folder), {"zstd": "BSD\n"})


class Refusals(ConverterTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tools/packaging", self.folder / "tools/packaging")
        shutil.copy(ROOT / "CMakeLists.txt", self.folder)

    def release(self, *arguments):
        return subprocess.run([sys.executable, "-B", self.folder / "tools/packaging/release.py", *arguments],
                              capture_output=True, encoding="utf-8", check=False)

    def test_the_tag_must_name_the_version_that_the_binary_prints(self):
        version = self.succeed("--version").stdout.split()[1]
        self.assertEqual(self.release("--check-tag", f"v{version}").returncode, 0)
        for tag in (version, f"v{version}-rc1", "v0.0.1"):
            self.assert_failed(self.release("--check-tag", tag), f"has version {version}")

    @unittest.skipUnless(shutil.which("git"), "git is not installed")
    def test_a_source_file_that_no_commit_has_is_refused(self):
        subprocess.run(["git", "init", "--quiet"], cwd=self.folder, check=True)
        self.write("src/core/stray.cpp", "")
        result = self.release()
        self.assertEqual(result.returncode, 1)
        self.assertIn("src/core/stray.cpp", result.stderr)
