package main

import (
	"net/url"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/cmd/kubewhen/internal/repo"
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

type object = map[string]any

var sarifLevels = map[string]string{"high": "error", "medium": "warning", "low": "note"}

// sarif has a result for each finding, and one for each error in the input. A finding's rule is its code.
func (r *reviewer) sarif() object {
	results, rules := []object{}, []object{}
	add := func(rule, description string, result object) {
		at := slices.IndexFunc(rules, func(known object) bool { return known["id"] == rule })
		if at < 0 {
			at, rules = len(rules), append(rules, object{"id": rule, "shortDescription": object{"text": description}})
		}
		result["ruleId"], result["ruleIndex"] = rule, at
		results = append(results, result)
	}
	for _, d := range r.report.Diagnostics {
		if d.Severity == problem.Error.String() {
			add(d.Code, "The input has an error.", object{"level": "error", "message": sarifMessage(d.Message), "locations": sarifLocations(d.File, d.Line, d.Object)})
		}
	}
	for _, d := range r.unlisted() {
		add(d.Code, "The dump of the cluster is incomplete.", object{"level": "warning", "message": sarifMessage(d.Message)})
	}
	for _, f := range r.report.Findings {
		add(f.Code, review.Meaning(f.Code), r.sarifResult(f))
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0",
		"runs": []object{{"tool": object{"driver": object{"name": "kubewhen", "version": version(), "rules": rules}}, "results": results}},
	}
}

func (r *reviewer) sarifResult(f report.Finding) object {
	finding := r.Find(f.ID)
	advice := review.Remedy(finding.Cause, finding.Severity)
	if f.Fix != nil {
		advice = "Suggested fix: " + words.Sentence(f.Fix.Title)
	}
	result := object{
		"level": sarifLevels[f.Severity], "message": sarifMessage(words.Sentences(f.Message, advice)), "locations": sarifLocations(f.File, f.Line, f.Object),
		"partialFingerprints": object{"kubewhen/v1": f.ID}, "properties": object{"severity": f.Severity, "cause": f.Cause, "certainty": f.Certainty},
	}
	if f.Accepted != "" {
		result["suppressions"] = []object{{"kind": "external", "justification": f.Accepted}}
	}
	if r.isWorse(finding) {
		result["baselineState"] = "new"
	} else if r.report.Comparison != nil {
		result["baselineState"] = "unchanged"
	}
	return result
}

// sarifMessage escapes what SARIF would read as a link.
func sarifMessage(text string) object {
	return object{"text": strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)}
}

func sarifLocations(file string, line int, name string) []object {
	location := object{}
	if line > 0 {
		uri := url.URL{Path: repo.PatchPath(file)}
		location["physicalLocation"] = object{"artifactLocation": object{"uri": uri.String()}, "region": object{"startLine": line}}
	}
	if name != "" {
		location["logicalLocations"] = []object{{"fullyQualifiedName": name}}
	}
	return []object{location}
}
