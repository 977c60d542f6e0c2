name: wholoaded
description: Fails the job if the application will not load or link in its real runtime.

inputs:
  arguments:
    description: The command and its options. Quotes keep words together; nothing is expanded.
    default: scan
  working-directory:
    description: Where to run it, and so where wholoaded.toml is sought.
    default: .

outputs:
  sarif:
    description: The path of the report for code scanning. Empty if the run ended without one.
    value: ${{ steps.run.outputs.sarif }}

runs:
  using: composite
  steps:
    - name: Install wholoaded
      shell: bash
      env:
        SOURCE: ${{ github.action_path }}
      run: |
        if [ ! -x "$RUNNER_TEMP/wholoaded/bin/wholoaded" ]; then
          python3 -m venv "$RUNNER_TEMP/wholoaded"
          "$RUNNER_TEMP/wholoaded/bin/pip" install --quiet --disable-pip-version-check "$SOURCE"
        fi

    - name: Run wholoaded
      id: run
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        lines=$(xargs printf '%s\n' <<<"$ARGUMENTS")
        words=()
        while IFS= read -r word; do words+=("$word"); done <<<"$lines"
        sarif="$(mktemp -d "$RUNNER_TEMP/wholoaded-XXXXXX")/wholoaded.sarif"
        status=0
        "$RUNNER_TEMP/wholoaded/bin/wholoaded" "${words[0]}" \
          --output github:- --output "markdown:$GITHUB_STEP_SUMMARY" --output "$sarif" \
          "${words[@]:1}" || status=$?
        if [ -f "$sarif" ]; then echo "sarif=$sarif" >>"$GITHUB_OUTPUT"; fi
        exit "$status"
