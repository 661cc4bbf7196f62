package repo

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/folder"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// readFolder builds a folder that has a kustomization or a chart of its own, and searches any other.
func (r *Reader) readFolder(root string) (units []Unit, err error) {
	var unit Unit
	switch file := kustomizationIn(root); {
	case file != "":
		unit = r.kustomize(file)
	case isFile(filepath.Join(root, folder.ChartName)):
		unit, err = r.render(root)
	default:
		return r.searchTree(root)
	}
	if err == nil {
		unit, err = r.withScenario(unit, root)
	}
	return []Unit{unit}, err
}

// withScenario adds a folder's Scenario, if it has one.
func (r *Reader) withScenario(unit Unit, dir string) (Unit, error) {
	name := filepath.Join(dir, folder.ScenarioName)
	if !isFile(name) || r.excludes(name) {
		return unit, nil
	}
	file, err := r.File(name)
	return append(unit, r.keep(file)), err
}

// searchTree reads the manifests in a tree, and builds each kustomization that no other one uses.
func (r *Reader) searchTree(root string) ([]Unit, error) {
	paths, err := r.walk(root)
	if err != nil {
		return nil, err
	}
	listing := folder.List(paths)
	s := &search{Reader: r, root: root, Listing: listing}
	if err := s.findOverlays(); err != nil {
		return nil, err
	}
	plain, err := s.readPlain()
	if err != nil {
		return nil, err
	}
	workloads := s.workloadsOf(slices.Concat(plain...))
	if s.IsLesson == nil { // kubewhen check reads lessons, and takes each file on its own.
		if err := s.findRivals(workloads); err != nil {
			return nil, err
		}
	}
	built, err := s.buildOverlays(workloads)
	if err != nil {
		return nil, err
	}
	rendered, err := s.renderCharts(len(built) == 0 && !slices.ContainsFunc(plain, func(u Unit) bool { return filepath.Base(u[0].Name) != folder.ScenarioName }))
	units := slices.Concat(rendered, built, plain)
	return units, err
}

// search is a folder that is being searched.
type search struct {
	*Reader
	folder.Listing
	root     string
	overlays []string // These are the kustomization files that no other one uses.
}

func (s *search) full(name string) string { return filepath.Join(s.root, name) }

// readPlain reads the files that belong to no kustomization. Each is a unit of its own.
func (s *search) readPlain() (units []Unit, err error) {
	isBuilt := func(name string) bool {
		return slices.ContainsFunc(s.Kustomizations, func(file string) bool { return folder.Contains(path.Dir(file), name) })
	}
	for _, name := range s.Listing.Skipped {
		if s.IsLesson != nil && path.Ext(name) == ".md" {
			if file, err := s.File(s.full(name)); err == nil && s.IsLesson(file.Text) {
				units = append(units, Unit{file})
				continue
			}
		}
		s.Reader.Skipped = append(s.Reader.Skipped, s.full(name))
	}
	for _, name := range slices.DeleteFunc(s.Files, isBuilt) {
		file, err := s.File(s.full(name))
		switch {
		case err != nil:
			return nil, err
		case name == folder.ScenarioName || s.IsLesson != nil && s.IsLesson(file.Text) || s.Loader.Recognizes(file):
			units = append(units, Unit{s.keep(file)})
		default:
			s.Reader.Skipped = append(s.Reader.Skipped, file.Name)
		}
		if s.IsFull() {
			break
		}
	}
	return units, nil
}

// renderCharts renders a tree's chart if that is all that the tree has, or if the user gave values for it. Otherwise the charts count as not reviewed.
func (s *search) renderCharts(isAll bool) (units []Unit, err error) {
	isWanted := isAll || s.Helm.IsSet()
	switch {
	case isWanted && len(s.Charts) > 1:
		return nil, s.ask(fmt.Sprintf("%s has several Helm charts.", words.Code(s.root)), s.Charts)
	case isWanted && len(s.Charts) == 1:
		s.Note(fmt.Sprintf("Rendered the chart %s.", words.Code(s.full(s.Charts[0]))))
		return s.readFolder(s.full(s.Charts[0]))
	}
	for _, chart := range s.Charts {
		s.Reader.Skipped = append(s.Reader.Skipped, s.full(path.Join(chart, "templates")))
		units = append(units, Unit{unbuilt("Chart", s.full(path.Join(chart, folder.ChartName)), 1, nil)})
	}
	return units, nil
}

// unbuilt stands for the objects of a chart or a kustomization that was not built, so that the review counts it.
func unbuilt(kind, name string, line int, failure *problem.Problem) manifest.File {
	apiVersion := map[string]string{"Chart": "helm.sh/v3", "Kustomization": "kustomize.config.k8s.io/v1beta1"}[kind]
	return generated(name, line, "apiVersion: "+apiVersion+"\nkind: "+kind+"\n", failure)
}

func generated(name string, line int, text string, failure *problem.Problem) manifest.File {
	return manifest.File{Name: name, Line: line, Text: text, IsGenerated: true, Failure: failure}
}

func errorf(format string, args ...any) *problem.Problem {
	return &problem.Problem{Severity: problem.Error, Code: problem.NotBuilt, Message: fmt.Sprintf(format, args...)}
}
