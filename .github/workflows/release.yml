name: Release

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
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          cargo +stable build --release --locked
      - name: Check the version, and run the suite from an empty folder
        run: |
          cd "$(mktemp -d)"
          test "$("$GITHUB_WORKSPACE/target/release/awconform" --version)" = "awconform ${GITHUB_REF_NAME#v}"
          "$GITHUB_WORKSPACE/target/release/awconform" run
      - name: Pack
        env:
          NAME: awconform-${{ github.ref_name }}-${{ matrix.target }}
        run: |
          mkdir -p "$NAME/completions"
          cp target/release/awconform README.md CHANGELOG.md LICENSE-* "$NAME"
          for shell in bash zsh fish; do
            "$NAME/awconform" completions "$shell" >"$NAME/completions/awconform.$shell"
          done
          tar czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: "*.tar.gz"

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum -- *.tar.gz >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes -- *.tar.gz SHA256SUMS
