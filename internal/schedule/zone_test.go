package schedule

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryZoneInTheArchiveLoads(t *testing.T) {
	require.Contains(t, ZoneNames(), "America/Argentina/Ushuaia")
	for _, name := range ZoneNames() {
		_, err := LoadZone(name)
		assert.NoError(t, err)
	}
	for _, alias := range zoneAliases {
		assert.Contains(t, ZoneNames(), alias[1])
	}
}

func TestUnknownZonesGetASuggestion(t *testing.T) {
	for name, want := range map[string]string{
		"america/new_york": "America/New_York", "America/New York": "America/New_York", "Berlin": "Europe/Berlin",
		"Europe/Londn": "Europe/London", "UTC+2": "Etc/GMT-2", "GMT-0500": "Etc/GMT+5", "+05:30": "Asia/Kolkata",
		"PST": "America/Los_Angeles", "utc": "UTC", "UTC+99": "", "Local": "", "Mars/Olympus": "", "Europe": "", "../zoneinfo": "",
	} {
		_, err := LoadZone(name)
		assert.EqualError(t, err, "unknown time zone "+name)
		assert.Equal(t, want, SuggestZone(name), name)
	}
}
