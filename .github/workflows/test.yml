# Tests a commit and builds its archives. release.yml publishes them.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The archive's bytes depend on the versions of the compiler and the libraries.
    container: debian:12
    steps:
      - name: Install git, so that the checkout is a repository
        run: |
          apt-get update -q
          apt-get install -qy --no-install-recommends ca-certificates git
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - run: tools/test
      - run: tools/release
      - run: tools/checks/archive dist
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: dist
          if-no-files-found: error

  windows:
    runs-on: windows-2022
    steps:
      - uses: actions/checkout@v4
      - run: npm ci --no-audit --no-fund
        working-directory: tools
      - name: Build the archive
        shell: cmd
        run: |
          for /f "usebackq delims=" %%i in (`vswhere -latest -property installationPath`) do call "%%i\VC\Auxiliary\Build\vcvars64.bat"
          set "VCPKG_ROOT=%VCPKG_INSTALLATION_ROOT%"
          python -B tools\packaging\release.py
      - run: python tools/checks/archive dist
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: dist
          if-no-files-found: error
