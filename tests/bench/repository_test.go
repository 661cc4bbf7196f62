package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A third of the apps have one replica, and the others have replicas that can share a node. Each app therefore has a fix.
const app = `apiVersion: apps/v1
kind: Deployment
metadata: {name: app%[1]d}
spec:
  replicas: %[2]d
  selector: {matchLabels: {app: app%[1]d}}
  template:
    metadata: {labels: {app: app%[1]d}}
    spec: {containers: [{name: app, image: example/app, resources: {requests: {cpu: 50m, memory: 64Mi}}}]}
---
apiVersion: v1
kind: Service
metadata: {name: app%[1]d}
spec: {selector: {app: app%[1]d}, ports: [{port: 80}]}
`

// repositoryOf writes a folder for each app. With Kustomize, each folder is a base of one overlay.
func repositoryOf(b *testing.B, apps int, withKustomize bool) string {
	root, overlay := b.TempDir(), "namespace: shop\nresources:\n"
	write := func(path, text string) {
		require.NoError(b, os.MkdirAll(filepath.Dir(filepath.Join(root, path)), 0o700))
		require.NoError(b, os.WriteFile(filepath.Join(root, path), []byte(text), 0o600))
	}
	for i := range apps {
		write(fmt.Sprintf("app%d/app.yaml", i), fmt.Sprintf(app, i, 1+i%3))
		if withKustomize {
			write(fmt.Sprintf("app%d/kustomization.yaml", i), "resources: [app.yaml]\n")
			overlay += fmt.Sprintf("- app%d\n", i)
		}
	}
	if withKustomize {
		write("kustomization.yaml", overlay)
	}
	return root
}

// BenchmarkRepository runs the CLI on generated repositories.
func BenchmarkRepository(b *testing.B) {
	program := filepath.Join(b.TempDir(), "kubewhen")
	require.NoError(b, exec.CommandContext(b.Context(), "go", "build", "-o", program, "../../cmd/kubewhen").Run())
	for _, apps := range []int{50, 500} {
		for _, form := range []string{"files", "overlay"} {
			root := repositoryOf(b, apps, form == "overlay")
			for _, flag := range []string{"--json", "--diff"} {
				b.Run(strings.Join([]string{fmt.Sprint(apps, " apps"), form, flag}, "/"), func(b *testing.B) {
					for b.Loop() {
						printed, err := exec.CommandContext(b.Context(), program, "review", flag, root).Output()
						require.NoError(b, err)
						require.NotEmpty(b, printed)
					}
				})
			}
		}
	}
}
