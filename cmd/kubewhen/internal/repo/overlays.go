package repo

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// environment finds the part of a path that names one of several environments.
var environment = regexp.MustCompile(`(?:^|/)(?:(?:overlays?|envs?|environments|clusters)/([^/]+)|(dev|development|test|qa|staging|stage|prod|production))/`)

// findOverlays finds the kustomizations that no other one uses. If some of them are versions of the same thing, the user has to choose one.
// That is so if they share a base, or if their paths name different environments. Any others are parts of one cluster.
func (s *search) findOverlays() error {
	bases, isUsed := map[string][]string{}, map[string]bool{}
	for _, file := range s.Kustomizations {
		var k types.Kustomization
		content, _ := os.ReadFile(s.full(file)) // Building it reports any error.
		_ = k.Unmarshal([]byte(lines.Decode(string(content))))
		dir := path.Dir(file)
		isUsed[dir] = isUsed[dir] || k.Kind == types.ComponentKind
		for _, entry := range foldersOf(&k) {
			isUsed[path.Join(dir, entry)] = true
		}
		for _, entry := range slices.Concat(k.Resources, k.Bases) { //nolint:staticcheck // Kustomize still builds the deprecated field.
			bases[dir] = append(bases[dir], path.Join(dir, entry))
		}
	}
	s.overlays = slices.DeleteFunc(slices.Clone(s.Kustomizations), func(file string) bool { return isUsed[path.Dir(file)] })
	if len(s.overlays) == 0 { // They are components, or they form a cycle. Building them says what is wrong.
		s.overlays = s.Kustomizations
	}
	users, environments := map[string]string{}, map[string]bool{}
	isChoice := false
	for _, file := range s.overlays {
		if match := environment.FindStringSubmatch(file); match != nil {
			environments[match[1]+match[2]] = true
		}
		for queue := slices.Clone(bases[path.Dir(file)]); len(queue) > 0; queue = queue[1:] {
			if user := users[queue[0]]; user == "" {
				users[queue[0]], queue = file, append(queue, bases[queue[0]]...)
			} else if user != file {
				isChoice = true
			}
		}
	}
	if isChoice || len(environments) > 1 {
		return s.ask(fmt.Sprintf("%s has several overlays, which are not one cluster.", words.Code(s.root)), s.overlayFolders())
	}
	return nil
}

func (s *search) overlayFolders() (dirs []string) {
	for _, file := range s.overlays {
		dirs = append(dirs, path.Dir(file))
	}
	return dirs
}

// buildOverlays builds each overlay. If one of them has a workload that is also somewhere else in the tree, the user has to choose.
func (s *search) buildOverlays(plain []*manifest.Item) (units []Unit, err error) {
	if len(s.overlays) == 0 {
		return nil, nil
	}
	definers, choices := map[string]string{}, s.overlayFolders()
	for _, item := range plain {
		definers[item.Kind+" "+words.Code(item.Name())] = item.Source.File.Name
		if dir, _ := filepath.Rel(s.root, filepath.Dir(item.Source.File.Name)); dir != "." && !slices.Contains(choices, dir) {
			choices = append(choices, dir)
		}
	}
	for _, file := range s.overlays {
		dir := s.full(path.Dir(file))
		unit, err := s.withScenario(s.kustomize(s.full(file)), dir)
		if err != nil {
			return nil, err
		}
		for _, item := range s.workloadsOf(unit) {
			name := item.Kind + " " + words.Code(item.Name())
			if other := definers[name]; other != "" && other != dir {
				return nil, s.ask(fmt.Sprintf("%s is in both %s and %s, so they are not one cluster.", name, words.Code(other), words.Code(dir)), choices)
			}
			definers[name] = dir
		}
		units = append(units, unit)
	}
	if len(units) == 1 {
		s.Note(fmt.Sprintf("Built the kustomization in %s.", words.Code(s.full(choices[0]))))
	} else {
		s.Note(fmt.Sprintf("Built %s as parts of one cluster.", words.Count(len(units), "kustomization")))
	}
	return units, nil
}

func (s *search) workloadsOf(files []manifest.File) []*manifest.Item {
	return slices.DeleteFunc(s.Loader.Load(files...).Items, func(item *manifest.Item) bool {
		_, isWorkload := item.Object.(kube.Workload)
		return !isWorkload || item.Sample
	})
}

// ask lists the folders to choose from, each as a command to run.
func (s *search) ask(reason string, dirs []string) error {
	const most = 30
	var text strings.Builder
	text.WriteString(reason + " Choose one:\n")
	for _, dir := range dirs[:min(most, len(dirs))] {
		fmt.Fprintf(&text, "\n  %s %s", s.Command, words.Shell(s.full(dir)))
	}
	if len(dirs) > most {
		fmt.Fprintf(&text, "\n  (and %d more)", len(dirs)-most)
	}
	return problem.Sentence(text.String() + "\n\nYou can also name several folders, or leave some out with `--exclude`.")
}
