// Package crontab reads a schedule on a line of its own, with or without a command after it.
package crontab

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// IsAWSSchedule reports whether the text starts with cron(, rate( or at(.
func IsAWSSchedule(text string) bool {
	name, _, found := strings.Cut(strings.ToLower(text), "(")
	return found && (name == "cron" || name == "rate" || name == "at")
}

// IsSchedule reports whether a line looks like a schedule and not like YAML. The schedule doesn't have to be valid.
func IsSchedule(content string) bool {
	text, _ := CutCommand(content)
	text = BareSchedule(text)
	if text == "" || strings.Contains(text, ": ") {
		return false
	}
	if IsAWSSchedule(text) || text[0] == '@' || strings.HasPrefix(strings.TrimPrefix(text, "CRON_"), "TZ=") {
		return true
	}
	first, rest, _ := strings.Cut(text, " ")
	second, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
	return first[0] != '-' && second != "---" && strings.Trim(first+second, "0123456789*?/,-H") == "" && (second != "" || first[0] == '*' || isStep(first))
}

// isStep reports whether a word is a cron field with a range and a step, such as 0-23/2. A date has more dashes or slashes.
func isStep(word string) bool {
	return strings.Count(word, "-") == 1 && strings.Count(word, "/") == 1
}

// BareSchedule removes the quotes and the comment from a schedule.
func BareSchedule(content string) string {
	text, _, _ := strings.Cut(strings.ReplaceAll(content, "\t", " "), " #")
	return strings.Trim(text, "\"'` ")
}

func readExpression(text string) *manifest.Entry {
	entry := &manifest.Entry{Kind: manifest.BareKind, Object: &manifest.Expression{Text: text}}
	if IsAWSSchedule(text) {
		entry.Object = manifest.NewWindow(entry, schedule.WindowSpec{Schedule: text, Bare: true})
	} else if _, err := schedule.ParseCron(text, time.UTC); err != nil {
		entry.Problems.Add(problem.Error, problem.Invalid, "", "%s", err.WithHint()).Fix = problem.Use(err.Replacement)
	}
	return entry
}

var (
	assignment      = regexp.MustCompile(`[^\s&|;]*=(?:"[^"]*"|'[^']*'|\$\([^)]*\)|\\.|[^\s&|;])*`)
	trailingComment = regexp.MustCompile(`[ \t]+#.*`)
)

// ReadCommentedZone warns of a comment after CRON_TZ, which crontab(5) does not allow.
func ReadCommentedZone(c manifest.Content) *manifest.Fault {
	at := trailingComment.FindStringIndex(c.Text)[0]
	comment := strings.TrimSpace(c.Text[at:])
	f := manifest.NewFault(problem.Comment, len(c.Text)-len(comment), len(c.Text), fmt.Sprintf(
		"cron won't find the time zone %s, because it reads a comment after `CRON_TZ` as part of the name. "+
			"Move the comment to its own line. The times shown assume that you have done so.", words.Code(c.Zone)))
	f.Severity = problem.Warning
	return f.MendedBy("Move the comment to its own line", tree.Edit{To: len(c.Text), Insert: comment + "\n" + c.Text[:at]})
}

// CutCommand splits a crontab line into its schedule and its command.
// The command is "" if the line is only a schedule, even one with too many fields.
func CutCommand(line string) (fields, command string) {
	words, count := strings.Fields(line), 0
	if len(words) > 0 && strings.Contains(words[0], "TZ=") {
		count++
	}
	switch {
	case count == len(words), words[count] == "@every", IsAWSSchedule(line):
		return line, ""
	case words[count][0] == '@':
		count++
	default:
		count += 5
	}
	for count < len(words) && words[count][0] != '#' && isCronField(words[count]) {
		count++
	}
	if count >= len(words) || words[count][0] == '#' {
		return line, ""
	}
	return strings.Join(words[:count], " "), strings.Join(words[count:], " ")
}

func isCronField(word string) bool {
	word = strings.ToUpper(strings.Trim(word, "\"'`"))
	for _, day := range []string{"SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"} {
		word = strings.ReplaceAll(word, day, "")
	}
	return strings.Trim(word, "0123456789*?/,-#LW") == ""
}

// ReadLine reads a schedule or a crontab line with Kubernetes' rules, and reports where a system cron would behave differently.
func ReadLine(line, zone string) *manifest.Entry {
	fields, command := CutCommand(line)
	if command == "" {
		fields = BareSchedule(line)
	} else if strings.HasSuffix(command, "|") { // No command ends in a pipe, so this is a row of a Markdown table.
		command = ""
	}
	if fields == "@reboot" {
		return &manifest.Entry{Kind: "@reboot line"}
	}
	if _, refusal := schedule.ParseCron(fields, nil); command != "" && refusal != nil && refusal.Replacement != "" && refusal.Kind == schedule.SevenForSunday {
		fields = refusal.Replacement
	}
	days := strings.Fields(fields)
	if zone != "" && !IsAWSSchedule(fields) && !strings.Contains(fields, "TZ=") {
		fields = "CRON_TZ=" + zone + " " + fields
	}
	entry := readExpression(fields)
	object, isCron := entry.Object.(*manifest.Expression)
	if !isCron || command == "" {
		return entry
	}
	object.Name = programOf(command)
	if len(days) == 5 && days[2] != "*" && days[4] != "*" && (days[2][0] == '*' || days[4][0] == '*') {
		entry.Problems.Add(problem.Warning, problem.BothDayFields, "",
			"Most system crons run this line only on days that match both day fields, because one of the fields starts with `*`. "+
				"The times shown follow Kubernetes, which runs it on days that match either field.")
	}
	entry.Problems.Add(problem.Note, problem.Crontab, "",
		"This crontab is simulated with Kubernetes' rules. Unlike Kubernetes, most system crons don't skip or repeat a fixed-time run at a DST change.")
	return entry
}

// programOf returns the name of the program that a command runs. It skips the user field of a system crontab, and the arguments, which may be secret.
func programOf(command string) (name string) {
	command = assignment.ReplaceAllString(command, " ")
	for _, step := range strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune("&|;", r) }) {
		words := strings.Fields(step)
		if slices.ContainsFunc(words[:min(2, len(words))], func(word string) bool { return word == "cd" || word == "test" || word == "[" }) {
			continue
		}
		for _, word := range words[:min(3, len(words))] {
			word, _, redirects := strings.Cut(word, ">")
			if word == "" || redirects && name != "" {
				return name
			}
			base := kube.NameIn(word)
			isPath := strings.ContainsAny(word[:1], "/.~$")
			switch {
			case word[0] == '-':
				return name
			case base == "" || kube.LabelValueFault(base) != "" || word == "root":
			case isPath && (name == "" || strings.Contains(word, "bin/") || strings.Contains(base, ".")):
				return base
			case name == "":
				name = base
			}
		}
		if name != "" {
			break
		}
	}
	return name
}

// HasComment reports whether a comment follows a setting's value.
func HasComment(value string) bool { return trailingComment.MatchString(value) }
