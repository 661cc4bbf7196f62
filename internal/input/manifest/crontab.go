package manifest

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// takeSetting is for a crontab's NAME=value. Only CRON_TZ bears on the schedules below it.
func (s *splitter) takeSetting(l line) bool {
	name, value, found := strings.Cut(l.content, "=")
	name = strings.TrimSpace(name)
	if !found || !settingName.MatchString(name) || mentionsChange(l.content) {
		return false
	}
	bare := bareExpression(value)
	if strings.HasSuffix(name, "TZ") && strings.Contains(bare, " ") {
		return false // a schedule follows
	}
	s.flush(l.from)
	if name != "CRON_TZ" {
		return true
	}
	s.zone = bare
	if trailingComment.MatchString(value) {
		s.add(commentedZone, l.from+l.indent, l.from+l.indent+len(l.content), context{zone: bare})
	} else {
		s.use(l.from, l.next)
	}
	return true
}

var (
	settingName     = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)
	assignment      = regexp.MustCompile(`[^\s&|;]*=(?:"[^"]*"|'[^']*'|\$\([^)]*\)|\\.|[^\s&|;])*`)
	trailingComment = regexp.MustCompile(`[ \t]+#.*`)
)

// readCommentedZone warns of a comment after CRON_TZ, which crontab(5) does not allow.
func (c content) readCommentedZone() *parsed {
	at := trailingComment.FindStringIndex(c.text)[0]
	comment := strings.TrimSpace(c.text[at:])
	f := newFault(problem.Comment, len(c.text)-len(comment), len(c.text), "cron takes a comment after CRON_TZ for part of the time zone's name, so it will not find "+
		c.zone+". The times shown are those that you get once the comment has a line of its own.")
	f.Severity = problem.Warning
	return &parsed{fault: f.mendedBy("Move the comment above", tree.Edit{To: len(c.text), Insert: comment + "\n" + c.text[:at]})}
}

// cutCommand parts a crontab's line. The command is "" if the line is only a schedule, even one with too many fields.
func cutCommand(line string) (fields, command string) {
	words, count := strings.Fields(line), 0
	if len(words) > 0 && strings.Contains(words[0], "TZ=") {
		count++
	}
	switch {
	case count == len(words), words[count] == "@every", isAWSExpression(line):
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

// readCrontabLine reads it by Kubernetes' rules, and says where a system's cron has others.
func readCrontabLine(line, zone string) *Entry {
	fields, command := cutCommand(line)
	if command == "" {
		fields = bareExpression(line)
	}
	if fields == "@reboot" {
		return &Entry{Kind: "@reboot line"}
	}
	if _, refusal := schedule.ParseCron(fields, nil); command != "" && refusal != nil && refusal.Replacement != "" && refusal.Kind == schedule.SevenForSunday {
		fields = refusal.Replacement
	}
	days := strings.Fields(fields)
	if zone != "" && !isAWSExpression(fields) && !strings.Contains(fields, "TZ=") {
		fields = "CRON_TZ=" + zone + " " + fields
	}
	entry := readExpression(fields)
	object, isCron := entry.Object.(*Expression)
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

// withSchedule gives the file's text with another schedule on this line. Its command or comment stays, and its zone stays in the CRON_TZ above it.
func (s *Source) withSchedule(text string) string {
	setting, rest, _ := strings.Cut(text, " ")
	if zone, named := strings.CutPrefix(setting, "CRON_TZ="); named && s.zone != "" && !strings.Contains(s.text, "TZ=") {
		if zone != s.zone {
			return s.withZone(zone)
		}
		text = rest
	}
	fields, _ := cutCommand(s.text)
	fields, _, _ = strings.Cut(fields, " #")
	end := 0
	for _, field := range strings.Fields(fields) {
		end += strings.Index(s.text[end:], field) + len(field)
	}
	return s.replaced(tree.Edit{To: end, Insert: text})
}

// withZone mends the CRON_TZ that stands above this line.
func (s *Source) withZone(zone string) string {
	lines := strings.SplitAfter(s.File.Text[:s.from], "\n")
	for i, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "CRON_TZ") && strings.HasSuffix(bareExpression(strings.TrimSpace(line)), s.zone) {
			lines[i] = strings.Replace(line, s.zone, zone, 1)
		}
	}
	return strings.Join(lines, "") + s.File.Text[s.from:]
}

// Program is what it runs if it is a crontab's line, and otherwise "".
func (it *Item) Program() string {
	if line, ok := it.Object.(*Expression); ok {
		return line.Name
	}
	return ""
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
