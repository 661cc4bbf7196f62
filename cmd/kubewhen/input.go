package main

import (
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kubewhen/kubewhen/cmd/kubewhen/internal/repo"
	"github.com/kubewhen/kubewhen/internal/input/folder"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// acceptSources adds the flags that say where the input comes from.
func (c *call) acceptSources() {
	flags := c.Flags()
	flags.StringVarP(&c.loader.Namespace, "namespace", "n", "", "put the objects that name no namespace in this `namespace`")
	flags.StringArrayVar(&c.reader.Exclude, "exclude", nil, "skip the paths that match this `glob`, such as '**/examples'; repeat it for more")
	flags.StringArrayVar(&c.reader.Helm.Values, "values", nil, "pass this values `file` to helm; repeat it for more")
	flags.StringArrayVar(&c.reader.Helm.Set, "set", nil, "pass this `key=value` to helm; repeat it for more")
	flags.StringVar(&c.reader.Helm.Release, "release", "", "render a Helm chart with this release `name`")
	flags.BoolVar(&c.withCluster, "cluster", false, "read the live cluster with kubectl, and apply any files over it in the simulation")
	flags.StringVar(&c.cluster.Context, "context", "", "read the cluster of this kubeconfig `context`")
	flags.StringVar(&c.cluster.Kubeconfig, "kubeconfig", "", "read the cluster with this kubeconfig `file`")
	for _, name := range []string{"namespace", "set", "release", "context"} {
		c.completes(name)
	}
}

// readsCluster reports whether the live cluster is part of the input.
func (c *call) readsCluster() bool {
	return c.withCluster || c.cluster.Context+c.cluster.Kubeconfig != "" || isPlugin() && len(c.paths) == 0
}

// checkSources rejects flags that can't be right, before any slow work starts.
func (c *call) checkSources() error {
	invalid := slices.IndexFunc(c.reader.Exclude, func(pattern string) bool { return !doublestar.ValidatePathPattern(pattern) })
	switch namespace := c.loader.Namespace; {
	case len(c.paths) == 0 && !c.readsCluster():
		return usageErrorf("No input was given. Specify at least one file or folder, `-` for standard input, or `--cluster`.")
	case namespace != "" && !kube.IsNamespaceName(namespace):
		return usageErrorf("%s can't be a namespace. Use lowercase letters, digits and dashes.", words.Code(namespace))
	case invalid >= 0:
		return usageErrorf("%s is not a valid glob. Use `*` for part of a name, and `**` for any folders.", words.Code(c.reader.Exclude[invalid]))
	}
	return nil
}

// start reads all the input as one cluster.
func (c *call) start() (*sim.Simulation, error) {
	files, err := c.readAll()
	if err != nil {
		return nil, err
	}
	c.progress("Simulating")
	return sim.New(c.loader.Load(files...), c.from), nil
}

// readAll reads the live cluster and the paths, until their total size exceeds the limit.
func (c *call) readAll() ([]manifest.File, error) {
	if err := c.checkSources(); err != nil {
		return nil, err
	}
	units, err := c.readUnits(c.paths)
	if err == nil && len(units) == 0 {
		err = c.nothingToRead()
	}
	return slices.Concat(units...), err
}

func (c *call) nothingToRead() error {
	return usageErrorf("Found no manifests or schedules in %s. kubewhen reads .yaml, .json, .txt and .tf files.", words.SomeNames(c.paths, 3))
}

// readUnits reads the paths before the cluster, because a mistake in them is quicker to find. The cluster comes first in the result.
func (c *call) readUnits(paths []string) (units []repo.Unit, err error) {
	c.cluster.Namespace, c.cluster.Progress = c.loader.Namespace, c.progress
	if c.readsCluster() && len(paths) > 0 && c.loader.Namespace == "" {
		c.loader.Namespace = c.cluster.DefaultNamespace()
	}
	for _, path := range paths {
		if c.reader.IsFull() {
			break
		}
		c.progress("Reading " + path)
		more, err := c.reader.Read(path)
		if err != nil {
			return nil, err
		}
		if path != "-" && !slices.ContainsFunc(more, func(unit repo.Unit) bool { return len(unit) == 1 && unit[0].Name == path }) {
			for _, file := range slices.Concat(more...) {
				c.foundInFolder[file.Name] = true
			}
		}
		units = append(units, more...)
	}
	c.note(folder.SaySkipped(c.reader.Skipped))
	if helm := c.reader.Helm; helm.IsSet() && !helm.HasRun {
		return nil, usageErrorf("`--values`, `--set` and `--release` are for a Helm chart, but the input has none. Name a folder that has a `Chart.yaml`.")
	}
	if !c.readsCluster() {
		return units, nil
	}
	c.note("Reading the cluster with kubectl. Nothing is changed, and no Secret is read.")
	dump, err := c.cluster.Dump()
	return append([]repo.Unit{{dump}}, units...), err
}

// readOne reads the only file of a command that works on a file's text.
func (c *call) readOne(verb string) (manifest.File, error) {
	if len(c.paths) == 0 {
		return manifest.File{}, usageErrorf("No input was given. Specify a file, or `-` for standard input.")
	}
	if len(c.paths) > 1 {
		return manifest.File{}, usageErrorf("Only one file can be %s at a time.", verb)
	}
	return c.reader.File(c.paths[0])
}
