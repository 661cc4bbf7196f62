package main

import (
	"io"
	"net"
	"slices"
	"strings"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/kubewhen/kubewhen/cmd/kubewhen/internal/repo"
	"github.com/kubewhen/kubewhen/internal/app/server"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/folder"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// openAddress is tried first, because the browser keeps the user's documents separately for each port.
const openAddress = "127.0.0.1:8643"

func openCommand(std streams) *cobra.Command {
	c := newCall(std, &cobra.Command{
		Use: "open [FILE...]", Short: "Show the input in the playground, on this machine only",
		Example: examples("open overlays/production", "open --cluster", "open --cluster deploy/"),
	})
	address := c.Flags().String("addr", "", "the loopback `HOST:PORT` to listen on (default: "+openAddress+", or a free port)")
	dir := c.Flags().String("dir", "", siteHelp)
	noBrowser := c.Flags().Bool("no-browser", false, "only print the link")
	c.acceptNodes()
	c.acceptSources()
	return c.does(func() error {
		site, err := siteIn(*dir)
		if err != nil {
			return err
		}
		listener, err := listenOnLoopback(*address)
		if err != nil {
			return err
		}
		defer func() { _ = listener.Close() }()
		files, err := c.filesForPage()
		if err != nil {
			return err
		}
		handoff := server.NewHandoff(site, files)
		link := "http://" + listener.Addr().String() + "/"
		if files != nil {
			link += "#open=" + handoff.Token()
		}
		c.print(func(out io.Writer) { write(out, "Open %s\n", link) })
		c.note("The link works once, and only on this machine. Press Ctrl+C to stop.")
		if !*noBrowser {
			browser.Stdout, browser.Stderr = io.Discard, io.Discard
			go func() { _ = browser.OpenURL(link) }() // Without a browser, the user has the link.
		}
		return c.serve(listener, handoff)
	})
}

func listenOnLoopback(address string) (net.Listener, error) {
	if address == "" {
		if listener, err := net.Listen("tcp", openAddress); err == nil {
			return listener, nil
		}
		address = "127.0.0.1:0"
	}
	if !server.IsLoopback(address) {
		return nil, usageErrorf("`--addr` must be a loopback address with a port, such as `%s`, so that no other machine can read your input.", openAddress)
	}
	return net.Listen("tcp", address)
}

// filesForPage reads the input as the other commands do. The page has no flags, so the namespace and the nodes are written into the YAML.
func (c *call) filesForPage() (files []server.File, err error) {
	if len(c.paths) == 0 && !c.readsCluster() {
		return nil, nil
	}
	read, err := c.readAll()
	if err != nil {
		return nil, err
	}
	input := c.loader.Load(read...)
	isIncomplete := func(d manifest.Diagnostic) bool {
		return d.Code == problem.NotBuilt || d.Code == problem.NotListed || input.OverLimit
	}
	if c.reportAside(slices.DeleteFunc(slices.Clone(input.Diagnostics), func(d manifest.Diagnostic) bool { return !isIncomplete(d) }), problem.Warning) {
		return nil, exitCode(exitBadInput)
	}
	withFlags, err := c.withFlags(slices.Clone(read), input)
	rendered := ""
	for i, file := range withFlags {
		switch {
		case file.IsLive:
			files = append(files, server.File{Name: folder.DumpName, Content: file.Text})
		case file.Line > 0 || file.Name == "-" || i >= len(read) || file.Text != read[i].Text: // The page can't offer a diff of these.
			rendered = manifest.AppendDocument(rendered, file.Text)
		default:
			files = append(files, server.File{Name: strings.TrimSuffix(repo.PatchPath(file.Name), ".gz"), Content: file.Bytes()})
		}
	}
	if rendered != "" {
		files = append(files, server.File{Name: folder.RenderedName, Content: rendered})
	}
	return files, err
}

// withFlags returns files that give the same results without -n and --nodes.
func (c *call) withFlags(files []manifest.File, input *manifest.Input) (_ []manifest.File, err error) {
	if pools := c.loader.Pools; pools != nil {
		files, err = withPools(files, input, pools)
	}
	if c.loader.Namespace != "" {
		for i, file := range files {
			files[i].Text = edit.InNamespace(file, c.loader.Load(file).Items)
		}
	}
	return files, err
}

func withPools(files []manifest.File, input *manifest.Input, pools []scenario.NodePool) (_ []manifest.File, err error) {
	if input.Scenario == nil {
		spec := tree.MapOf(schema.Encode(&pools).As("nodePools")).As("spec")
		text := tree.MapOf(tree.Str(scenario.APIVersion).As("apiVersion"), tree.Str("Scenario").As("kind"), spec).YAML()
		return append(files, manifest.File{Name: folder.ScenarioName, Text: text}), nil
	}
	pools = input.Scenario.Object.(*manifest.Scenario).Spec.WithPools(pools)
	file := &files[slices.Index(input.Files, input.Scenario.Source.File)]
	file.Text, err = edit.Object(input.Scenario, *file, edit.Set("spec.nodePools", schema.Encode(&pools)))
	return files, err
}
