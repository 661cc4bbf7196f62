package command

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Verb is what a command does.
type Verb string

// These are the kubectl verbs that are modeled.
const (
	Taint    Verb = "taint"
	Label    Verb = "label"
	Annotate Verb = "annotate"
	Cordon   Verb = "cordon"
	Uncordon Verb = "uncordon"
	Drain    Verb = "drain"
	Scale    Verb = "scale"
	Delete   Verb = "delete"
	Patch    Verb = "patch"
	SetImage Verb = "set image"
	Restart  Verb = "rollout restart"
	Undo     Verb = "rollout undo"
	Pause    Verb = "rollout pause"
	Resume   Verb = "rollout resume"
	Status   Verb = "rollout status"
	Wait     Verb = "wait"
	Create   Verb = "create" // This is also kubectl run, which creates a Pod.
)

// Kubectl is a kubectl or oc command that changes the cluster, or waits for it.
type Kubectl struct {
	Verb    Verb
	Targets []Target // one for each kind

	AddTaints, RemoveTaints []kube.Taint // In RemoveTaints, an empty effect matches any effect.
	Add                     kube.Labels  // labels, annotations, or images by container
	Remove                  []string
	Overwrite               bool
	Replicas                int64
	CurrentReplicas         int64 // A negative value matches any count.
	Patch                   *tree.Node
	PatchType               string // strategic, merge or json
	ToRevision              int64
	For                     string // delete, or a condition in lower case
	IgnoreNotFound, NoWait  bool
	Cascade                 string // background, foreground or orphan
	Removal

	Manifest    *tree.Node // This is the object that create or run makes.
	FromCronJob string     // The Job takes its spec from this CronJob.
	DryRun      bool       // The command only prints the object.
}

// Removal has the flags of drain and delete.
type Removal struct {
	Force, IgnoreDaemonSets, DeleteEmptyDir, DisableEviction bool

	Grace             time.Duration // If this is negative, each pod uses its own grace period.
	Timeout, SkipWait time.Duration // Zero means no timeout.
	PodSelector       *kube.Selector
}

// Thorough has the flags that let a drain evict every pod that the PDBs allow it to.
var Thorough = Removal{Force: true, IgnoreDaemonSets: true, DeleteEmptyDir: true, Grace: -1}

// Verbs lists the verbs that are modeled.
func Verbs() []string {
	names := make([]string, len(verbs))
	for i, v := range verbs {
		names[i] = string(v.name)
	}
	return names
}

// ParseKubectl reads a command whose first word is kubectl or oc. It returns nil for a command that changes nothing.
func ParseKubectl(list []Word) (*Kubectl, *Error) {
	if generator, length := creatorOf(list); generator != nil {
		return generator.parse(list, length)
	}
	a, err := sortArguments(list[1:], valuedFlags)
	if len(a.positional) > 0 && a.positional[0].Text == "adm" {
		a.positional = a.positional[1:]
	}
	if len(a.positional) == 0 {
		return nil, errorAt(list[0], "The subcommand is missing. Add one of %s.", words.Or(words.Codes(Verbs())))
	}
	a.verb, a.positional = a.positional[0], a.positional[1:]
	if first := a.verb.Text; (first == "rollout" || first == "set") && len(a.positional) > 0 {
		a.verb, a.positional = Word{first + " " + a.positional[0].Text, a.verb.From, a.positional[0].To}, a.positional[1:]
	}
	name := a.verb.Text
	at := slices.Index(Verbs(), name)
	switch {
	case slices.Contains(readOnly, name):
		return nil, nil
	case name == string(Create):
		return nil, unmodeled(a.verb, "This command has no effect, because `create` is modeled only for `deployment`, `cronjob`, `job` and `pdb`. Paste the manifests themselves.")
	case slices.Contains(notModeled, name):
		return nil, unmodeled(a.verb,
			fmt.Sprintf("This command has no effect, because %s is not modeled. Paste the manifests themselves, or use `patch`.", words.Code(name)))
	case at < 0:
		return nil, errorAt(a.verb, "unknown command %q.%s kubewhen models %s.", name, words.DidYouMean(name, Verbs()), words.And(words.Codes(Verbs())))
	case err != nil:
		return nil, err
	case a.on("-h", "--help", "--list", "--local"):
		return nil, nil
	}
	return verbs[at].parse(a)
}

func (v *verb) parse(a arguments) (*Kubectl, *Error) {
	if err := v.checkFlags(a); err != nil {
		return nil, err
	}
	k := &Kubectl{Verb: v.name, Overwrite: a.on("--overwrite"), IgnoreNotFound: a.on("--ignore-not-found")}
	objects := a.positional
	if v.change != nil {
		first := slices.IndexFunc(objects, func(w Word) bool { return strings.ContainsAny(w.Text, "=:") || strings.HasSuffix(w.Text, "-") })
		if first < 0 {
			return nil, errorAt(a.verb, "at least one %s update is required. Write it as %s.", v.noun, words.Code(v.syntax))
		}
		for _, change := range objects[first:] {
			if fault := v.change(k, change); fault != "" {
				quoted := change.Text
				if v.name == Annotate { // Its value may be a secret.
					quoted, _, _ = strings.Cut(quoted, "=")
				}
				if strings.HasSuffix(fault, ".") {
					return nil, errorAt(change, "%s is not a valid %s. %s", words.Code(quoted), v.noun, fault)
				}
				return nil, errorAt(change, "invalid %s spec: %s: %s", v.noun, quoted, fault)
			}
		}
		objects = objects[:first]
	}
	err := k.readTargets(v, objects, a)
	if err == nil {
		err = k.readTimeout(a)
	}
	if err == nil && v.read != nil {
		err = v.read(k, a)
	}
	if err != nil {
		return nil, err
	}
	return k, nil
}
