package kube

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Longest is the longest duration that the input may contain. The sum of two such durations still fits in a time.Duration.
const Longest = 36500 * 24 * time.Hour

// Forever is longer than any other duration, and stands for something that never happens.
const Forever = time.Duration(math.MaxInt64)

var errDuration = errors.New("expected a duration between 0s and 36500d, such as `90s`, `10m`, `1h30m` or `2d`")

// ParseDuration parses a Go duration, and also accepts days.
func ParseDuration(text string) (time.Duration, error) {
	text = strings.ReplaceAll(text, " ", "")
	var days float64
	if count, rest, found := strings.Cut(text, "d"); found {
		var err error
		days, err = strconv.ParseFloat(count, 64)
		if err != nil || !(days >= 0 && days <= Longest.Hours()/24) {
			return 0, errDuration
		}
		text = "0s" + rest
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 || d > Longest-time.Duration(days*24*float64(time.Hour)) {
		return 0, errDuration
	}
	return d + time.Duration(days*24*float64(time.Hour)), nil
}

// Seconds converts a field in seconds, which may be any int64, without overflow.
func Seconds(seconds int64) time.Duration {
	return time.Duration(max(0, min(seconds, int64(Longest/time.Second)))) * time.Second
}

// Duration is a field that holds a duration.
type Duration struct{ time.Duration }

// Decode parses the field with ParseDuration.
func (d *Duration) Decode(n *tree.Node) (err error) {
	d.Duration, err = ParseDuration(n.Text)
	return err
}

// Encode is the reverse of Decode.
func (d *Duration) Encode() *tree.Node {
	if d.Duration%time.Second != 0 {
		return tree.Str(d.String())
	}
	return tree.Str(words.Duration(d.Duration))
}

// Suggest adds the unit "s" to a bare number. It returns "" for any other value.
func (d *Duration) Suggest(n *tree.Node) string {
	if seconds, whole := n.Integer(); whole && seconds >= 0 {
		return n.Text + "s"
	}
	return ""
}

// Or returns the duration, or the fallback if the field is not set.
func (d *Duration) Or(fallback time.Duration) time.Duration {
	return Or(d, Duration{fallback}).Duration
}
