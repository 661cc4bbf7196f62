package command

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/tree"
	"github.com/kubewhen/kubewhen/internal/words"
)

// Kubectl is a kubectl or oc command that changes the cluster.
type Kubectl struct {
	Verb string // taint, label, cordon, uncordon, drain, scale, delete or patch
	Target

	AddTaints, RemoveTaints []kube.Taint // to remove, an empty effect means any
	AddLabels               kube.Labels
	RemoveLabels            []string
	Overwrite               bool
	Replicas                int64
	Patch                   *tree.Node
	PatchWord               Word   // where it was written
	PatchType               string // strategic, merge or json
	IgnoreNotFound          bool
	Removal
}

// Removal has the flags of drain and delete.
type Removal struct {
	Force, IgnoreDaemonSets, DeleteEmptyDir, DisableEviction bool

	Grace             time.Duration // negative: each pod's own
	Timeout, SkipWait time.Duration // 0: none
	PodSelector       *kube.Selector
}

// Verbs are those of kubectl that are modelled.
var Verbs = []string{"taint", "label", "cordon", "uncordon", "drain", "scale", "delete", "patch"}

var (
	readOnly    = strings.Fields("get describe logs top explain version config api-resources cluster-info events wait auth whoami project login diff annotate")
	notModelled = strings.Fields("apply create replace run rollout set edit expose autoscale exec debug cp port-forward")
	valuedFlags = strings.Fields("-n --namespace -l --selector -p --patch --type --replicas --current-replicas --grace-period --timeout --pod-selector " +
		"--skip-wait-for-delete-timeout --context --kubeconfig --cluster --user --as -o --output --chunk-size --request-timeout -v -f --filename " +
		"--field-selector --patch-file --subresource --field-manager")
	switches = strings.Fields("--all -A --all-namespaces --overwrite --force --ignore-daemonsets --delete-emptydir-data --delete-local-data " +
		"--disable-eviction --dry-run --now --wait --ignore-not-found --cascade --record --validate")
)

// ParseKubectl reads a command whose first word is kubectl or oc. One that changes nothing gives nil.
func ParseKubectl(list []Word) (*Kubectl, *Error) {
	a, err := sortArguments(list[1:], valuedFlags)
	if len(a.positional) > 0 && a.positional[0].Text == "adm" {
		a.positional = a.positional[1:]
	}
	if len(a.positional) == 0 {
		return nil, errorAt(list[0], "the command needs one of %s", words.Or(Verbs))
	}
	verb := a.positional[0]
	switch {
	case slices.Contains(readOnly, verb.Text):
		return nil, nil
	case slices.Contains(notModelled, verb.Text):
		return nil, unmodelled(verb, verb.Text+" is not modelled, so this line does nothing. Paste the manifests themselves, or use "+words.Or(Verbs)+".")
	case !slices.Contains(Verbs, verb.Text):
		return nil, errorAt(verb, "unknown command %q.%s The modelled ones are %s.", verb.Text, words.DidYouMean(verb.Text, Verbs), words.And(Verbs))
	case err != nil:
		return nil, err
	}
	if err := checkFlags(a); err != nil {
		return nil, err
	}
	if dryRun := a.text("--dry-run"); dryRun != "" && dryRun != "none" && dryRun != "false" {
		return nil, unmodelled(verb, "this is a dry run, so it changes nothing.")
	}
	k := &Kubectl{Verb: verb.Text, Overwrite: a.on("--overwrite"), IgnoreNotFound: a.on("--ignore-not-found")}
	if err := k.read(verb, a); err != nil {
		return nil, err
	}
	return k, nil
}

func checkFlags(a arguments) *Error {
	for _, f := range a.flags {
		if slices.Contains([]string{"-f", "--filename", "--field-selector", "--patch-file", "--subresource"}, f.name) ||
			f.name == "--cascade" && (f.value.Text == "orphan" || f.value.Text == "false") {
			return unmodelled(f.word, f.word.Text+" is not modelled, so this line does nothing. Name the objects, or use -l.")
		}
	}
	return a.only(slices.Concat(valuedFlags, switches))
}

