package change

import (
	"cmp"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Set is everything that someone has to do to turn one input into another.
type Set struct {
	Files     []File   // These are the edits to the user's own files.
	Generated []Object // These objects have no file to edit, because they were rendered or come from a live cluster.
	// Overridden has the generated objects that no patch can fix, because their kustomization sets the same fields afterward.
	Overridden []Object
	Commands   []string
}

// Between compares two inputs. The second has the files of the first in the same order, and may have more that are generated.
func Between(before, after *manifest.Input) (s Set) {
	for i, file := range after.Files {
		if !file.IsGenerated && file.Text != before.Files[i].Text {
			s.Files = append(s.Files, File{Name: file.Name, Path: cmp.Or(file.Path, file.Name, "input.yaml"), Before: before.Files[i].Bytes(), After: file.Bytes()})
		}
	}
	for _, object := range Objects(before, after) {
		if object.Source.File.IsGenerated {
			s.Generated = append(s.Generated, object)
		}
	}
	for _, line := range after.Script[len(before.Script):] {
		if line.Command != nil {
			s.Commands = append(s.Commands, line.Text)
		}
	}
	return s
}

// Kustomization writes the patches for the generated objects that changed. Those that are new follow as comments, because each needs a file of its own.
func (s Set) Kustomization() string {
	patches, added := "", ""
	for _, object := range s.Generated {
		switch {
		case object.Before != nil:
			patches += "# " + object.String() + "\n- " + tree.MapOf(object.Target()).YAML() + "  patch: |-\n" + lines.Indent(object.Patch(), 4)
		case object.Kind == "Job": // It is a copy of a live Job, whose environment may hold secrets.
			added += "# " + object.String() + " Create it as a copy of the Job that it replaces, with the change that the fix describes.\n"
		default:
			added += "# " + object.String() + " Save it in a file, and list that file under resources:\n#\n# " +
				strings.ReplaceAll(strings.TrimSpace(lines.Unix(object.Source.Text)), "\n", "\n# ") + "\n"
		}
	}
	if patches != "" {
		patches = "patches:\n" + patches
	}
	return patches + added
}
