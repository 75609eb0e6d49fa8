name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      # So that Windows needs no C runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup target add "$TARGET"
      - run: cargo test --locked
      - run: cargo build --release --locked -p ezoc --target "$TARGET"
      - name: Pack the program with its manual
        run: |
          name="ezoc-$GITHUB_REF_NAME-$TARGET"
          mkdir -p "$name/completions" dist
          program=ezoc
          [ "$RUNNER_OS" != Windows ] || program=ezoc.exe
          cp -r "target/$TARGET/release/$program" README.md LICENSE-* docs "$name"
          "$name/$program" man > "$name/ezoc.1"
          for shell in bash zsh fish powershell; do
            "$name/$program" completions "$shell" > "$name/completions/ezoc.$shell"
          done
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$name.zip" "$name"; else tar czf "dist/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.target }}
          path: dist/*

  site:
    uses: ./.github/workflows/site.yml

  publish:
    needs: [build, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft ezoc-* ezoc.html
        env:
          GH_TOKEN: ${{ github.token }}
