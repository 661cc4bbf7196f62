package printed

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Table reads a table from kubectl get, with or without its headings.
func Table(text string) Reading {
	var columns Columns
	var rows []*field
	var headings string
	at := 0
	for line := range strings.Lines(text) {
		row := &field{at: at + len(line) - len(strings.TrimLeft(line, " \t"))}
		at += len(line)
		if columns == nil {
			isRow := false
			columns, isRow = ColumnsOf(strings.TrimSpace(line))
			if !isRow {
				headings = line
				continue
			}
		}
		cells := columns.cells(line)
		for i, cell := range cells[:min(len(cells), len(columns))] {
			if columns[i] == "NAME" { // kubectl get all prefixes each name with its kind.
				cell = kube.NameIn(cell)
			}
			row.under = append(row.under, &field{key: columns[i], value: cell, at: row.at})
		}
		if cells != nil && slices.Contains(columns, "ZONE") {
			row.readZone(line, headings, len(squeezed(line)) == len(columns))
		}
		if cells != nil {
			rows = append(rows, row)
		}
	}
	switch has := func(column string) bool { return slices.Contains(columns, column) }; {
	case rows == nil:
		return Reading{Remark: "This table has no rows."}
	case has("RESTARTS") && has("STATUS"):
		return podTable(rows, has("NODE"))
	case has("ROLES"):
		return nodeTable(latest(rows))
	case has("SCHEDULE") && has("SUSPEND"):
		return cronJobTable(latest(rows))
	case has("ALLOWED_DISRUPTIONS"):
		return budgetTable(latest(rows))
	case has("REASON") && has("MESSAGE"):
		return Reading{Remark: fmt.Sprintf("This table has %s. kubewhen explains events about scheduling, drains, evictions and volumes, and skips the others.",
			words.Count(len(rows), "event"))}
	}
	return Reading{Remark: "This table doesn't have enough detail to simulate. kubewhen reads only tables of nodes, pods, CronJobs, PDBs and events. " +
		"For other kinds, add `-o yaml` to the command."}
}

// readZone reads the ZONE column by its position if the row lines up with the headings, because counting cells fails if some are empty
// and others contain spaces. A row that doesn't line up has a zone only if it has one cell for each column.
func (f *field) readZone(line, headings string, isComplete bool) {
	isAligned := cellAt(line, strings.Index(headings, " VERSION")) == f.get("VERSION").text()
	if isAligned || !isComplete {
		f.under = slices.Insert(f.under, 0, &field{key: "ZONE", value: cellAt(line, strings.Index(headings, " ZONE")), at: f.at})
	}
}

// Without returns the table without the rows for which drop returns true, or "" if no row is left.
// The namespace that drop receives is "" if the table has no NAMESPACE column.
func Without(table string, drop func(namespace, name string) bool) string {
	var rest strings.Builder
	var columns Columns
	isLeft := false
	for line := range strings.Lines(table) {
		isRow := true
		if columns == nil {
			columns, isRow = ColumnsOf(strings.TrimSpace(line))
		}
		cells := strings.Fields(line)
		if columns != nil && columns[0] != "NAMESPACE" {
			cells = append([]string{""}, cells...)
		}
		if !isRow || len(cells) < 2 || !drop(cells[0], kube.NameIn(cells[1])) {
			rest.WriteString(line)
			isLeft = isLeft || isRow
		}
	}
	if !isLeft {
		return ""
	}
	return rest.String()
}

// object starts the object that a row shows.
func (f *field) object(resource string) object {
	o := header(resource, text(f.get("NAME")), kube.FromTable)
	o.take(f, []mapping{{"NAMESPACE", "metadata.namespace", text}, {"LABELS", "metadata.labels", labels}})
	return o
}

func nodeTable(rows []*field) (r Reading) {
	isControl := func(row *field) bool {
		roles := row.get("ROLES").text()
		return (strings.Contains(roles, "control-plane") || strings.Contains(roles, "master")) && !strings.Contains(roles, "worker")
	}
	hasWorkers := slices.ContainsFunc(rows, func(row *field) bool { return !isControl(row) })
	for _, row := range rows {
		status, o := row.get("STATUS").text(), row.object("node")
		if row.get("LABELS") == nil {
			for _, role := range strings.Fields(strings.ReplaceAll(row.get("ROLES").text(), ",", " ")) {
				o.put("metadata.labels[node-role.kubernetes.io/"+role+"]", tree.Str(""))
			}
			o.put("metadata.labels["+kube.LabelZone+"]", text(row.get("ZONE")))
		}
		if isControl(row) && hasWorkers && !platform.ServersRunPods(row.get("VERSION").text()) {
			o.add("spec.taints", row.strs("key", "node-role.kubernetes.io/control-plane", "effect", kube.NoSchedule))
		}
		if strings.Contains(status, "SchedulingDisabled") {
			o.put("spec.unschedulable", row.place(tree.Boolean(true)))
		}
		if !strings.HasPrefix(status, "Ready") {
			o.add("status.conditions", row.strs("type", "Ready", "status", "Unknown"))
		}
		if version := row.get("VERSION"); strings.HasPrefix(version.text(), "v1.") {
			o.put("status.nodeInfo.kubeletVersion", text(version))
		}
		r.Objects = append(r.Objects, row.place(o.Node))
	}
	r.Remark = "This table doesn't show node capacity, taints or pods. Each node is assumed to have unlimited resources, and to run only the pods in the input. " +
		"Control plane nodes are assumed to be tainted if there are workers, except on k3s and RKE2. NotReady nodes are assumed to be unreachable."
	return r
}

func cronJobTable(rows []*field) (r Reading) {
	for _, row := range rows {
		o := row.object("cronjob")
		o.take(row, []mapping{{"SCHEDULE", "spec.schedule", text}, {"TIMEZONE", "spec.timeZone", text}, {"SUSPEND", "spec.suspend", truth}})
		if row.get("TIMEZONE") != nil {
			o.annotate(ZoneShown, row.say("true"))
		}
		o.put("spec.jobTemplate.spec.template.spec", row.strs("restartPolicy", "Never").With("containers", tree.ListOf(row.strs("name", "unknown", "image", "unknown"))))
		r.Objects = append(r.Objects, row.place(o.Node))
	}
	r.Remark = "This table doesn't show concurrency policies, deadlines or pod templates. " +
		"Each CronJob is assumed to allow concurrent runs and to request no resources."
	return r
}

func someOf(names []string) string { return words.Some(names, 6) }
