version: "2"
linters:
  enable: [depguard, exhaustive, forbidigo, gocritic, nilerr, unconvert, unparam, usestdlibvars]
  settings:
    depguard:
      rules:
        small-and-pure:
          files: ["**/engine/**", "**/internal/**", "!**/internal/app/server/**", "!$test"]
          deny:
            - {pkg: k8s.io, desc: too large for the browser}
            - {pkg: math/rand, desc: ties are broken by the Scenario's seed}
            - {pkg: os, desc: the engine takes text and gives text}
            - {pkg: net, desc: nothing leaves the tab}
            - {pkg: syscall/js, desc: only wasm/ talks to JavaScript}
        cluster-knows-no-controller:
          files: ["**/internal/sim/cluster/**", "**/internal/analysis/result/**", "!$test"]
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/sim/control, desc: it tells them of changes through its topics}
            - {pkg: github.com/kubewhen/kubewhen/internal/sim, desc: sim builds on it}
        controllers-stand-alone:
          files: ["**/internal/sim/control/**", "!$test"]
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/sim/control/, desc: a controller hears of another only through the cluster}
            - {pkg: github.com/kubewhen/kubewhen/internal/analysis/result, desc: that is for finished runs}
        readers-take-the-result:
          files:
            - "**/internal/present/answer/**"
            - "**/internal/analysis/goal/**"
            - "**/internal/present/view/**"
            - "**/internal/analysis/whatif/**"
            - "**/internal/analysis/review/**"
            - "**/internal/app/lesson/**"
            - "**/internal/app/session/**"
            - "!$test"
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/sim/cluster, desc: read the result}
            - {pkg: github.com/kubewhen/kubewhen/internal/sim/control, desc: read the result}
        drawing-simulates-nothing:
          files: ["**/internal/present/answer/**", "**/internal/analysis/goal/**", "**/internal/present/view/**", "!$test"]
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
        path: (^|/)(cmd|tests|tools|wasm|internal/app/server)/|_test\.go$
formatters:
  enable: [gofmt]
