name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tag:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: python3 -B tools/packaging/release.py --check-tag "$GITHUB_REF_NAME"

  test:
    needs: tag
    uses: ./.github/workflows/test.yml

  publish:
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
      - name: Gather both systems' files
        run: |
          cmp linux/CAPABILITIES.md windows/CAPABILITIES.md
          mkdir assets
          cp linux/bsp-to-glb-* windows/bsp-to-glb-* linux/CAPABILITIES.md assets
          LC_ALL=C sort -k 2 linux/SHA256SUMS windows/SHA256SUMS >assets/SHA256SUMS
          cd assets
          sha256sum --check --strict SHA256SUMS
      # This fails if the tag has a release already: consumers pin the digests of its assets.
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" assets/* --verify-tag --generate-notes
