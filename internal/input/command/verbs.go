package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// verb describes how to parse one kubectl subcommand.
type verb struct {
	name  Verb
	flags string   // the flags that it accepts besides the global ones
	kinds []string // the kinds that it accepts, or nil for any kind
	// change reads each argument that follows the objects, such as key=value. It returns "" if the argument is valid.
	// Otherwise it returns a sentence of our own that ends in a period, or Kubernetes' message, which has none.
	change func(*Kubectl, Word) string
	noun   string // what such an argument sets
	syntax string // how such an argument is written
	read   func(*Kubectl, arguments) *Error
}

const (
	globalFlags     = "-n --namespace " + connectionFlags
	connectionFlags = "--context --cluster --user --username --password --token -s --server --kubeconfig --kuberc --as --as-group --as-uid " +
		"--cache-dir --certificate-authority --client-certificate --client-key --tls-server-name --request-timeout --log-flush-frequency " +
		"--profile --profile-output -v --v --vmodule --loglevel"
	globalSwitches = " --insecure-skip-tls-verify --match-server-version --disable-compression --warnings-as-errors"
	fileFlags      = " -f --filename -k --kustomize -R --recursive"
	printFlags     = " -o --output --template --allow-missing-template-keys --show-managed-fields"
	selectFlags    = " -l --selector"
	manyFlags      = selectFlags + " --all -A --all-namespaces --field-selector"
	metaFlags      = fileFlags + printFlags + manyFlags + " --dry-run --field-manager --overwrite --resource-version --record --list --local"
	rolloutFlags   = fileFlags + printFlags + selectFlags + " --field-manager"
)

var (
	nodes   = []string{"Node"}
	rolling = []string{"Deployment", "StatefulSet", "DaemonSet"}
	verbs   = []verb{
		{name: Drain, kinds: nodes, read: (*Kubectl).readRemoval, flags: selectFlags + " --dry-run --chunk-size --delete-emptydir-data --disable-eviction " +
			"--force --grace-period --ignore-daemonsets --pod-selector --skip-wait-for-delete-timeout --timeout"},
		{name: Cordon, kinds: nodes, flags: selectFlags + " --dry-run"},
		{name: Uncordon, kinds: nodes, flags: selectFlags + " --dry-run"},
		{name: Taint, kinds: nodes, change: (*Kubectl).readTaint, noun: "taint", syntax: "key=value:Effect",
			flags: printFlags + selectFlags + " --all --dry-run --field-manager --overwrite --validate"},
		{name: Label, change: (*Kubectl).readLabel, noun: "label", syntax: "key=value", flags: metaFlags},
		{name: Annotate, change: (*Kubectl).readAnnotation, noun: "annotation", syntax: "key=value", flags: metaFlags},
		{name: Scale, kinds: append([]string{"ReplicaSet", "StatefulSet", "ReplicationController"}, kube.Deployers...), read: (*Kubectl).readScale,
			flags: fileFlags + printFlags + selectFlags + " --all --dry-run --replicas --current-replicas --resource-version --timeout --record"},
		{name: Delete, read: (*Kubectl).readDeletion,
			flags: fileFlags + manyFlags + " -o --output --cascade --dry-run --force --grace-period --ignore-not-found --now --timeout --wait -i --interactive"},
		{name: Patch, read: (*Kubectl).readPatch,
			flags: fileFlags + printFlags + " -p --patch --patch-file --type --subresource --dry-run --field-manager --local --record"},
		{name: SetImage, kinds: append([]string{"Pod", "ReplicaSet", "Job", "CronJob"}, rolling...), change: (*Kubectl).readImage, noun: "image", syntax: "container=image",
			flags: rolloutFlags + " --all --dry-run --local --record"},
		{name: Restart, kinds: rolling, flags: rolloutFlags},
		{name: Undo, kinds: rolling, read: (*Kubectl).readUndo, flags: fileFlags + printFlags + selectFlags + " --dry-run --to-revision"},
		{name: Pause, kinds: rolling[:1], flags: rolloutFlags},
		{name: Resume, kinds: rolling[:1], flags: rolloutFlags},
		{name: Status, kinds: rolling, read: (*Kubectl).readStatus, flags: fileFlags + selectFlags + " --revision --timeout -w --watch"},
		{name: Wait, read: (*Kubectl).readWait, flags: fileFlags + printFlags + manyFlags + " --for --timeout --local"},
	}

	readOnly = append(strings.Fields("get describe logs top explain version config api-resources api-versions cluster-info events auth whoami project login diff"),
		"rollout history")
	notModeled = append(strings.Fields("apply replace edit expose autoscale exec debug cp port-forward"),
		"set env", "set resources", "set selector", "set serviceaccount", "set subject")
	valuedFlags = strings.Fields(globalFlags + selectFlags + " -p --patch --type --replicas --current-replicas --grace-period --timeout --pod-selector " +
		"--skip-wait-for-delete-timeout -o --output --template --chunk-size -f --filename -k --kustomize --field-selector --patch-file --subresource " +
		"--field-manager --resource-version --to-revision --revision --for")
)

// DryRunNote explains why a command with --dry-run has no effect.
const DryRunNote = "This command is a dry run, so it changes nothing. Remove `--dry-run` to simulate it."

func (v *verb) checkFlags(a arguments) *Error {
	if err := a.only(strings.Fields(globalFlags + globalSwitches + v.flags)); err != nil {
		if err.Word.Text == "--delete-local-data" {
			err.Message = "unknown flag: --delete-local-data. Use `--delete-emptydir-data` instead."
		}
		return err
	}
	for _, f := range a.flags {
		if slices.Contains(strings.Fields("-f --filename -k --kustomize --patch-file --subresource --resource-version --revision"), f.name) {
			return unmodeled(f.word, fmt.Sprintf("This command has no effect, because %s is not modeled. Remove the flag, and name the objects or select them with `-l`.",
				words.Code(f.word.Text)))
		}
	}
	if a.isDryRun() {
		return unmodeled(a.verb, DryRunNote)
	}
	return nil
}
