# A gate to copy to .github/workflows/conformance.yml: three shards, then one verdict.
# Put the repository that you install awconform from in place of OWNER/awconform, and start your own server.
name: Conformance

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v4
      - name: Start the server, with its control API
        run: docker compose up --detach
      - uses: OWNER/awconform@v0.1.0
        # The merge decides, and it fails if a shard left no report.
        continue-on-error: true
        with:
          server: http://127.0.0.1:8080
          args: --wait-ready 60s --require server-core --shard ${{ matrix.shard }}/3
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: awconform-reports/report.json

  conformance:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
      - uses: OWNER/awconform@v0.1.0
        with:
          command: merge
          args: shard-1/report.json shard-2/report.json shard-3/report.json
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: conformance-reports
          path: awconform-reports
