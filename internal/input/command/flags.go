package command

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// number reads an integer flag.
func (a arguments) number(name string, fallback int64) (int64, *Error) {
	value, found := a.get(name)
	if !found {
		return fallback, nil
	}
	number, err := strconv.ParseInt(value.Text, 10, 32)
	if err != nil {
		return 0, errorAt(value, "%s is not a valid %s. Write a whole number.", words.Code(value.Text), words.Code(name))
	}
	return number, nil
}

func (k *Kubectl) readTimeout(a arguments) *Error {
	value, found := a.get("--timeout")
	if !found {
		return nil
	}
	timeout, err := time.ParseDuration(value.Text)
	if err != nil {
		return errorAt(value, "%s is not a valid `--timeout`. Write a duration in seconds, minutes or hours, such as `90s`, `5m` or `24h`.", words.Code(value.Text))
	}
	k.Timeout = max(0, min(timeout, kube.Longest))
	return nil
}

func (k *Kubectl) readScale(a arguments) (err *Error) {
	k.Replicas, err = a.number("--replicas", -1)
	if err != nil || k.Replicas < 0 {
		return errorAt(a.verb, "The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0")
	}
	k.CurrentReplicas, err = a.number("--current-replicas", -1)
	return err
}

func (k *Kubectl) readUndo(a arguments) (err *Error) {
	k.ToRevision, err = a.number("--to-revision", 0)
	return err
}

func (k *Kubectl) readStatus(a arguments) *Error {
	k.NoWait = a.off("-w", "--watch")
	return nil
}

// conditions lists, for each kind, the conditions that the simulated kubectl wait supports.
var conditions = map[string][]string{"Pod": {"ready"}, "Node": {"ready"}, "Deployment": {"available"}, "Job": {"complete", "failed"}}

func (k *Kubectl) readWait(a arguments) *Error {
	const usual, week = 30 * time.Second, 7 * 24 * time.Hour
	switch timeout := a.text("--timeout"); {
	case timeout == "":
		k.Timeout = usual
	case timeout[0] == '-':
		k.Timeout = week
	default:
		k.Timeout = max(k.Timeout, 1) // A timeout of 0 checks the condition once.
	}
	wanted, found := a.get("--for")
	if !found {
		return errorAt(a.verb, "`wait` needs `--for`. Add a flag such as `--for=condition=Ready` or `--for=delete`.")
	}
	k.For = strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(wanted.Text), "condition="), "=true")
	k.IgnoreNotFound = k.For == "delete"
	if k.For != "delete" && slices.ContainsFunc(k.Targets, func(t Target) bool { return !slices.Contains(conditions[t.Kind], k.For) }) {
		return unmodeled(wanted, "This `wait` condition is not modeled, so the next line runs immediately. "+
			"You can wait for `delete`, for `Ready` on a Pod or Node, for `Available` on a Deployment, or for `Complete` or `Failed` on a Job.")
	}
	return nil
}

func (k *Kubectl) readRemoval(a arguments) *Error {
	k.Force, k.IgnoreDaemonSets, k.DisableEviction = a.on("--force"), a.on("--ignore-daemonsets"), a.on("--disable-eviction")
	k.DeleteEmptyDir = a.on("--delete-emptydir-data")
	grace, graceErr := a.number("--grace-period", -1)
	skip, skipErr := a.number("--skip-wait-for-delete-timeout", 0)
	k.Grace, k.SkipWait = max(-1, time.Duration(grace)*time.Second), kube.Seconds(skip)
	if selector, found := a.get("--pod-selector"); found {
		var err error
		k.PodSelector, err = kube.ParseSelector(selector.Text)
		if err != nil {
			return selectorError(selector, err)
		}
	}
	return cmp.Or(graceErr, skipErr)
}

func (k *Kubectl) readDeletion(a arguments) *Error {
	err := k.readRemoval(a)
	switch {
	case err != nil:
		return err
	case a.on("--now") && k.Grace >= 0:
		return errorAt(a.verb, "--now and --grace-period cannot be specified together")
	case k.Force && k.Grace > 0:
		return errorAt(a.verb, "--force and --grace-period greater than 0 cannot be specified together")
	case a.on("--now"), k.Grace == 0 && !k.Force: // kubectl doesn't delete immediately without --force.
		k.Grace = time.Second
	case k.Force:
		k.Grace = 0
	}
	k.NoWait = a.off("--wait")
	switch cascade, _ := a.get("--cascade"); cascade.Text {
	case "", "true", "background":
		k.Cascade = "background"
	case "false", "orphan":
		k.Cascade = "orphan"
		if slices.ContainsFunc(k.Targets, func(t Target) bool { return t.Kind == "Deployment" || t.Kind == "CronJob" }) {
			return unmodeled(cascade, "This command has no effect, because orphaning a Deployment's ReplicaSets or a CronJob's Jobs is not modeled.")
		}
	case "foreground":
		k.Cascade = cascade.Text
	default:
		return errorAt(cascade, `invalid cascade value (%s). Must be "background", "foreground", or "orphan"`, cascade.Text)
	}
	return nil
}
