// Package kubectl runs scripts of commands and applies objects. It rejects whatever kubectl or the API server would reject.
package kubectl

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Client runs commands against a cluster.
type Client struct {
	cluster *cluster.Cluster
	shell   *Shell
}

// For returns the client for a cluster.
func For(c *cluster.Cluster) Client { return Client{c, cluster.Find[*Shell](c)} }

// errorf creates an error that is shown to the user as is. Unlike a typical Go error, it consists of whole sentences.
func errorf(format string, args ...any) error { return fmt.Errorf(format, args...) }

// refuse reports a command or a change that the cluster rejects. It does nothing if err is nil.
func (k Client) refuse(from cluster.Origin, err error) {
	if err != nil {
		k.cluster.Warn("Scenario", "Refused", err.Error())
		k.cluster.Note(from.Item, problem.Error, problem.Refused, from.Path, "%v", err)
	}
}

// unanswered reports whether the API server is down, and warns about it if so.
func (k Client) unanswered(from cluster.Origin) bool {
	down := k.cluster.Ask.APIDown()
	if down {
		k.cluster.Warn("Scenario", "Refused", "The connection to the server was refused")
		k.cluster.Note(from.Item, problem.Warning, problem.ControlPlaneDown, from.Path,
			"This command has no effect because the control plane is down and `kubectl` can't reach the API server.")
	}
	return down
}

// execute runs one command. It returns what the command then waits for, and whether it has failed so far.
func (k Client) execute(c *command.Kubectl, from cluster.Origin) (awaited []ref, failed bool) {
	if c.Verb == command.Drain && k.cluster.Now > from.Cutoff {
		k.cluster.Warn("Scenario", "DrainSkipped", fmt.Sprintf("Skipped the drain because the cutoff of the %s window has passed.", words.Code(from.Window)))
		k.cluster.Note(from.Item, problem.Warning, problem.DrainAfterCutoff, from.Path,
			"This drain never starts because it comes after the cutoff of the %s window.", words.Code(from.Window))
		return nil, true
	}
	if k.unanswered(from) {
		return nil, true
	}
	if c.Verb == command.Create {
		err := k.generate(c, from)
		k.refuse(from, err)
		return nil, err != nil
	}
	subjects, failed := k.find(c, from)
	if c.Verb == command.Drain && subjects != nil {
		nodes := make([]int, len(subjects))
		for i, s := range subjects {
			nodes[i] = s.node.ID
		}
		awaited = []ref{{aDrain, len(k.cluster.Drains)}}
		k.cluster.StartDrain(nodes, c.Removal, from)
		return awaited, failed
	}
	for _, s := range subjects {
		awaited = append(awaited, k.awaits(c, s)...)
		err := k.actOn(s, c, from)
		k.refuse(from, err)
		failed = failed || err != nil
	}
	return awaited, failed
}

func (k Client) find(c *command.Kubectl, from cluster.Origin) (subjects []subject, failed bool) {
	var kinds []string
	for _, target := range c.Targets {
		found, err := k.subjects(target)
		subjects, kinds = append(subjects, found...), append(kinds, target.Kind)
		if !c.IgnoreNotFound {
			k.refuse(from, err)
			failed = failed || err != nil
		}
	}
	if subjects == nil && !failed && !c.IgnoreNotFound {
		k.cluster.Note(from.Item, problem.Warning, problem.NotFound, from.Path,
			"No resources found. This command does nothing because its selector matches no %s.", words.Or(kinds))
		failed = c.Verb == command.Wait || c.Verb == command.Scale
	}
	return subjects, failed
}

func (k Client) actOn(s subject, c *command.Kubectl, from cluster.Origin) error {
	switch c.Verb {
	case command.Cordon, command.Uncordon:
		k.cluster.Node(s.node).Cordon(c.Verb == command.Cordon)
	case command.Taint:
		return k.taintNode(s.node, c)
	case command.Scale:
		if c.CurrentReplicas >= 0 && int(c.CurrentReplicas) != s.workload.Replicas {
			return fmt.Errorf("%s is not scaled because it doesn't match `--current-replicas`: Expected replicas to be %d, was %d",
				words.Code(s.name), c.CurrentReplicas, s.workload.Replicas)
		}
		k.cluster.Workload(s.workload).Scale(int(c.Replicas))
	case command.Delete:
		k.delete(s, c)
	case command.Label, command.Annotate, command.Patch, command.SetImage, command.Restart, command.Undo, command.Pause, command.Resume:
		return k.edit(s, c, from)
	case command.Status:
		if s.workload.OnDelete() {
			return errors.New("rollout status is only available for RollingUpdate strategy type")
		}
	case command.Create, command.Drain, command.Wait, command.Sleep, command.WaitJobs, command.Exit, command.ErrExit:
	}
	return nil
}

func (k Client) taintNode(n *cluster.Node, c *command.Kubectl) error {
	taints := slices.Clone(n.Taints)
	for _, t := range c.RemoveTaints {
		before := len(taints)
		taints = slices.DeleteFunc(taints, func(own kube.Taint) bool { return own.Key == t.Key && (t.Effect == "" || own.Effect == t.Effect) })
		if len(taints) == before {
			return errorf("taint %q not found. Check the taints on node %s.", strings.TrimSuffix(t.String(), ":"), words.Code(n.Name))
		}
	}
	for _, t := range c.AddTaints {
		switch i := taint.Index(taints, t.Key, t.Effect); {
		case i < 0:
			taints = append(taints, t)
		case c.Overwrite:
			taints[i] = t
		default:
			return fmt.Errorf("node %s already has %s taint(s) with same effect(s) and --overwrite is false", n.Name, t.Key)
		}
	}
	k.cluster.Node(n).Taint(taints)
	return nil
}

func (k Client) delete(s subject, c *command.Kubectl) {
	switch {
	case s.node != nil:
		k.cluster.Node(s.node).Delete()
	case s.pod != nil:
		k.cluster.Log(s.pod.Key(), "Killing", "Deleted with `kubectl`.")
		k.cluster.Pod(s.pod).Disrupt(c.Grace)
	case s.workload != nil:
		k.cluster.Log(s.workload.Key(), "Deleted", "Deleted with `kubectl`.")
		if root := k.cluster.Workloads[s.workload.Root]; root.Cron != nil && s.workload.Job != nil && s.workload.Job.Finished == cluster.Never {
			k.cluster.Log(root.Key(), "MissingJob", "Active job went missing: "+s.name)
		}
		for _, p := range k.cluster.Workload(s.workload).ActivePods() {
			if c.Cascade == "orphan" {
				k.cluster.Pod(p).Release()
			}
		}
		k.cluster.Workload(s.workload).Delete()
	case s.claim != nil:
		k.cluster.Log(s.claim.Head().ID(), "Deleted", "Deleted with `kubectl`. The PVC is removed once no scheduled pod uses it.")
		k.cluster.Claim(s.claim).Delete()
	case s.volume != nil:
		k.cluster.Volume(s.volume).Delete()
	case s.kind == "Namespace":
		for _, claim := range k.cluster.Claims {
			if claim.Metadata.Namespace == s.name {
				k.cluster.Claim(claim).Delete()
			}
		}
		for _, w := range k.cluster.Roots() {
			if w.Namespace == s.name && w.Deleted == cluster.Never {
				k.cluster.Workload(w).Delete()
			}
		}
	default:
		k.cluster.DeleteObject(s.kind, kube.ID(s.kind, s.namespace, s.name))
	}
}
