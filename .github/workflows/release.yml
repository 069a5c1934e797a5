name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  player:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup update stable && rustup default stable
      - run: scripts/web
      - run: cp target/web/index.html "copperfall-$GITHUB_REF_NAME.html"
      - uses: actions/upload-artifact@v7
        with:
          name: kit
          path: web/built/kit.html
          if-no-files-found: error
      - uses: actions/upload-artifact@v7
        with:
          name: release-page
          path: copperfall-*.html
          if-no-files-found: error

  binary:
    needs: player
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs the glibc that built it, and Debian 12's is older than the runner's.
          - { system: linux-x86_64, runner: ubuntu-24.04, container: "rust:bookworm" }
          - { system: linux-arm64, runner: ubuntu-24.04-arm, container: "rust:bookworm" }
          - { system: macos-arm64, runner: macos-15 }
          - { system: macos-x86_64, runner: macos-15-intel }
          # Without the flag, users would need Visual C++'s run-time library.
          - { system: windows-x86_64, runner: windows-2022, flags: -Ctarget-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      NAME: copperfall-${{ github.ref_name }}-${{ matrix.system }}
      RUSTFLAGS: ${{ matrix.flags }}
      # SDL2 asks for CMake 3.0, which CMake 4 refuses.
      CMAKE_POLICY_VERSION_MINIMUM: "3.5"
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          name: kit
          path: web/built
      - run: rustup update stable --no-self-update && rustup default stable
      # SDL2 leaves out each display and sound system whose headers it lacks. Its own package brings them all.
      - if: runner.os == 'Linux'
        run: scripts/need cmake sdl2 xvfb xauth
      - run: cargo build --release --locked --features bundled-sdl
      - run: .github/pack target/release/copperfall "target/dist/$NAME"
      - run: ${{ runner.os == 'Linux' && 'xvfb-run' || '' }} .github/smoke "target/dist/$NAME" "${GITHUB_REF_NAME#v}"
      - if: runner.os != 'Windows'
        run: tar -czf "$NAME.tar.gz" -C target/dist "$NAME"
      - if: runner.os == 'Windows'
        run: cd target/dist && 7z a "../../$NAME.zip" "$NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.system }}
          path: ${{ env.NAME }}.*
          if-no-files-found: error

  publish:
    needs: [check, binary]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
      - run: sha256sum copperfall-* >SHA256SUMS
      - run: >-
          gh release create "$GITHUB_REF_NAME" copperfall-* SHA256SUMS --verify-tag
          --prerelease=${{ contains(github.ref_name, '-') }}
          --notes "[How to install it]($FILES/docs/install.md), and [what has changed]($FILES/CHANGELOG.md)."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          FILES: ${{ github.server_url }}/${{ github.repository }}/blob/${{ github.ref_name }}
