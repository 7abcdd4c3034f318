version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, misspell, nilerr, revive, unconvert, unparam, copyloopvar, nolintlint]
  settings:
    errcheck:
      # A failed write to a console has nowhere to be reported.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        model:
          list-mode: strict
          files: ["**/charts/*.go", "!$test"]
          allow: [$gostd]
        api:
          list-mode: strict
          files: ["**/plugins/api/*.go", "!$test"]
          allow: [$gostd]
        charts:
          files: ["${base-path}/charts/**"]
          deny:
            - {pkg: woodshed/editor, desc: charts sees no other part}
            - {pkg: woodshed/engine, desc: charts sees no other part}
            - {pkg: woodshed/plugins, desc: charts sees no other part}
            - {pkg: woodshed/app, desc: charts sees no other part}
        editor:
          files: ["${base-path}/editor/**"]
          deny:
            - {pkg: woodshed/engine, desc: editor sees only charts}
            - {pkg: woodshed/plugins, desc: editor sees only charts}
            - {pkg: woodshed/app, desc: editor sees only charts}
        engine:
          files: ["${base-path}/engine/**"]
          deny:
            - {pkg: woodshed/editor, desc: engine sees only charts}
            - {pkg: woodshed/plugins, desc: engine sees only charts}
            - {pkg: woodshed/app, desc: engine sees only charts}
        plugins:
          list-mode: lax
          files: ["${base-path}/plugins/**"]
          allow: [woodshed/engine/judge]
          deny:
            - {pkg: woodshed/editor, desc: plugins sees charts and engine/judge}
            - {pkg: woodshed/engine, desc: plugins sees charts and engine/judge}
            - {pkg: woodshed/app, desc: plugins sees charts and engine/judge}
        toolkit:
          files: ["$all", "!**/app/internal/ui/**"]
          deny:
            - {pkg: fyne.io, desc: only app/internal/ui imports the toolkit}
        device:
          files: ["$all", "!**/engine/audio/device/**"]
          deny:
            - {pkg: github.com/gen2brain/malgo, desc: only engine/audio/device needs cgo}
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
