name: Test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    # Ubuntu ships its browsers as snaps; `.ci/run` installs Debian's.
    container:
      image: node:20-trixie
      options: --shm-size=1g
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
        # Firefox will not run as root in a home folder that another user owns.
        env: { HOME: /root }
