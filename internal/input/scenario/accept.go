package scenario

import (
	"regexp"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Acceptance selects findings that must not fail the review.
type Acceptance struct {
	Cause  string `help:"The cause or the code of the findings to accept. By default, any cause matches." enum:"refused unschedulable never-ready shared-volume pdb-allows-none eviction-blocked webhook colocated zonal-volume local-volume no-headroom hpa-max no-other-node control-plane stuck-on-node not-replaced inert-rule no-requests unknown not-reviewed single-zone no-pdb update-strategy spread-rule single-replica pile-up schedule"`
	Object string `help:"The objects whose findings are accepted, as <Kind/namespace/name>. A <*> matches any text. By default, any object matches."`
	Reason string `help:"Why these findings are acceptable. The review shows this beside them."`
}

// Objects returns the pattern that the IDs of the accepted objects match.
func (a Acceptance) Objects() *regexp.Regexp {
	if a.Object == "" {
		return regexp.MustCompile("")
	}
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(a.Object, "?")), `\*`, ".*") + "$")
}

func (a Acceptance) validate(path string, problems *problem.List) {
	if a.Cause == "" && a.Object == "" {
		problems.Required(path+".cause", "set `cause`, `object` or both, to say which findings are accepted")
	}
	if strings.TrimSpace(a.Reason) == "" {
		problems.Required(path+".reason", "say why these findings are acceptable, such as `reason: Internal tools may be down for minutes`")
	}
}
