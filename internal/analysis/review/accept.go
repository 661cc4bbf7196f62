package review

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// acceptance is an entry of the Scenario's accept list, with its pattern compiled.
type acceptance struct {
	scenario.Acceptance
	objects *regexp.Regexp
}

func (r *Review) acceptances() (all []acceptance) {
	for _, a := range r.base.Spec().Accept {
		all = append(all, acceptance{a, a.Objects()})
	}
	return all
}

func (f *Finding) matches(a acceptance) bool {
	return (a.Cause == "" || a.Cause == string(f.Cause) || a.Cause == string(f.Code)) && a.objects.MatchString(f.Object)
}

// findUnusedAcceptances warns about each acceptance that matches nothing, because it would silently hide a later finding.
func (r *Review) findUnusedAcceptances() {
	if r.scope.Object != "" {
		return
	}
	findings := r.Findings()
	for i, a := range r.acceptances() {
		if slices.ContainsFunc(findings, func(f *Finding) bool { return f.matches(a) }) {
			continue
		}
		what := "The acceptance of " + words.Join(" for ", codeOrNone(a.Cause), codeOrNone(a.Object))
		r.unused = append(r.unused, r.base.Input().Scenario.Diagnose(problem.Problem{Severity: problem.Warning, Code: problem.UnusedAcceptance,
			Path: tree.Index("spec.accept", i), Message: words.Sentences(what+" matches no finding.", adviceFor(a, findings))}))
	}
}

func codeOrNone(text string) string {
	if text == "" {
		return ""
	}
	return words.Code(text)
}

func adviceFor(a acceptance, findings []*Finding) string {
	var causes []string
	for _, cause := range assess.Causes {
		causes = append(causes, string(cause))
	}
	if closest := words.Closest(a.Cause, causes); a.Cause != "" && closest != "" && closest != a.Cause {
		return fmt.Sprintf("Did you mean %s?", words.Code(closest))
	}
	if at := slices.IndexFunc(findings, func(f *Finding) bool { return kube.NameIn(f.Object) == kube.NameIn(a.Object) }); at >= 0 && !a.objects.MatchString(findings[at].Object) {
		return fmt.Sprintf("An object is written with its kind and its namespace, as in %s.", words.Code(findings[at].Object))
	}
	return "If the problem is solved, remove the acceptance."
}

// UnusedAcceptances has a warning for each of the Scenario's acceptances that matches no finding.
func (r *Review) UnusedAcceptances() []manifest.Diagnostic { return r.unused }
