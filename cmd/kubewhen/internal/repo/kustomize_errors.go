package repo

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

var (
	// wrapping matches what Kustomize puts before an error for each kustomization and transformer that it has passed through.
	wrapping = regexp.MustCompile(`(?s)^.*(?:recursed accumulation of path '[^']*': |accumulating (?:resources|components): |accumulation err='|accumulateDirectory: "|with config: .\n.*\n.: )`)
	// quoting matches the point from which an error quotes a manifest, a patch or a literal, any of which may hold a secret.
	quoting = regexp.MustCompile(`(?s)(?:(?:in object|from|patch:|for) *[{\[]|map\[|\{"|node contents|\n).*`)
	// missingFile and malformed match the causes that Kustomize follows with a misleading second attempt.
	missingFile  = regexp.MustCompile(`(?:lstat|open) (.*?): no such file or directory`)
	malformed    = regexp.MustCompile(`(?:MalformedYAMLError|invalid Kustomization): yaml: line (\d+): (.*?)(?: in File: |['"]*$)`)
	unknownField = regexp.MustCompile(`invalid Kustomization: json: unknown field \\*"(\w+)`)
	// needsFlag matches what kustomize build allows only with a flag.
	needsFlag = regexp.MustCompile(`--enable-|plugins disabled|security; `)
)

// explain turns Kustomize's error into the one that the user sees.
func (d *offlineDisk) explain(err error) manifest.File {
	message := err.Error()
	if strings.Contains(message, errOffline.Error()) {
		file, line := d.mentionOf("://")
		return cannotBuild(file, line, "It names a file by its URL, and kubewhen doesn't use the network. Save the file in the repository.")
	}
	if match := missingFile.FindStringSubmatch(message); match != nil {
		file, line := d.mentionOf(filepath.Base(match[1]))
		return cannotBuild(file, line, "The file %s doesn't exist. Create it, or remove it from the kustomization.", words.Code(d.shown(match[1])))
	}
	if match := malformed.FindStringSubmatch(message); match != nil {
		line, _ := strconv.Atoi(match[1])
		return cannotBuild(d.shown(d.lastRead), line, "The YAML is invalid near this line: %s.", match[2])
	}
	if match := unknownField.FindStringSubmatch(message); match != nil {
		content, _ := os.ReadFile(d.lastRead) // Kustomize has just read it.
		before, _, _ := strings.Cut(lines.Decode(string(content)), match[1])
		return cannotBuild(d.shown(d.lastRead), 1+strings.Count(before, "\n"), "A kustomization has no field %s. Check its spelling.", words.Code(match[1]))
	}
	if strings.Contains(message, "loading KV pairs") { // The rest quotes a generator's values.
		return cannotBuild(d.root, 1, "A `secretGenerator` or a `configMapGenerator` has an entry that isn't `KEY=VALUE` in UTF-8, or a file that it may not read.")
	}
	cause := strings.Trim(quoting.ReplaceAllString(wrapping.ReplaceAllString(message, ""), ""), ": ")
	advice := "To see the whole error, run " + words.Code("kubectl kustomize "+words.Shell(filepath.Dir(d.root))) + "."
	if needsFlag.MatchString(cause) {
		advice = "kubewhen builds without plugins and flags, so build it yourself and pipe the result to kubewhen."
	}
	return cannotBuild(d.root, 1, "It says: %s %s", words.Sentence(strings.ReplaceAll(cause, resolved(".")+string(filepath.Separator), "")), advice)
}

func cannotBuild(file string, line int, format string, args ...any) manifest.File {
	return unbuilt("Kustomization", file, line, errorf("Kustomize can't build this folder. "+format, args...))
}
