default:
  image: maven:3-eclipse-temurin-21-noble

package:
  stage: build
  script:
    - mvn --batch-mode package
  artifacts:
    paths: [target/*.war]

wholoaded:
  stage: test
  variables:
    WHOLOADED_GIT_URL: https://HOST/OWNER/wholoaded.git
  before_script:
    - apt-get update -qq && apt-get install -qq git pipx
    - pipx install "git+$WHOLOADED_GIT_URL"
    - export PATH="$HOME/.local/bin:$PATH"
  script:
    - wholoaded scan --output - --output wholoaded.xml --output wholoaded.html
  artifacts:
    when: always
    paths: [wholoaded.html]
    reports:
      junit: wholoaded.xml
