package repo

import (
	"encoding/json"
	"errors"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/kubewhen/kubewhen/internal/input/folder"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

var errOffline = errors.New("kubewhen doesn't use the network")

type noNetwork struct{}

func (noNetwork) RoundTrip(*http.Request) (*http.Response, error) { return nil, errOffline }

// Kustomize downloads any patch or generator's file that is a URL, and has no setting against that. It uses the default transport,
// which nothing else in this program needs.
func init() { http.DefaultTransport = noNetwork{} }

// remote matches every entry that Kustomize would clone with git or download.
var remote = regexp.MustCompile(`(?i)^(?:git::|(?:ssh|https?|file)://|[a-z][a-z0-9-]*@|github\.com[/:])`)

// credentials matches the parts of a URL that may hold a token.
var credentials = regexp.MustCompile(`//[^/]*@|\?.*`)

// offlineDisk gives Kustomize its files. It withholds a kustomization that has a remote base, so that Kustomize never runs git.
type offlineDisk struct {
	filesys.FileSystem
	root   string // This is the kustomization file that is built, as the user named it.
	edited map[string]string

	refusal        manifest.File
	kustomization  string // Kustomize is about to read this kustomization, which has another name if it is behind a symbolic link.
	lastRead       string
	kustomizations [][2]string // These are the path and the text of each one that has been read.
}

// foldersOf lists the entries that may be other kustomizations.
func foldersOf(k *types.Kustomization) []string {
	return slices.Concat(k.Resources, k.Bases, k.Components, k.Generators, k.Transformers, k.Validators) //nolint:staticcheck // Kustomize still builds bases.
}

func (d *offlineDisk) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	if _, isEdited := d.edited[path]; isEdited && !isFile(path) {
		return filesys.ConfirmedDir(filepath.Dir(path)), filepath.Base(path), nil
	}
	dir, name, err := d.FileSystem.CleanedAbs(path)
	if err == nil && folder.IsKustomization(filepath.ToSlash(path)) {
		d.kustomization = dir.Join(name)
	}
	return dir, name, err
}

func (d *offlineDisk) ReadFile(path string) ([]byte, error) {
	text, isEdited := d.edited[path]
	if !isEdited {
		content, err := d.FileSystem.ReadFile(path)
		if err != nil {
			return nil, err
		}
		text = string(content)
	}
	d.lastRead = path
	if slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(path)) {
		text = lines.Decode(text)
	}
	var k types.Kustomization
	isValid := path == d.kustomization && k.Unmarshal([]byte(text)) == nil && k.CheckEmpty() == nil
	if !isValid { // Kustomize reports any error itself.
		return []byte(text), nil
	}
	d.kustomizations = append(d.kustomizations, [2]string{path, text})
	if at := slices.IndexFunc(foldersOf(&k), remote.MatchString); at >= 0 {
		entry := foldersOf(&k)[at]
		file, line := d.mentionOf(entry)
		d.refusal = unbuilt("Kustomization", file, line, errorf("%s is a remote base, and kubewhen doesn't use the network. "+
			"Copy it into the repository, or pipe the output of %s to kubewhen.",
			words.Code(credentials.ReplaceAllStringFunc(entry, func(part string) string { return strings.Repeat("/", strings.Count(part[:min(2, len(part))], "/")) })),
			words.Code("kubectl kustomize "+words.Shell(filepath.Dir(d.root)))))
		return nil, errOffline
	}
	// A Secret's files are seldom checked in, and its values don't matter.
	for i := range k.SecretGenerator {
		sources := &k.SecretGenerator[i].KvPairSources
		isMissing := func(source string) bool {
			return !isFile(filepath.Join(filepath.Dir(path), source[strings.IndexByte(source, '=')+1:]))
		}
		if sources.EnvSource != "" && isMissing(sources.EnvSource) {
			sources.EnvSource = ""
		}
		sources.FileSources, sources.EnvSources = slices.DeleteFunc(sources.FileSources, isMissing), slices.DeleteFunc(sources.EnvSources, isMissing)
	}
	if len(d.kustomizations) == 1 {
		k.BuildMetadata = append(k.BuildMetadata, types.OriginAnnotations)
	}
	return json.Marshal(k)
}

// mentionOf finds the last kustomization that has a word, and the word's line. Without one, it gives the top of the root.
func (d *offlineDisk) mentionOf(word string) (file string, line int) {
	for _, k := range slices.Backward(d.kustomizations) {
		if before, _, found := strings.Cut(k[1], word); found {
			return d.shown(k[0]), 1 + strings.Count(before, "\n")
		}
	}
	return d.root, 1
}

// shown writes an absolute path in the way that the user wrote the root.
func (d *offlineDisk) shown(path string) string {
	dir := filepath.Dir(d.root)
	relative, _ := filepath.Rel(resolved(dir), path) // Both paths are absolute.
	return filepath.Join(dir, relative)
}