func (k *Kubectl) read(verb Word, a arguments) *Error {
	objects, changes := a.positional[1:], []Word(nil)
	if k.Verb == "taint" || k.Verb == "label" {
		first := slices.IndexFunc(objects, func(w Word) bool { return strings.ContainsAny(w.Text, "=:") || strings.HasSuffix(w.Text, "-") })
		if first < 0 {
			return errorAt(verb, "at least one %s update is required: key=value for a label, key=value:Effect for a taint", k.Verb)
		}
		objects, changes = objects[:first], objects[first:]
	}
	if err := k.readTarget(verb, objects, a); err != nil {
		return err
	}
	for _, change := range changes {
		read := k.readLabel
		if k.Verb == "taint" {
			read = k.readTaint
		}
		if fault := read(change.Text); fault != "" {
			return errorAt(change, "invalid %s spec: %s: %s", k.Verb, change.Text, fault)
		}
	}
	switch k.Verb {
	case "scale":
		replicas, err := strconv.ParseInt(a.text("--replicas"), 10, 32)
		if k.Replicas = replicas; err != nil || replicas < 0 {
			return errorAt(verb, "The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0")
		}
	case "patch":
		return k.readPatch(verb, a)
	case "drain", "delete":
		return k.readRemoval(a)
	}
	return nil
}

func (k *Kubectl) readTaint(spec string) (fault string) {
	spec, remove := strings.CutSuffix(spec, "-")
	key, effect, hasEffect := strings.Cut(spec, ":")
	var value string
	if hasEffect {
		key, value, _ = strings.Cut(key, "=")
	}
	if effects := []string{kube.NoSchedule, kube.PreferNoSchedule, kube.NoExecute}; !slices.Contains(effects, effect) && (!remove || hasEffect) {
		return "the effect must be " + words.Or(effects)
	}
	if taint := (kube.Taint{Key: key, Value: value, Effect: effect}); remove {
		k.RemoveTaints = append(k.RemoveTaints, taint)
	} else if slices.ContainsFunc(k.AddTaints, func(t kube.Taint) bool { return t.Key == key && t.Effect == effect }) {
		return "duplicated taints with the same key and effect"
	} else {
		k.AddTaints = append(k.AddTaints, taint)
	}
	return kube.QualifiedNameFault(key) + kube.LabelValueFault(value)
}

func (k *Kubectl) readLabel(spec string) (fault string) {
	key, value, add := strings.Cut(spec, "=")
	if add {
		if k.AddLabels == nil {
			k.AddLabels = kube.Labels{}
		}
		k.AddLabels[key] = value
	} else if key, add = strings.CutSuffix(spec, "-"); add {
		k.RemoveLabels = append(k.RemoveLabels, key)
	} else {
		return "write key=value to set a label, or key- to remove it"
	}
	return kube.QualifiedNameFault(key) + kube.LabelValueFault(value)
}

func (k *Kubectl) readPatch(verb Word, a arguments) *Error {
	text, found := a.get("-p", "--patch")
	if !found {
		return errorAt(verb, "must specify --patch or -p containing the contents of the patch")
	}
	patch, err := tree.ParseYAML(text.Text)
	if err != nil || patch == nil {
		return errorAt(text, `the patch is not JSON or YAML. Write it in single quotes, such as '{"spec":{"suspend":true}}'`)
	}
	k.Patch, k.PatchWord, k.PatchType = patch, text, "strategic"
	if patchType, found := a.get("--type"); found {
		if k.PatchType = patchType.Text; !slices.Contains([]string{"json", "merge", "strategic"}, k.PatchType) {
			return errorAt(patchType, "--type must be one of [json merge strategic], not %q", k.PatchType)
		}
	}
	if patch.Is(tree.List) != (k.PatchType == "json") || patch.Kind < tree.Map {
		return errorAt(text, "a patch is an object, or with --type=json a list of operations")
	}
	return nil
}

func (k *Kubectl) readRemoval(a arguments) *Error {
	k.Removal = Removal{
		Force: a.on("--force"), IgnoreDaemonSets: a.on("--ignore-daemonsets"), DisableEviction: a.on("--disable-eviction"),
		DeleteEmptyDir: a.on("--delete-emptydir-data", "--delete-local-data"), Grace: -1,
	}
	for _, f := range a.flags {
		seconds, notNumber := strconv.ParseInt(f.value.Text, 10, 64)
		var err error
		switch f.name {
		case "--now":
			k.Grace = time.Second
		case "--grace-period":
			if err = notNumber; seconds >= 0 {
				k.Grace = kube.Seconds(seconds)
			}
		case "--skip-wait-for-delete-timeout":
			k.SkipWait, err = kube.Seconds(seconds), notNumber
		case "--timeout":
			k.Timeout, err = kube.ParseDuration(f.value.Text)
		case "--pod-selector":
			k.PodSelector, err = kube.ParseSelector(f.value.Text)
		}
		if err != nil {
			return errorAt(f.value, "invalid argument %q for %s: %v", f.value.Text, f.name, err)
		}
	}
	if k.Verb == "delete" && k.Force && k.Grace < 0 {
		k.Grace = 0
	} else if k.Verb == "delete" && !k.Force && k.Grace == 0 {
		k.Grace = time.Second // kubectl does not delete at once without --force
	}
	return nil
}
