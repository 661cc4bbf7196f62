package load_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// The expected values are the defaults in kubectl's help for each command.
func TestACommandCreatesTheObjectThatKubectlWould(t *testing.T) {
	for command, fields := range map[string]map[string]string{
		`create cronjob a --image=i --schedule="1 * * * *"`:  {"spec.jobTemplate.spec.template.spec.restartPolicy": "OnFailure"},
		"create job a --image=i":                             {"spec.template.spec.restartPolicy": "Never"},
		"run a --image=i":                                    {"spec.restartPolicy": "Always", "metadata.labels.run": "a"},
		"create pdb a --selector=x=y --max-unavailable=25%":  {"spec.maxUnavailable": "25%", "spec.selector.matchExpressions[0].values[0]": "y"},
		"create pdb a --selector=x=y --min-available=2":      {"spec.minAvailable": "2"},
		"create deployment a --image=registry.example/b.c:1": {"spec.replicas": "1", "spec.template.spec.containers[0].name": "b-c"},
	} {
		created := loaded("kubectl " + command).Items[0].Tree()
		for path, want := range fields {
			if assert.NotNil(t, created.Find(path), "%s: %s", command, path) {
				assert.Equal(t, want, created.Find(path).Text, "%s: %s", command, path)
			}
		}
	}
}

func TestAProfileGetsASamplePodOnlyIfNothingElseHasPods(t *testing.T) {
	const profile = "apiVersion: config.openshift.io/v1\nkind: Node\nmetadata: {name: cluster}\nspec: {workerLatencyProfile: Default}\n---\n"
	for rest, added := range map[string]bool{
		"": true,
		"apiVersion: v1\nkind: Node\nmetadata: {name: w}\n":                                                    true,
		"apiVersion: v1\nkind: Node\nmetadata: {name: w, uid: u, creationTimestamp: '2026-01-01T00:00:00Z'}\n": false,
		"sleep 60\nkubectl run late --image=i\n":                                                               false,
	} {
		assert.Equal(t, added, loaded(profile+rest).Find(kube.ID("Pod", "default", "sample")) != nil, rest)
	}
}
