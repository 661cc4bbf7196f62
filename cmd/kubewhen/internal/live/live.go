// Package live takes a dump of a cluster by running the user's own kubectl. It only reads, and it never asks for Secrets.
package live

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"github.com/kubewhen/kubewhen/cmd/kubewhen/internal/repo"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// dumpName stands for the dump wherever a file would be named.
const dumpName = "cluster"

// Cluster says which cluster to read.
type Cluster struct {
	Context, Kubeconfig string
	// Namespace is listed for a kind that the user may not list in all namespaces. If it is "", the context's namespace is.
	Namespace string
	Progress  func(string)

	ownNamespace func() string
}

// listing is the result of asking for one kind.
type listing struct {
	resource  string
	file      manifest.File
	err       error
	isPartial bool // It has only one namespace.
}

// failure is what kubectl printed when it failed.
type failure string

func (f failure) Error() string { return string(f) }

func isForbidden(err error) bool {
	return err != nil && strings.Contains(strings.ToLower(err.Error()), "forbidden")
}

// Dump lists every kind that kubewhen reads and the cluster has. It fails only if the cluster can't be reached, or nothing can be listed.
func (c *Cluster) Dump() (manifest.File, error) {
	c.ownNamespace = sync.OnceValue(func() string {
		if c.Namespace != "" {
			return c.Namespace
		}
		return c.DefaultNamespace()
	})
	c.Progress("Listing nodes")
	standard := kube.StandardResources()
	first := c.list(standard[0]) // This finds out whether the cluster answers, and lets a login plugin ask only once.
	if _, isFromKubectl := errors.AsType[failure](first.err); first.err != nil && !isFromKubectl {
		return manifest.File{}, problem.Sentence("`--cluster` runs `kubectl`, which is not installed or not on your PATH. Install it, or take a dump where you have it:\n\n  " + kube.DumpCommand())
	}
	if first.err != nil && !isForbidden(first.err) {
		return manifest.File{}, unreachable(first.err)
	}
	var discovered bytes.Buffer
	// If one API is broken, kubectl fails but still lists the others.
	discoveryErr := c.run(func(out io.Reader) { _, _ = discovered.ReadFrom(out) }, "api-resources", "--verbs=list", "-o", "name")
	listings := append([]listing{first}, c.listAll(slices.Concat(standard[1:], optionalResources(strings.Fields(discovered.String())), []string{settings}))...)
	if discoveryErr != nil && discovered.Len() == 0 {
		listings = append(listings, listing{resource: "custom resources", err: discoveryErr})
	}
	return c.join(listings)
}

func unreachable(err error) error {
	return problem.Sentence(fmt.Sprintf("The cluster can't be read. `kubectl` says: %s Check that you are logged in, or choose another cluster with `--context`.",
		words.Sentence(err.Error())))
}

func (c *Cluster) listAll(resources []string) []listing {
	const atOnce = 6
	listings, slots, finished := make([]listing, len(resources)), make(chan struct{}, atOnce), make(chan int)
	for i, resource := range resources {
		go func() {
			slots <- struct{}{}
			listings[i] = c.list(resource)
			<-slots
			finished <- i
		}()
	}
	for waiting := slices.Clone(resources); len(waiting) > 0; {
		c.Progress(fmt.Sprintf("Listing %s (%d of %d kinds done)", waiting[0], len(resources)-len(waiting), len(resources)))
		done := resources[<-finished]
		waiting = slices.DeleteFunc(waiting, func(resource string) bool { return resource == done })
	}
	return listings
}

func (c *Cluster) list(resource string) listing {
	if resource == settings {
		return c.get(resource, slices.Concat(settingsNames, []string{"--namespace=kube-system", "--ignore-not-found"})...)
	}
	all := c.get(resource, "-A")
	if !isForbidden(all.err) || c.ownNamespace() == "" {
		return all
	}
	own := c.get(resource, "--namespace="+c.ownNamespace())
	own.isPartial = true
	return own
}

func (c *Cluster) get(resource string, args ...string) listing {
	const room = 1 << 20 // A larger list is pruned, so that all of them together stay within the size limit.
	l := listing{resource: resource}
	var readErr error
	l.err = c.run(func(out io.Reader) { l.file, readErr = repo.Stream(dumpName, out, room) }, slices.Concat([]string{"get", resource}, args, []string{"-o", "json"})...)
	l.err = cmp.Or(l.err, readErr)
	return l
}

// run runs kubectl, and lets the function read its output.
func (c *Cluster) run(read func(io.Reader), args ...string) error {
	if c.Context != "" {
		args = append(args, "--context", c.Context)
	}
	if c.Kubeconfig != "" {
		args = append(args, "--kubeconfig", c.Kubeconfig)
	}
	command := exec.Command("kubectl", args...)
	var complaints bytes.Buffer
	command.Stderr = &complaints
	out, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return err
	}
	read(out)
	_, _ = io.Copy(io.Discard, out) // The function stops reading at a size limit.
	if err := command.Wait(); err != nil {
		said := strings.Split(strings.TrimSpace(complaints.String()), "\n") // The lines before the last are logs of retries.
		return failure(cmp.Or(said[len(said)-1], err.Error()))
	}
	return nil
}

// DefaultNamespace is the namespace into which kubectl apply would put an object that names none. It is "" if the context doesn't set one.
func (c *Cluster) DefaultNamespace() string {
	var namespace bytes.Buffer
	err := c.run(func(out io.Reader) { _, _ = namespace.ReadFrom(out) }, "config", "view", "--minify", "-o", "jsonpath={.contexts[0].context.namespace}")
	if err != nil || !kube.IsNamespaceName(namespace.String()) {
		return ""
	}
	return namespace.String()
}
