wholoaded:
  image: maven:3-eclipse-temurin-21-noble
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0
    WHOLOADED_GIT_URL: https://HOST/OWNER/wholoaded.git
  before_script:
    - apt-get update -qq && apt-get install -qq git pipx
    - pipx install "git+$WHOLOADED_GIT_URL"
    - export PATH="$HOME/.local/bin:$PATH"
  script:
    - wholoaded diff --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
      --output - --output wholoaded.xml --output wholoaded.html
  artifacts:
    when: always
    paths: [wholoaded.html]
    reports:
      junit: wholoaded.xml
