#!/usr/bin/env bash
# Installs the last commit in both ways that users do, and runs the suite with each binary from an empty folder.
# Arguments go to `cargo install`: --debug is much quicker. Set CARGO_TARGET_DIR to reuse built dependencies.
set -euo pipefail

repository=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$scratch/target}"

git clone --quiet "$repository" "$scratch/clone"
cargo install --quiet --locked --git "file://$scratch/clone" --root "$scratch/from-git" "$@"

cargo package --quiet --locked --no-verify --manifest-path "$scratch/clone/Cargo.toml" --target-dir "$scratch/packed"
mkdir "$scratch/package"
tar xzf "$scratch"/packed/package/awconform-*.crate -C "$scratch/package" --strip-components 1
cargo install --quiet --locked --path "$scratch/package" --root "$scratch/from-package" "$@"

# Neither binary may lean on the files that it was built from.
rm -rf "$scratch/clone" "$scratch/package"
for way in from-git from-package; do
  test "$(ls "$scratch/$way/bin")" = awconform
  mkdir "$scratch/$way/empty"
  (cd "$scratch/$way/empty" && ../bin/awconform run --require server-core --report json=../report.json)
  test -z "$(ls -A "$scratch/$way/empty")"
  grep -m 1 '"digest"' "$scratch/$way/report.json" >"$scratch/$way/digest"
done
cmp "$scratch/from-git/digest" "$scratch/from-package/digest"
echo "Both installs run the same suite."
