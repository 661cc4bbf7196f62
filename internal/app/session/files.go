package session

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/change"
	"github.com/kubewhen/kubewhen/internal/input/folder"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// listFolder chooses the files to read from a dropped folder. A browser can't run Kustomize or Helm, so a folder that needs them gets a command instead.
func listFolder(r Request) *Folder {
	listing := folder.List(r.Paths)
	manifests := slices.DeleteFunc(slices.Clone(listing.Files), func(file string) bool { return file == folder.ScenarioName })
	build := func(tool, dir string) (Prose, string) {
		open := "kubewhen open " + words.Shell(dir)
		return prose(fmt.Sprintf("%s has to be built with %s, which a browser can't run. To see it in the playground, run %s.", words.Code(dir), tool, words.Code(open))), open
	}
	out := &Folder{Files: []string{}, Skipped: len(listing.Skipped)}
	if listing.Kustomizations != nil {
		out.Advice, out.Command = build("Kustomize", r.Name)
		return out
	}
	if len(listing.Charts) > 0 {
		out.Advice, out.Command = build("Helm", path.Join(r.Name, listing.Charts[0]))
	}
	if len(manifests) > 0 || out.Command == "" {
		out.Files = append(out.Files, listing.Files...)
	}
	return out
}

// isForeign reports whether a file from a dropped folder is not meant for kubewhen.
func isForeign(name, content string) bool {
	return name != folder.ScenarioName && !load.NewLoader().Recognizes(load.Read(name, content))
}

// takeaway splits the editor's text into the files that it was opened from, and compares each file with its original.
func takeaway(r Request) *Takeaway {
	var joined, attached []change.File
	for _, file := range r.Opened {
		if file.Edited == nil {
			joined = append(joined, change.File{Path: file.Name, Before: string(file.Data)})
		} else {
			attached = append(attached, change.File{Path: file.Name, Before: string(file.Data), After: string(file.Edited)})
		}
	}
	out := &Takeaway{Changed: []FileBytes{}, Unchanged: []FileBytes{}, Rest: change.Split(r.Text, joined)}
	var diffable []change.File
	var binary, emptied, rendered []string
	for _, file := range slices.Concat(joined, attached) {
		switch saved := (FileBytes{Name: file.Path, Data: []byte(file.After)}); {
		case file.After == "":
			emptied = append(emptied, file.Path)
		case file.After == file.Before:
			out.Unchanged = append(out.Unchanged, saved)
		case file.Path == folder.RenderedName || file.Path == folder.DumpName:
			out.Changed, rendered = append(out.Changed, saved), append(rendered, file.Path)
		case file.IsDiffable():
			out.Changed, diffable = append(out.Changed, saved), append(diffable, file)
		default:
			out.Changed, binary = append(out.Changed, saved), append(binary, file.Path)
		}
	}
	diff, isSensitive := change.Diff(diffable...)
	out.Diff = []byte(diff)
	var remarks []string
	if binary != nil {
		remarks = append(remarks, fmt.Sprintf("A diff can't change UTF-16, so download %s instead.", words.And(words.Codes(binary))))
	}
	if rendered != nil {
		remarks = append(remarks, fmt.Sprintf("A diff can't change %s, which `kubewhen open` made. To get fixes for your own files, run `kubewhen review --diff` with the same arguments.",
			words.And(words.Codes(rendered))))
	}
	if emptied != nil {
		remarks = append(remarks, fmt.Sprintf("Nothing is left of %s in the editor. A diff doesn't delete files.", words.SomeNames(emptied, 3)))
	}
	if isSensitive {
		remarks = append(remarks, change.SensitiveDiff)
	}
	if strings.TrimSpace(out.Rest) != "" && diff != "" {
		remarks = append(remarks, "The diff leaves out the YAML that belongs to none of your files.")
	}
	out.Remark = prose(words.Sentences(remarks...))
	return out
}
