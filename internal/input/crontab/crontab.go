// Package crontab reads a schedule that stands on a line of its own, with or without a command after it.
package crontab

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// IsAWSSchedule reports whether the text begins as cron(, rate( or at( does.
func IsAWSSchedule(text string) bool {
	name, _, found := strings.Cut(strings.ToLower(text), "(")
	return found && (name == "cron" || name == "rate" || name == "at")
}

// IsSchedule knows a bare schedule, well formed or not, from a line of YAML.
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
	return first[0] != '-' && second != "---" && strings.Trim(first+second, "0123456789*?/,-H") == "" && (second != "" || first[0] == '*')
}

// BareSchedule takes the quotes and the comment off a schedule.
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
	f := manifest.NewFault(problem.Comment, len(c.Text)-len(comment), len(c.Text), "cron takes a comment after CRON_TZ for part of the time zone's name, so it will not find "+
		c.Zone+". The times shown are those that you get once the comment has a line of its own.")
	f.Severity = problem.Warning
	return f.MendedBy("Move the comment above", tree.Edit{To: len(c.Text), Insert: comment + "\n" + c.Text[:at]})
}

// CutCommand parts a crontab's line. The command is "" if the line is only a schedule, even one with too many fields.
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

// ReadLine reads it by Kubernetes' rules, and says where a system's cron has others.
func ReadLine(line, zone string) *manifest.Entry {
	fields, command := CutCommand(line)
	if command == "" {
		fields = BareSchedule(line)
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
		entry.Problems.Add(problem.Warning, problem.BothDayFields, "", "Since one day field begins with *, most systems' cron wants both to match. Kubernetes, and so this page, takes either.")
	}
	entry.Problems.Add(problem.Note, problem.Crontab, "", "A crontab is read by Kubernetes' rules. Most systems' cron differs at a clock change: a run at a fixed hour is neither lost nor doubled.")
	return entry
}

// programOf names what a command runs. It passes over the user of a system's crontab, and arguments, which may be secret.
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
