package problem

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCodesListsEachThatTheSourceHas(t *testing.T) {
	giving := regexp.MustCompile(`(?:(?:problem\.|\()(?:Error|Warning|Note), |\b(?:[cC]ode\w*(?: +=|:| :=|, [\w.]+ :?=)) *|\b(?:warn|warning|newFault)\(|\bfail\(d, |\bcures\(l, |\badd\(|^\t\{)"([a-z]+(?:-[a-z]+)*)"`)
	var found []string
	require.NoError(t, fs.WalkDir(os.DirFS(".."), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile("../" + path)
		for line := range strings.Lines(string(source)) {
			for _, match := range giving.FindAllStringSubmatch(line, -1) {
				listed := strings.HasPrefix(match[0], "\t") || strings.HasPrefix(match[0], "add(")
				if !listed || path == "manifest/causes.go" || path == "schedule/cron_clock.go" {
					found = append(found, match[1])
				}
			}
		}
		return err
	}))
	slices.Sort(found)
	require.Equal(t, strings.Join(slices.Compact(found), " "), strings.Join(Codes(), " "))
}
