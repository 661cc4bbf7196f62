package shell

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/crontab"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// PromptLength measures a shell prompt: "$ ", "me@host:~$ ", "[root@host ~]# ", `PS C:\> `.
func PromptLength(content string) int {
	for _, prompt := range []string{"$ ", "% ", "❯ ", "➜ ", "> "} {
		if content == prompt[:len(prompt)-1] && prompt != "> " {
			return len(content)
		}
		if rest, found := strings.CutPrefix(content, prompt); found && (prompt != "> " || IsCommand(rest)) {
			return len(content) - len(strings.TrimLeft(rest, " "))
		}
	}
	end := strings.IndexAny(content, "$#%>")
	if end < 0 || end > LongestPreamble || strings.Contains(content[:end], ": ") || content[0] == '-' || content[0] == '{' || content[0] == '"' {
		return 0
	}
	before := content[:end]
	windows := content[end] == '>' && (strings.HasPrefix(before, "PS") || strings.HasPrefix(content[1:], `:\`))
	typed := strings.TrimLeft(content[end+1:], " ")
	// A table row can look like a prompt, because it may have an @ (in @daily or an image digest) followed by the > of <none>.
	user, _, hasHost := strings.Cut(before, "@")
	hasHost = hasHost && user != "" && !strings.HasSuffix(user, " ") && strings.Count(user, " ") < 3
	unix := hasHost || strings.HasPrefix(before, "~") || endsPrompt(content[:end+1], typed) && !crontab.IsSchedule(content)
	if !windows && (!unix || !strings.HasPrefix(content[end+1:]+" ", " ")) {
		return 0
	}
	return len(content) - len(typed)
}

// endsPrompt recognizes a custom prompt by the command that follows it. A # that starts a comment and an arrow in prose don't count.
func endsPrompt(before, typed string) bool {
	if len(before) < 2 || slices.Contains([]string{" #", "->", "=>"}, before[len(before)-2:]) {
		return false
	}
	return IsCommand(typed) || typed == "" && strings.ContainsAny(before[len(before)-1:], "$#")
}

// LongestPreamble bounds the search for a prompt, and for what comes before a program's name.
const LongestPreamble = 500

// PreambleLength measures what may come before a program's name, such as sudo, AWS_PROFILE=live or ID=$(.
func PreambleLength(content string) int {
	rest := content
	for len(content)-len(rest) < LongestPreamble {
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

// IsCommand reports whether a line begins with kubectl, oc or aws, or with cat and a here-document.
func IsCommand(content string) bool {
	first, rest, _ := strings.Cut(content, " ")
	return (isKubectl(first) || IsAWS(first)) && rest != "" || first == "cat" && strings.Contains(rest, "<<")
}

// MentionsChange reports whether unsupported shell code, such as a loop, contains a command that would change the cluster.
func MentionsChange(text string) bool {
	if !strings.Contains(text, "kubectl ") && !strings.Contains(text, "oc ") {
		return strings.Contains(text, "create-maintenance-window")
	}
	return slices.ContainsFunc(command.Verbs(), func(verb string) bool {
		waits := verb == string(command.Wait) || verb == string(command.Status)
		return !waits && (strings.Contains(text, " "+verb+" ") || strings.HasSuffix(text, " "+verb))
	})
}

// IsAWS reports whether a program is the AWS CLI.
func IsAWS(program string) bool { return strings.TrimSuffix(program, ".exe") == "aws" }

func isKubectl(program string) bool {
	return slices.Contains([]string{"kubectl", "oc", "k"}, strings.TrimSuffix(program, ".exe"))
}

// HeredocOf returns the word that ends a command's here-document, or "".
func HeredocOf(words []command.Word) (delimiter string) {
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

// NamespaceOf gives the value of a command's -n, or "".
func NamespaceOf(words []command.Word) (namespace string) {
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

// BeginsEcho reports whether a line starts with echo or printf, and so may pipe a manifest into kubectl.
func BeginsEcho(content string) bool {
	return strings.HasPrefix(content, "echo ") || strings.HasPrefix(content, "printf ")
}

// EchoedManifest returns the manifest that echo or printf pipes into kubectl, and the words of the kubectl command. It returns nothing for other commands.
func EchoedManifest(words []command.Word) (manifest string, kubectl []command.Word) {
	pipe := slices.IndexFunc(words, func(word command.Word) bool { return strings.HasPrefix(word.Text, "|") })
	if pipe < 2 || !BeginsEcho(words[0].Text+" ") {
		return "", nil
	}
	manifest = words[pipe-1].Text
	if !strings.Contains(manifest, "\n") && !tree.BeginsJSON(manifest) {
		manifest = strings.ReplaceAll(manifest, `\n`, "\n")
	}
	if !strings.Contains(manifest, "kind") || !strings.Contains(manifest, "apiVersion") {
		return "", nil
	}
	return manifest, words[pipe:]
}
