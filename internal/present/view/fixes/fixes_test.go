package fixes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/present/view/fixes"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

func TestAnAppliedFixShowsItsEffectsInABeforeAndAfterTable(t *testing.T) {
	html := ui.Render(fixes.Applied(&whatif.Fix{Title: "Uncordon node `n1`", Claim: whatif.NonePending, Effects: []whatif.Difference{
		{Change: "`web` blocks a node drain.", Worse: true},
		{Topic: "availability", Subject: "`search`", Before: "never starts", After: "running"},
	}}))
	assert.Contains(t, html, "Uncordon node <code>n1</code>. Verified in simulation: all pods are scheduled.")
	assert.Contains(t, html, "Worse</span> <code>web</code> blocks a node drain.")
	assert.Contains(t, html, `<th scope="col">Before</th><th scope="col">After</th>`)
	assert.Contains(t, html, "<td>never starts</td><td>running</td>")
	assert.NotContains(t, html, "`")
}
