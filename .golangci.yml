version: "2"
linters:
  enable: [depguard, forbidigo, gocritic, nilerr, unconvert, unparam, usestdlibvars]
  settings:
    depguard:
      rules:
        small-and-pure:
          files: ["**/engine/**", "**/internal/**", "!**/internal/server/**", "!$test"]
          deny:
            - {pkg: k8s.io, desc: too large for the browser}
            - {pkg: math/rand, desc: ties are broken by the Scenario's seed}
            - {pkg: os, desc: the engine takes text and gives text}
            - {pkg: net, desc: nothing leaves the tab}
            - {pkg: syscall/js, desc: only wasm/ talks to JavaScript}
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.(Now|Since|Until|Sleep|After|Tick|Local|LoadLocation)$
          pkg: ^time$
          msg: the engine has no wall clock, and no zones but its own
  exclusions:
    rules:
      - linters: [forbidigo]
        path: (^|/)(cmd|tests|tools|wasm|internal/server)/|_test\.go$
formatters:
  enable: [gofmt]
