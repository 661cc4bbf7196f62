#!/usr/bin/env bash
# Runs the review for the GitHub Action. The inputs arrive as variables, so the shell never interprets them.
set -euo pipefail

out=$(mktemp -d "$RUNNER_TEMP/kubewhen-XXXXXX")
# Every review starts at the same time, so that only the manifests differ between them.
flags=(--now "$(date -u +%Y-%m-%dT%H:%M:%SZ)")
while read -ra words; do
  flags+=(${words[@]+"${words[@]}"})
done <<<"$REVIEW_FLAGS"
paths=()
while read -r path; do
  if [ -n "$path" ]; then paths+=("$path"); fi
done <<<"${REVIEW_PATHS:-.}"

# Saves the review of the base commit as a baseline. A path that the base doesn't have is left out, so its findings count as new.
review_base() {
  local commit existing=()
  if ! commit=$(git rev-parse --quiet --verify --end-of-options "$REVIEW_BASE^{commit}"); then
    git fetch --quiet --depth=1 --end-of-options origin "$REVIEW_BASE"
    commit=FETCH_HEAD
  fi
  git worktree add --quiet --detach "$out/base" "$commit"
  for path in "${paths[@]}"; do
    if (cd "$out/base" && [ -e "$path" ]); then existing+=("$path"); fi
  done
  if [ ${#existing[@]} -gt 0 ] && ! (cd "$out/base" && kubewhen review --json "${flags[@]}" -- "${existing[@]}") >"$out/baseline.json"; then
    echo "::warning::The base commit could not be reviewed in full, so some of its findings may be reported as new."
  fi
  git worktree remove --force "$out/base"
}

if [ -n "$REVIEW_BASELINE" ]; then
  flags+=(--baseline "$REVIEW_BASELINE")
elif [ -n "$REVIEW_BASE" ]; then
  review_base
  if [ -s "$out/baseline.json" ]; then flags+=(--baseline "$out/baseline.json"); fi
fi

status=0
kubewhen review --markdown --fail-on "$REVIEW_FAIL_ON" "${flags[@]}" -- "${paths[@]}" >"$out/review.md" || status=$?
if [ "$status" -gt 1 ]; then exit "$status"; fi
tee -a "$GITHUB_STEP_SUMMARY" <"$out/review.md"
# The first review has already printed any notes and errors.
kubewhen review --sarif "${flags[@]}" -- "${paths[@]}" >"$out/review.sarif" 2>/dev/null || [ $? -eq 1 ]
printf 'markdown=%s\nsarif=%s\n' "$out/review.md" "$out/review.sarif" >>"$GITHUB_OUTPUT"
exit "$status"
