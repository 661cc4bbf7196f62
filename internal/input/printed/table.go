package printed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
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
			if columns[i] == "ZONE" && len(cells) != len(columns) {
				cell = cellAt(line, strings.Index(headings, " ZONE"))
			}
			row.under = append(row.under, &field{key: columns[i], value: cell, at: row.at})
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
		return nodeTable(rows)
	case has("SCHEDULE") && has("SUSPEND"):
		return cronJobTable(rows)
	case has("ALLOWED_DISRUPTIONS"), has("ALLOWED-DISRUPTIONS"):
		return budgetTable(rows)
	case has("REASON") && has("MESSAGE"):
		return Reading{Remark: fmt.Sprintf("This table has %s. kubewhen explains events about scheduling, drains, evictions and volumes, and skips the others.",
			words.Count(len(rows), "event"))}
	}
	return Reading{Remark: "This table doesn't have enough detail to simulate. kubewhen reads only tables of nodes, pods, CronJobs, PDBs and events. " +
		"For other kinds, add `-o yaml` to the command."}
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

// latest keeps each pod's last row, since --watch prints one for every change.
func latest(rows []*field) []*field {
	last := map[string]*field{}
	key := func(row *field) string { return row.get("NAMESPACE").text() + "/" + row.get("NAME").text() }
	for _, row := range rows {
		last[key(row)] = row
	}
	return slices.DeleteFunc(rows, func(row *field) bool { return last[key(row)] != row })
}

func podTable(rows []*field, wide bool) (r Reading) {
	var pending, unhealthy []string
	rows = latest(rows)
	for _, row := range rows {
		name, status, node := row.get("NAME").text(), row.get("STATUS").text(), row.get("NODE").text()
		ready, all, _ := strings.Cut(row.get("READY").text(), "/")
		phase := "Running"
		switch {
		case status == "Completed" || status == "Succeeded":
			phase = "Succeeded"
		case slices.Contains([]string{"Evicted", "Error", "Failed", "ContainerStatusUnknown"}, status) && row.get("RESTARTS").text() == "0":
			phase, unhealthy = "Failed", append(unhealthy, words.Code(name)+" ("+status+")")
		case status == "Pending" && node == "":
			pending = append(pending, words.Code(name))
		case status != "Running" || ready != all:
			unhealthy = append(unhealthy, words.Code(name)+" ("+strings.Replace(status, "Running", "not ready", 1)+")")
		}
		if node == "" {
			continue
		}
		o := row.pod(row.get("NAMESPACE").text(), name, node, phase, nil)
		if shown := row.get("LABELS"); shown != nil {
			o.put("metadata.labels", labels(shown))
		}
		if status == "Terminating" {
			o.put("metadata.deletionTimestamp", row.say("1970-01-01T00:00:00Z"))
		} else if phase == "Running" && ready != all {
			o.add("status.conditions", row.strs("type", "Ready", "status", "False"))
			if status != "Running" {
				o.add("status.containerStatuses", row.strs("name", "unknown").Put("state.waiting.reason", row.say(strings.TrimPrefix(status, "Init:"))))
			}
		}
		r.Objects = append(r.Objects, o.Node)
	}
	r.Remark = fmt.Sprintf("This table has %s.", words.Count(len(rows), "pod"))
	if unhealthy != nil {
		r.Remark += fmt.Sprintf(" %s %s unhealthy.", someOf(unhealthy), words.Pick(len(unhealthy), "is", "are"))
	}
	r.Warns = pending != nil
	if r.Warns {
		r.Remark += fmt.Sprintf(" %s %s Pending. To see why, paste the output of `kubectl describe pod`.", someOf(pending), words.Pick(len(pending), "is", "are"))
	}
	if !wide {
		r.Remark += " The table can't be simulated because it doesn't show each pod's node. Add `-o wide` to the command."
	}
	return r
}

func nodeTable(rows []*field) (r Reading) {
	isControl := func(row *field) bool {
		roles := row.get("ROLES").text()
		return (strings.Contains(roles, "control-plane") || strings.Contains(roles, "master")) && !strings.Contains(roles, "worker")
	}
	hasWorkers := slices.ContainsFunc(rows, func(row *field) bool { return !isControl(row) })
	for _, row := range rows {
		status, o := row.get("STATUS").text(), header("node", text(row.get("NAME")), kube.FromTable)
		if shown := row.get("LABELS"); shown != nil {
			o.put("metadata.labels", labels(shown))
		}
		for _, role := range strings.Fields(strings.ReplaceAll(row.get("ROLES").text(), ",", " ")) {
			o.put("metadata.labels[node-role.kubernetes.io/"+role+"]", cmp.Or(o.Get("metadata", "labels", "node-role.kubernetes.io/"+role), tree.Str("")))
		}
		o.put("metadata.labels["+kube.LabelZone+"]", text(row.get("ZONE")))
		if isControl(row) && hasWorkers {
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
		"Control plane nodes are assumed to be tainted if there are workers. NotReady nodes are assumed to be unreachable."
	return r
}

func cronJobTable(rows []*field) (r Reading) {
	for _, row := range rows {
		o := header("cronjob", text(row.get("NAME")), kube.FromTable)
		o.take(row, []mapping{{"NAMESPACE", "metadata.namespace", text}, {"SCHEDULE", "spec.schedule", text}, {"TIMEZONE", "spec.timeZone", text}, {"SUSPEND", "spec.suspend", truth}})
		if row.get("TIMEZONE") != nil {
			o.put("metadata.annotations["+ZoneShown+"]", row.say("true"))
		}
		o.put("spec.jobTemplate.spec.template.spec", row.strs("restartPolicy", "Never").With("containers", tree.ListOf(row.strs("name", "unknown", "image", "unknown"))))
		r.Objects = append(r.Objects, row.place(o.Node))
	}
	r.Remark = "This table doesn't show concurrency policies, deadlines or pod templates. " +
		"Each CronJob is assumed to allow concurrent runs and to request no resources."
	return r
}

// ZoneShown marks a CronJob from a table with a TIMEZONE column. If such a CronJob has no time zone here, it has none in the cluster either.
const ZoneShown = "kubewhen/zone-shown"

// budgetTable reports the PDBs that would block a drain. It creates no objects, because the table doesn't show their selectors.
func budgetTable(rows []*field) Reading {
	var blocking []string
	for _, row := range rows {
		if cmp.Or(row.get("ALLOWED_DISRUPTIONS"), row.get("ALLOWED-DISRUPTIONS")).text() == "0" {
			blocking = append(blocking, strings.TrimPrefix(row.get("NAMESPACE").text()+"/"+row.get("NAME").text(), "/"))
		}
	}
	const limit = " The table can't be simulated because it doesn't show selectors. Paste the output of `kubectl describe pdb` instead."
	if blocking == nil {
		return Reading{Remark: "Every PDB in this table allows a disruption, so none would block a drain right now." + limit}
	}
	return Reading{Warns: true, Remark: sayBlocking(blocking...) + limit}
}

func sayBlocking(pdbs ...string) string {
	format := words.Pick(len(pdbs),
		"PDB %s allows 0 disruptions. It blocks a drain from evicting any Ready pod that it selects, until more pods are Ready or you relax the PDB.",
		"PDBs %s allow 0 disruptions. Each blocks a drain from evicting any Ready pod that it selects, until more pods are Ready or you relax the PDB.")
	return fmt.Sprintf(format, someOf(words.Codes(pdbs)))
}

func someOf(names []string) string { return words.Some(names, 6) }
