#!/usr/bin/env bash
# The steps of action.yml. Its inputs arrive as variables, so that none of them is ever run as code.
set -euo pipefail

root="$RUNNER_TEMP/awconform"

identify() {
  cd "$GITHUB_ACTION_PATH"
  local digest
  digest=$(find Cargo.toml Cargo.lock harness scenarios fixtures snapshots -type f | LC_ALL=C sort |
    git hash-object --stdin-paths | git hash-object --stdin)
  echo "digest=$digest" >>"$GITHUB_OUTPUT"
}

install() {
  local version
  version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$GITHUB_ACTION_PATH/Cargo.toml")
  rustup toolchain install "$version" --profile minimal --no-self-update
  cargo "+$version" install --locked --path "$GITHUB_ACTION_PATH" --root "$root" --target-dir "$root-build"
}

judge() {
  local arguments=() words="$root-words" summary="$INPUT_REPORTS/summary.md" code=0
  # xargs knows quotes and backslashes, and expands nothing.
  if [[ "$INPUT_ARGS" =~ [^[:space:]] ]]; then
    printf '%s' "$INPUT_ARGS" | xargs printf '%s\0' >"$words"
    while IFS= read -r -d '' word; do arguments+=("$word"); done <"$words"
  fi
  if [ -n "$INPUT_SERVER" ]; then arguments+=("--server=$INPUT_SERVER"); fi
  arguments+=("--report=json=$INPUT_REPORTS/report.json" "--report=junit=$INPUT_REPORTS/junit.xml")
  arguments+=("--report=html=$INPUT_REPORTS/report.html" "--report=markdown=$summary")
  rm -f "$summary"
  echo "$root/bin" >>"$GITHUB_PATH"
  CLICOLOR_FORCE=1 "$root/bin/awconform" "$INPUT_COMMAND" "${arguments[@]}" || code=$?
  if [ -f "$summary" ]; then cat "$summary" >>"$GITHUB_STEP_SUMMARY"; fi
  echo "exit-code=$code" >>"$GITHUB_OUTPUT"
  return "$code"
}

case "$1" in
identify) identify ;;
install) install ;;
judge) judge ;;
*) echo "usage: action.sh identify|install|judge" >&2 && exit 2 ;;
esac
