name: wholoaded
on: pull_request

permissions:
  actions: read # The upload needs it in a private repository.
  contents: read
  security-events: write

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
      - id: wholoaded
        uses: OWNER/wholoaded@REF
        with:
          arguments: diff --base ${{ github.event.pull_request.base.sha }}
      - if: ${{ !cancelled() && steps.wholoaded.outputs.sarif }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ steps.wholoaded.outputs.sarif }}
