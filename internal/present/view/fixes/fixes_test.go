package fixes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/present/view/fixes"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

func TestAnAppliedFixShowsItsEffectsInABeforeAndAfterTable(t *testing.T) {
	html := ui.Render(fixes.Applied(&fix.Fix{Title: "Uncordon node `n1`", Claim: "all pods are scheduled", Effects: []whatif.Difference{
		{Topic: "if a node is drained", Subject: "`web`", Before: "stays up", After: "blocks the drain", Worse: true},
		{Topic: "availability", Subject: "`search`", Before: "never starts", After: "running"},
	}}, false))
	assert.Contains(t, html, "Uncordon node <code>n1</code>. Verified in simulation: all pods are scheduled.")
	assert.Contains(t, html, `<td>stays up</td><td>blocks the drain <span class="badge warn">Worse</span></td>`)
	assert.Contains(t, html, `<th scope="col">Before</th><th scope="col">After</th>`)
	assert.Contains(t, html, "<td>never starts</td><td>running</td>")
	assert.NotContains(t, html, "`")
}
