name: awconform
description: Judge an implementation of Agent Workplace Chat, and put the result in the job summary
branding:
  icon: check-circle
  color: green

inputs:
  server:
    description: The URL of the server to judge
    default: ""
  args:
    description: More arguments, split as a shell splits words. Nothing in them is expanded
    default: ""
  command:
    description: "`run`, or `merge` with the shards' JSON reports as `args`"
    default: run
  reports:
    description: The folder for report.json, junit.xml, report.html and summary.md
    default: awconform-reports

outputs:
  exit-code:
    description: 0 if it passed, 1 if something is broken, 2 for bad usage, 3 if it could not judge
    value: ${{ steps.judge.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/ci/action.sh" identify
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/awconform
        key: awconform-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/ci/action.sh" install
    # Saved at once: a cache is not saved at the end of a job that fails, and a gate often does.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/awconform
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - id: judge
      shell: bash
      env:
        INPUT_SERVER: ${{ inputs.server }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_REPORTS: ${{ inputs.reports }}
      run: bash "$GITHUB_ACTION_PATH/ci/action.sh" judge
