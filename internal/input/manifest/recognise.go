package manifest

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// promptLength measures a shell prompt: "$ ", "me@host:~$ ", "[root@host ~]# ", `PS C:\> `.
func promptLength(content string) int {
	for _, prompt := range []string{"$ ", "% ", "❯ ", "➜ ", "> "} {
		if content == strings.TrimSpace(prompt) && prompt != "> " {
			return len(content)
		}
		if rest, found := strings.CutPrefix(content, prompt); found && (prompt != "> " || isCommand(rest)) {
			return len(content) - len(strings.TrimLeft(rest, " "))
		}
	}
	end := strings.IndexAny(content, "$#%>")
	if end < 0 || end > longestPreamble || strings.Contains(content[:end], ": ") || content[0] == '-' || content[0] == '{' || content[0] == '"' {
		return 0
	}
	before := content[:end]
	windows := content[end] == '>' && (strings.HasPrefix(before, "PS") || strings.HasPrefix(content[1:], `:\`))
	typed := strings.TrimLeft(content[end+1:], " ")
	// A table's row may have an @ too, in @daily or further on in an image's digest, and then the > of <none>.
	user, _, hasHost := strings.Cut(before, "@")
	hasHost = hasHost && user != "" && !strings.HasSuffix(user, " ") && strings.Count(user, " ") < 3
	unix := hasHost || strings.HasPrefix(before, "~") || endsPrompt(content[:end+1], typed) && !isExpression(content)
	if !windows && (!unix || !strings.HasPrefix(content[end+1:]+" ", " ")) {
		return 0
	}
	return len(content) - len(typed)
}

// endsPrompt knows a prompt of any other make by what follows it. A comment's # and an arrow in prose are none.
func endsPrompt(before, typed string) bool {
	if len(before) < 2 || slices.Contains([]string{" #", "->", "=>"}, before[len(before)-2:]) {
		return false
	}
	return isCommand(typed) || typed == "" && strings.ContainsAny(before[len(before)-1:], "$#")
}

const longestPreamble = 500

// preambleLength measures what may stand before a program's name: sudo, AWS_PROFILE=live and ID=$(.
func preambleLength(content string) int {
	rest := content
	for len(content)-len(rest) < longestPreamble {
		word, after, _ := strings.Cut(rest, " ")
		name, value, assigns := strings.Cut(word, "=")
		assigns = assigns && !strings.ContainsAny(name, ":-{[\"")
		switch {
		case assigns && strings.HasPrefix(value, "$("):
			return len(content) - len(rest) + len(name+"=$(")
		case word != "sudo" && !assigns:
			return len(content) - len(rest)
		}
		rest = strings.TrimLeft(after, " ")
	}
	return 0
}

func isCommand(content string) bool {
	first, rest, _ := strings.Cut(content, " ")
	return (isKubectl(first) || isAWS(first)) && rest != "" || first == "cat" && strings.Contains(rest, "<<")
}

// mentionsChange spots a command that matters inside shell code that is not read, such as a loop.
func mentionsChange(text string) bool {
	if !strings.Contains(text, "kubectl ") && !strings.Contains(text, "oc ") {
		return strings.Contains(text, "create-maintenance-window")
	}
	return slices.ContainsFunc(command.Verbs(), func(verb string) bool {
		waits := verb == string(command.Wait) || verb == string(command.Status)
		return !waits && (strings.Contains(text, " "+verb+" ") || strings.HasSuffix(text, " "+verb))
	})
}

func isAWS(program string) bool { return strings.TrimSuffix(program, ".exe") == "aws" }

func isKubectl(program string) bool {
	return slices.Contains([]string{"kubectl", "oc", "k"}, strings.TrimSuffix(program, ".exe"))
}

// isCommandOutput knows lines such as "node/worker-1 cordoned".
func isCommandOutput(content string) bool {
	object, verb, _ := strings.Cut(content, " ")
	return strings.Contains(object, "/") && !strings.HasSuffix(object, ":") && slices.Contains(
		[]string{"created", "configured", "unchanged", "tainted", "untainted", "modified", "labeled", "cordoned", "uncordoned", "drained", "evicted", "scaled", "patched", "annotated", "restarted", "paused", "resumed", "rolled back", "image updated", "condition met"}, verb)
}

// heredocOf returns the word that ends a command's here-document, or "".
func heredocOf(words []command.Word) (delimiter string) {
	for i, word := range words {
		if _, rest, found := strings.Cut(word.Text, "<<"); found {
			delimiter, _, _ = strings.Cut(strings.TrimPrefix(rest, "-"), ">")
			if delimiter == "" && i+1 < len(words) {
				delimiter = words[i+1].Text
			}
		}
	}
	return delimiter
}

func namespaceOf(words []command.Word) (namespace string) {
	for i, word := range words {
		if flag, value, joined := strings.Cut(word.Text, "="); flag == "-n" || flag == "--namespace" {
			namespace = value
			if !joined && i+1 < len(words) {
				namespace = words[i+1].Text
			}
		}
	}
	return namespace
}

func isJSON(text string) bool {
	if strings.HasPrefix(text, "[") {
		text = text[tree.SkipSpace(text, 1):]
	}
	return strings.HasPrefix(text, "{") && strings.HasPrefix(text[tree.SkipSpace(text, 1):], `"`)
}

func isAWSExpression(text string) bool {
	name, _, found := strings.Cut(strings.ToLower(text), "(")
	return found && (name == "cron" || name == "rate" || name == "at")
}

// isExpression knows a bare schedule, well formed or not, from a line of YAML.
func isExpression(content string) bool {
	text, _ := cutCommand(content)
	text = bareExpression(text)
	if text == "" || strings.Contains(text, ": ") {
		return false
	}
	if isAWSExpression(text) || text[0] == '@' || strings.HasPrefix(strings.TrimPrefix(text, "CRON_"), "TZ=") {
		return true
	}
	first, rest, _ := strings.Cut(text, " ")
	second, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
	return first[0] != '-' && second != "---" && strings.Trim(first+second, "0123456789*?/,-H") == "" && (second != "" || first[0] == '*')
}

func bareExpression(content string) string {
	text, _, _ := strings.Cut(strings.ReplaceAll(content, "\t", " "), " #")
	return strings.Trim(text, "\"'` ")
}

// wordSpan returns the range of the shell word at the offset; offset 0 stands for the whole command.
func wordSpan(text string, at int) (from, to int) {
	words, _, _ := command.Split(text)
	for _, word := range words {
		if at > 0 && word.From == at {
			return word.From, word.To
		}
	}
	return 0, len(text)
}

// beginsEcho is true of a line that may go on to pipe a manifest into kubectl.
func beginsEcho(content string) bool {
	return strings.HasPrefix(content, "echo ") || strings.HasPrefix(content, "printf ")
}

// echoedManifest gives what echo or printf pipes into kubectl, if that is a manifest, and kubectl's own words.
func echoedManifest(words []command.Word) (manifest string, kubectl []command.Word) {
	pipe := slices.IndexFunc(words, func(word command.Word) bool { return strings.HasPrefix(word.Text, "|") })
	if pipe < 2 || !beginsEcho(words[0].Text+" ") {
		return "", nil
	}
	manifest = words[pipe-1].Text
	if !strings.Contains(manifest, "\n") && !isJSON(manifest) {
		manifest = strings.ReplaceAll(manifest, `\n`, "\n")
	}
	if !strings.Contains(manifest, "kind") || !strings.Contains(manifest, "apiVersion") {
		return "", nil
	}
	return manifest, words[pipe:]
}
