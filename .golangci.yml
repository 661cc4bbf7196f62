version: "2"
linters:
  enable: [depguard, exhaustive, forbidigo, gocritic, nilerr, unconvert, unparam, usestdlibvars]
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
        cluster-knows-no-controller:
          files: ["**/internal/cluster/**", "**/internal/result/**", "!$test"]
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/control, desc: it tells them of changes through its topics}
            - {pkg: github.com/kubewhen/kubewhen/internal/sim, desc: sim builds on it}
        controllers-stand-alone:
          files: ["**/internal/control/**", "!$test"]
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/control/, desc: a controller hears of another only through the cluster}
            - {pkg: github.com/kubewhen/kubewhen/internal/result, desc: that is for finished runs}
        readers-take-the-result:
          files:
            - "**/internal/answer/**"
            - "**/internal/goal/**"
            - "**/internal/view/**"
            - "**/internal/whatif/**"
            - "**/internal/review/**"
            - "**/internal/lesson/**"
            - "**/internal/session/**"
            - "!$test"
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/cluster, desc: read the result}
            - {pkg: github.com/kubewhen/kubewhen/internal/control, desc: read the result}
        drawing-simulates-nothing:
          files: ["**/internal/answer/**", "**/internal/goal/**", "**/internal/view/**", "!$test"]
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/sim, desc: reruns belong in whatif}
    exhaustive:
      default-signifies-exhaustive: false
      ignore-types: ^(reflect\.Kind|time\.Duration)$|/(tree|manifest|schedule)\.|yaml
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
