package schedule

import (
	"io/fs"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestExpandingTransitionsDoesNotChangeAZone(t *testing.T) {
	for _, name := range ZoneNames() {
		data, err := fs.ReadFile(zoneFiles(), name)
		require.NoError(t, err)
		slim, err := time.LoadLocationFromTZData(name, data)
		require.NoError(t, err)
		full, err := loadExpanded(name, data)
		require.NoError(t, err)
		for at := time.Date(1965, 1, 1, 0, 0, 0, 0, time.UTC); at.Year() < 2105; at = at.AddDate(0, 5, 3) {
			_, change := at.In(slim).ZoneBounds()
			for _, moment := range []time.Time{at, change.Add(-time.Second), change} {
				const layout = time.RFC3339 + " MST"
				if want, got := moment.In(slim).Format(layout), moment.In(full).Format(layout); want != got {
					require.Equal(t, want, got, name)
				}
			}
		}
	}
}
