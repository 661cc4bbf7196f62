package cluster

import (
	"fmt"
	"reflect"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// noteKey identifies a diagnostic for deduplication, either at one place in the input or across the whole input.
type noteKey struct {
	item       *manifest.Item
	code       problem.Code
	path, form string
}

// Note adds a diagnostic. It adds only one for each place and format string, and limits the total for each format string.
// It returns nil if nothing was added.
func (c *Cluster) Note(item *manifest.Item, severity problem.Severity, code problem.Code, path, format string, args ...any) *history.Diagnostic {
	here := format
	if severity == problem.Error { // Errors that differ only in their details are all worth reporting.
		here = fmt.Sprintf(format, args...)
	}
	d := c.addDiagnostic(item, problem.Problem{Severity: severity, Code: code, Path: path}, here, format)
	if d != nil {
		d.Message = fmt.Sprintf(format, args...)
	}
	return d
}

// Explain is like Note, for a diagnostic that explains a result of the simulation. The say package writes its message.
func (c *Cluster) Explain(item *manifest.Item, severity problem.Severity, code problem.Code, path string, cause reason.Reason) *history.Diagnostic {
	form := reflect.TypeOf(cause).String()
	d := c.addDiagnostic(item, problem.Problem{Severity: severity, Code: code, Path: path}, form, form)
	if d != nil {
		d.Cause = cause
	}
	return d
}

func (c *Cluster) addDiagnostic(item *manifest.Item, p problem.Problem, formHere, form string) *history.Diagnostic {
	const mostAlike = 50
	here, anywhere := noteKey{item: item, path: p.Path, form: formHere}, noteKey{code: p.Code, form: form}
	if c.noted[here] > 0 || c.noted[anywhere] > mostAlike {
		return nil
	}
	c.noted[here]++
	c.noted[anywhere]++
	c.History.Diagnostics = append(c.History.Diagnostics, history.Diagnostic{Diagnostic: item.Diagnose(p), Last: c.noted[anywhere] > mostAlike})
	return &c.History.Diagnostics[len(c.History.Diagnostics)-1]
}

// Assume adds a note about an assumption that the simulation makes.
func (c *Cluster) Assume(item *manifest.Item, path, format string, args ...any) {
	c.Note(item, problem.Note, problem.Assumed, path, format, args...)
}

// Offer attaches a fix to what Note or Explain returned.
func Offer(d *history.Diagnostic, fix *problem.Fix) {
	if d != nil {
		d.Fix = fix
	}
}
