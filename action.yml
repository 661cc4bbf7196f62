name: kubewhen review
description: Simulates failures, drains and upgrades, and reports what a change makes worse.
branding: {icon: clock, color: blue}

inputs:
  paths:
    description: The files and folders to review, one on each line.
    default: .
  flags:
    description: More flags for kubewhen review, separated by spaces or line breaks.
    default: ""
  fail-on:
    description: Fail if a new or worse finding has at least this severity (high, medium or low). If it is empty, findings never fail the step.
    default: high
  base:
    description: The commit to compare with. In a pull request, the default is its base.
    default: ""
  baseline:
    description: A file from kubewhen review --json to compare with, instead of a commit.
    default: ""

outputs:
  markdown:
    description: The path of the review as Markdown.
    value: ${{ steps.review.outputs.markdown }}
  sarif:
    description: The path of the review as SARIF.
    value: ${{ steps.review.outputs.sarif }}

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version: "1.26"
        cache: false
    - name: Build kubewhen
      shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/kubewhen-bin/" ./cmd/kubewhen
    - name: Review
      id: review
      shell: bash
      run: PATH="$RUNNER_TEMP/kubewhen-bin:$PATH" bash "$GITHUB_ACTION_PATH/tools/action.sh"
      env:
        REVIEW_PATHS: ${{ inputs.paths }}
        REVIEW_FLAGS: ${{ inputs.flags }}
        REVIEW_FAIL_ON: ${{ inputs.fail-on }}
        REVIEW_BASE: ${{ inputs.base || github.event.pull_request.base.sha }}
        REVIEW_BASELINE: ${{ inputs.baseline }}
