version: "2"
linters:
  enable: [depguard, exhaustive, forbidigo, gochecksumtype, gocritic, misspell, nilerr, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      locale: US
      ignore-rules: [cancelling, colour, modelled] # These are in a message from Kubernetes and in two diagnostic codes.
    depguard:
      rules:
        small-and-pure:
          files: ["**/engine/**", "**/internal/**", "!**/internal/app/server/**", "!**/cmd/**", "!$test"]
          deny:
            - {pkg: k8s.io, desc: too large for the browser}
            - {pkg: math/rand, desc: ties are broken by the Scenario's seed}
            - {pkg: os, desc: the engine takes text and gives text}
            - {pkg: net, desc: nothing leaves the tab}
            - {pkg: syscall/js, desc: only wasm/ talks to JavaScript}
        text:
          list-mode: lax
          files: ["**/internal/text/**", "!$test"]
          allow:
            - github.com/kubewhen/kubewhen/internal/text/
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/, desc: imports go one way}
        kube:
          list-mode: lax
          files: ["**/internal/kube/**", "!$test"]
          allow:
            - github.com/kubewhen/kubewhen/internal/text/
            - github.com/kubewhen/kubewhen/internal/kube
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/, desc: imports go one way}
        schedule:
          list-mode: lax
          files: ["**/internal/schedule/**", "!$test"]
          allow:
            - github.com/kubewhen/kubewhen/internal/text/
            - github.com/kubewhen/kubewhen/internal/kube
            - github.com/kubewhen/kubewhen/internal/schedule
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/, desc: imports go one way}
        input:
          list-mode: lax
          files: ["**/internal/input/**", "!$test"]
          allow:
            - github.com/kubewhen/kubewhen/internal/text/
            - github.com/kubewhen/kubewhen/internal/kube
            - github.com/kubewhen/kubewhen/internal/schedule
            - github.com/kubewhen/kubewhen/internal/input/
            - github.com/kubewhen/kubewhen/internal/sim/placement
            - github.com/kubewhen/kubewhen/internal/sim/platform
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/, desc: imports go one way}
        platform:
          list-mode: lax
          files: ["**/internal/sim/platform/**", "!$test"]
          allow:
            - github.com/kubewhen/kubewhen/internal/text/
            - github.com/kubewhen/kubewhen/internal/kube
            - github.com/kubewhen/kubewhen/internal/schedule
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/, desc: the input package uses it too}
        placement:
          list-mode: lax
          files: ["**/internal/sim/placement/**", "!$test"]
          allow:
            - github.com/kubewhen/kubewhen/internal/text/
            - github.com/kubewhen/kubewhen/internal/kube
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/, desc: the input package uses it too}
        sim:
          list-mode: lax
          files: ["**/internal/sim/**", "!$test"]
          allow:
            - github.com/kubewhen/kubewhen/internal/text/
            - github.com/kubewhen/kubewhen/internal/kube
            - github.com/kubewhen/kubewhen/internal/schedule
            - github.com/kubewhen/kubewhen/internal/sim
            - github.com/kubewhen/kubewhen/internal/input/manifest
            - github.com/kubewhen/kubewhen/internal/input/scenario
            - github.com/kubewhen/kubewhen/internal/input/command
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/, desc: imports go one way and sim takes only the input's types}
        analysis:
          files: ["**/internal/analysis/**", "!$test"]
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/present/view, desc: imports go one way}
            - {pkg: github.com/kubewhen/kubewhen/internal/app/, desc: imports go one way}
        typed-analysis:
          files: ["**/internal/analysis/result/**", "**/internal/analysis/fleet/**", "!$test"]
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/present/, desc: the say package words their answers}
        present:
          files: ["**/internal/present/**", "!$test"]
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/app/, desc: imports go one way}
            - {pkg: github.com/kubewhen/kubewhen/internal/sim$, desc: drawing simulates nothing}
        cluster-knows-no-component:
          files: ["**/internal/sim/cluster/**", "**/internal/sim/history/**", "**/internal/sim/reason/**", "!$test"]
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/sim/control, desc: it tells them of changes through its topics}
            - {pkg: github.com/kubewhen/kubewhen/internal/sim/admission, desc: it tells it of changes through its topics}
        controllers-stand-alone:
          files: ["**/internal/sim/control/**", "!$test"]
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/sim/control/, desc: a controller reaches another only through the cluster}
        readers-take-the-result:
          files: ["**/internal/analysis/**", "**/internal/present/**", "**/internal/app/**", "!**/internal/analysis/result/**", "!$test"]
          deny:
            - {pkg: github.com/kubewhen/kubewhen/internal/sim/cluster, desc: read the result}
            - {pkg: github.com/kubewhen/kubewhen/internal/sim/control, desc: read the result}
            - {pkg: github.com/kubewhen/kubewhen/internal/sim/admission, desc: read the result}
    exhaustive:
      default-signifies-exhaustive: false
      ignore-types: ^(reflect\.Kind|time\.Duration)$|/(tree|manifest|schedule)\.|yaml
    gochecksumtype:
      default-signifies-exhaustive: false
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
