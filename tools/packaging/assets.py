"""The files of a release, as bytes that depend on a `Release` alone."""
from __future__ import annotations

import gzip
import hashlib
import io
import json
import stat
import tarfile
import time
import zipfile
from dataclasses import dataclass

DOCUMENTS = ["LICENSE", "README.md"]
STATUSES = {"supported": "Supported", "detectedOnly": "Detected and counted, but not exported",
            "unsupported": "Not supported"}


@dataclass(frozen=True)
class Release:
    binary: bytes
    metadata: bytes  # what --version-json prints
    documents: dict[str, bytes]
    notices: bytes
    time: int  # of the commit, in seconds since 1970


@dataclass(frozen=True, order=True)
class Member:
    name: str
    content: bytes
    mode: int = 0o644


def capabilities_page(metadata: bytes) -> bytes:
    build = json.loads(metadata)
    return "\n".join([
        f"# Capabilities of {build['name']} {build['version']}", "",
        f"`{build['name']} --version-json` prints the same for programs.", "",
        "| Capability | Status |", "|---|---|",
        *(f"| `{name}` | {STATUSES[status]} |" for name, status in build["capabilities"].items()), "",
        "| Format | Version |", "|---|---|",
        *(f"| `{name}` | {version} |" for name, version in build["components"].items()), "",
    ]).encode()


def tar_gz(folder: str, members: list[Member], seconds: int) -> bytes:
    plain = io.BytesIO()
    with tarfile.open(fileobj=plain, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        top = tarfile.TarInfo(folder)
        top.type, top.mode, top.mtime = tarfile.DIRTYPE, 0o755, seconds
        archive.addfile(top)
        for member in members:
            entry = tarfile.TarInfo(f"{folder}/{member.name}")
            entry.size, entry.mode, entry.mtime = len(member.content), member.mode, seconds
            archive.addfile(entry, io.BytesIO(member.content))
    packed = io.BytesIO()
    # gzip.compress writes a header that differs between versions of Python.
    with gzip.GzipFile(fileobj=packed, mode="wb", mtime=0) as stream:
        stream.write(plain.getvalue())
    return packed.getvalue()


def zip_file(folder: str, members: list[Member], seconds: int) -> bytes:
    unix = 3  # the "made by" system under which modes count
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for member in members:
            entry = zipfile.ZipInfo(f"{folder}/{member.name}", time.gmtime(seconds)[:6])
            entry.create_system, entry.external_attr = unix, (stat.S_IFREG | member.mode) << 16
            archive.writestr(entry, member.content, zipfile.ZIP_DEFLATED, compresslevel=9)
    return packed.getvalue()


def published_files(release: Release) -> dict[str, bytes]:
    build = json.loads(release.metadata)
    folder = f"{build['name']}-v{build['version']}-{build['target']}"
    windows = "windows" in build["target"]
    capabilities = capabilities_page(release.metadata)
    members = sorted([
        Member(build["name"] + (".exe" if windows else ""), release.binary, 0o755),
        Member("CAPABILITIES.md", capabilities),
        Member("THIRD-PARTY-NOTICES.txt", release.notices),
        Member("build-metadata.json", release.metadata),
        *(Member(name, content) for name, content in release.documents.items())])
    name, pack = (f"{folder}.zip", zip_file) if windows else (f"{folder}.tar.gz", tar_gz)
    archive = pack(folder, members, release.time)
    return {name: archive,
            f"{folder}.build.json": release.metadata,
            "CAPABILITIES.md": capabilities,
            "SHA256SUMS": f"{hashlib.sha256(archive).hexdigest()}  {name}\n".encode()}
