# A gate to copy into .gitlab-ci.yml. Name the repository that you install awconform from, and your server's image.
conformance:
  stage: test
  image: rust:1.95
  services:
    - name: $CI_REGISTRY_IMAGE/server-with-control-api:$CI_COMMIT_SHA
      alias: server
  variables:
    AWCONFORM_GIT: https://git.example.com/OWNER/awconform.git
    AWCONFORM_TAG: v0.1.0
  cache:
    key: awconform-$AWCONFORM_TAG
    paths: [.awconform]
    when: always
  script:
    - test -x .awconform/bin/awconform ||
      cargo install --locked --git "$AWCONFORM_GIT" --tag "$AWCONFORM_TAG" --root .awconform
    - .awconform/bin/awconform run --server http://server:8080 --wait-ready 60s --require server-core
      --report junit=awconform-reports/junit.xml --report html=awconform-reports/report.html
  artifacts:
    when: always
    paths: [awconform-reports]
    reports:
      junit: awconform-reports/junit.xml
