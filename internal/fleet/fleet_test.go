package fleet_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/internal/fleet"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
)

func TestOnlyLinesThatFireAlikeShareTheirRuns(t *testing.T) {
	const crontab = "0 * * * * /bin/a\n0 */6 * * * /bin/b\n0 * * * * /bin/c\nCRON_TZ=Asia/Tokyo\n0 */6 * * * /bin/d\n"
	start := time.Date(2027, 3, 13, 0, 30, 0, 0, time.UTC)
	run := sim.New(manifest.NewLoader().Load(manifest.File{Text: crontab}), sim.Options{Now: start}).Finish()
	picture := fleet.New(run, start, 24*time.Hour).Finish()
	var runs, firstHours []int
	for _, row := range picture.Rows {
		runs, firstHours = append(runs, row.Runs), append(firstHours, row.First.UTC().Hour())
	}
	assert.Equal(t, []int{24, 4, 24, 4}, runs)
	assert.Equal(t, []int{1, 6, 1, 3}, firstHours)
	assert.EqualValues(t, 3, picture.MostJobs.Jobs)
}
