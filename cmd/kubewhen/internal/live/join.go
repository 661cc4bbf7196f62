package live

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

var emptyList = regexp.MustCompile(`^\s*(?:$|\{[^\[]*"items":\s*\[\s*\])`)

// join makes one file of the lists. Its warning names the kinds that are missing.
func (c *Cluster) join(listings []listing) (manifest.File, error) {
	dump := manifest.File{Name: dumpName, IsGenerated: true, IsLive: true}
	var texts, forbidden, partial, sentences []string
	isAnyListed := false
	for _, l := range listings {
		switch {
		case l.err != nil && l.resource == settings: // Few users may read kube-system, and the review says what it assumes in their place.
		case isForbidden(l.err):
			forbidden = append(forbidden, l.resource)
		case l.err != nil:
			sentences = append(sentences, fmt.Sprintf("Listing %s failed: %s", words.Code(l.resource), words.Sentence(l.err.Error())))
		default:
			isAnyListed = isAnyListed || l.resource != settings
			if l.isPartial {
				partial = append(partial, l.resource)
			}
			if !emptyList.MatchString(l.file.Text) {
				texts, dump.Slim = append(texts, l.file.Text), dump.Slim+l.file.Slim
			}
			dump.OverLimit = cmp.Or(dump.OverLimit, l.file.OverLimit)
		}
	}
	if !isAnyListed {
		return dump, problem.Sentence("The cluster can't be read, because you may not list anything in all namespaces. " +
			"Name a namespace that you may read with `-n`, or choose other credentials with `--context`.")
	}
	if partial != nil {
		sentences = append(sentences, fmt.Sprintf("You may list %s only in the namespace %s.", words.And(words.Codes(partial)), words.Code(c.ownNamespace())))
	}
	if forbidden != nil {
		sentences = append(sentences, fmt.Sprintf("You may not list %s.", words.And(words.Codes(forbidden))))
	}
	if sentences != nil {
		dump.Failure = &problem.Problem{Severity: problem.Warning, Code: problem.NotListed,
			Message: words.Sentences(append([]string{"The dump is incomplete, so the results may be wrong."}, sentences...)...)}
	}
	dump.Text = strings.Join(texts, "\n")
	return dump, nil
}
