name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux, bundle: Fourfold, program: Fourfold/fourfold }
          - { os: windows-latest, name: windows, bundle: Fourfold, program: Fourfold/fourfold.exe }
          - { os: macos-latest, name: macos, bundle: Fourfold.app, program: Fourfold.app/Contents/MacOS/fourfold }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - name: Install the libraries that the bundle takes along
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libegl1 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0
      - name: Build
        run: uv run --group bundle pyinstaller -y scripts/bundle/fourfold.spec
      - name: Run an evaluation from the bundle
        run: uv run scripts/check_install.py "dist/${{ matrix.program }}"
      - name: Pack
        working-directory: dist
        run: |
          if [ "$RUNNER_OS" = Windows ]; then
            7z a fourfold-windows.zip Fourfold
          else
            tar -czf "fourfold-${{ matrix.name }}.tar.gz" "${{ matrix.bundle }}"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/fourfold-*

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: bundle
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" fourfold-* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
