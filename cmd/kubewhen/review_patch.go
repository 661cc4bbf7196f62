package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/natefinch/atomic"

	"github.com/kubewhen/kubewhen/cmd/kubewhen/internal/repo"
	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/change"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// patch carries out --diff and --write. What it says about the fixes goes to standard error, so that the diff can be piped to git apply.
func (r *reviewer) patch() error {
	for _, d := range r.unlisted() {
		r.note(d.Message)
	}
	if r.reportAside(r.Diagnostics(), problem.Error) && r.writes {
		r.complain("No file was changed, because the fixes can't be verified while the input has errors.")
		return nil
	}
	fixes := r.findFixes()
	if len(fixes) == 0 {
		return nil
	}
	set := r.reader.Amend(change.Between(fixes[0].Before, fixes[len(fixes)-1].After))
	for _, object := range set.Overridden {
		r.note(fmt.Sprintf("The fix for %s is left out, because it can't be added to the kustomization as a patch that works. Check whether `replacements` or a transformer sets the same fields, and change them there.",
			words.Code(object.ID)))
	}
	manual := set.Kustomization()
	if set.Commands != nil {
		manual += "# Then run:\n#   " + strings.Join(set.Commands, "\n#   ") + "\n"
	}
	if manual != "" {
		r.note("Some changes can't be made in your files, so they are printed as a Kustomize patch. For a Helm chart, set the same fields through its values.")
		r.print(func(out io.Writer) { write(out, "%s", printableLines(manual)) })
	}
	if r.asDiff {
		r.printDiff(set.Files)
	}
	if r.writes {
		return r.writeFiles(set.Files)
	}
	return nil
}

// findFixes lists each fix as it is found, and then says what is left.
func (r *reviewer) findFixes() (fixes []fix.Fix) {
	wanted := slices.DeleteFunc(r.Findings(), func(f *review.Finding) bool { return !r.isOfInterest(f) || f.Severity < r.least })
	last, isCutShort := r.Review, false
	for i, original := range wanted {
		f := last.Find(original.ID()) // Each search starts from the earlier fixes, so all of them are verified together.
		if f == nil || !fix.Applies(f) {
			continue
		}
		if len(fixes) == r.fixes {
			isCutShort = true
			break
		}
		r.progress(fmt.Sprintf("Looking for fixes (finding %d of %d)", i+1, len(wanted)))
		if found := fix.ForFinding(last, f, r.loader).Complete().Fixes; found != nil {
			r.describeFix(found[0])
			fixes, last = append(fixes, found[0]), found[0].Review
		}
	}
	left := len(slices.DeleteFunc(wanted, func(f *review.Finding) bool { return last.Find(f.ID()) == nil }))
	summary := words.Number(len(fixes)) + words.Pick(len(fixes), " fix was", " fixes were") + " verified in simulation."
	if len(fixes) == 0 {
		summary = "There is no fix to apply."
	}
	switch {
	case isCutShort:
		summary += " To look for more, raise `--fixes`."
	case left > 0:
		summary += fmt.Sprintf(" %s no automatic fix. The review says what to do about %s.",
			words.Count(left, "finding")+words.Pick(left, " has", " have"), words.Pick(left, "it", "them"))
	}
	r.complain(summary)
	return fixes
}

func (r *reviewer) describeFix(f fix.Fix) {
	r.complain(words.Sentence(f.Title))
	for _, object := range change.Objects(f.Before, f.After) {
		r.complain("  " + object.String())
	}
	for _, effect := range whatif.SideEffects(f.Effects) {
		r.complain("  Side effect: " + effect)
	}
}

func (r *reviewer) printDiff(files []change.File) {
	var roots []string
	files = slices.DeleteFunc(slices.Clone(files), func(file change.File) bool {
		if !file.IsDiffable() && !r.writes {
			r.note(fmt.Sprintf("%s is UTF-16, which a diff can't change. Use `--write` for it.", words.Code(file.Name)))
		}
		if root := repo.PatchRoot(file.Name); root != repo.PatchRoot(".") && !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
		return !file.IsDiffable()
	})
	if roots != nil {
		r.note(fmt.Sprintf("Run `git apply` in %s, because the files are outside the current folder.", words.And(words.Codes(roots))))
	}
	diff, isSensitive := change.Diff(files...)
	if isSensitive {
		r.note(change.SensitiveDiff)
	}
	r.print(func(out io.Writer) {
		for line := range strings.Lines(diff) {
			write(out, "%s", colorDiffLine(line))
		}
	})
}

// colorDiffLine leaves a line exactly as it is unless it goes to a terminal.
func colorDiffLine(line string) string {
	tint, hasTint := map[byte]color.Attribute{'+': color.FgGreen, '-': color.FgRed, '@': color.FgCyan}[line[0]]
	switch {
	case color.NoColor:
		return line
	case hasTint:
		return color.New(tint).Sprint(printable(strings.TrimRight(line, "\r\n"))) + "\n"
	}
	return printableLines(line)
}

// writeFiles changes nothing unless every file is still as it was read.
func (r *reviewer) writeFiles(files []change.File) error {
	var names []string
	for _, file := range files {
		if now, _ := os.ReadFile(file.Name); string(now) != file.Before { // A file that is to be created has no content.
			return usageErrorf("No file was changed, because %s was edited during the review. Run the command again.", words.Code(file.Name))
		}
		names = append(names, file.Name)
	}
	for _, file := range slices.Backward(files) { // A kustomization is written after the new files that it lists.
		if err := replaceFile(file.Name, file.After); err != nil {
			return err
		}
	}
	if names != nil {
		r.complain(fmt.Sprintf("Wrote %s.", words.And(words.Codes(names))))
	}
	return nil
}

// replaceFile keeps the old file if the new one can't be written in full. It writes through a symbolic link, and keeps the permissions.
func replaceFile(name, content string) error {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return atomic.WriteFile(target, strings.NewReader(content))
	}
	return os.WriteFile(name, []byte(content), 0o644)
}
