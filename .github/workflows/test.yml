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
      - run: tools/checks/emulated dist
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: dist
          if-no-files-found: error

  windows:
    needs: linux
    runs-on: windows-2022
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
      - name: Try the Windows archive on Windows
        run: |
          sed -i '/\.zip$/!d' archives/SHA256SUMS
          python tools/checks/archive archives
