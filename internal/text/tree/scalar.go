package tree

import (
	"strconv"
	"strings"
)

// plainKind returns the type of an unquoted scalar. Like kubectl, it follows YAML 1.1, in which yes is a boolean and 0100 is a number.
func plainKind(text string) Kind {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Null
	case "true", "True", "TRUE", "false", "False", "FALSE",
		"y", "Y", "yes", "Yes", "YES", "on", "On", "ON",
		"n", "N", "no", "No", "NO", "off", "Off", "OFF":
		return Bool
	}
	if isNumber(text) {
		return Number
	}
	return String
}

func isNumber(text string) bool {
	if !strings.ContainsRune("+-.0123456789", rune(text[0])) {
		return false
	}
	text = strings.ReplaceAll(text, "_", "")
	if strings.Trim(text, "+-.0123456789eE") == "" {
		if strings.Count(text, ".") > 1 {
			return false
		}
		_, err := strconv.ParseFloat(text, 64)
		return err == nil
	}
	if !strings.ContainsAny(text, "xob") {
		return false
	}
	_, err := strconv.ParseInt(text, 0, 64)
	return err == nil
}

// Integer reads a Number that is whole.
func (n *Node) Integer() (int64, bool) {
	if !n.Is(Number) {
		return 0, false
	}
	text := strings.ReplaceAll(n.Text, "_", "")
	if value, err := strconv.ParseInt(text, 0, 64); err == nil {
		return value, true
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || value > 1<<53 || value < -1<<53 || value != float64(int64(value)) {
		return 0, false
	}
	return int64(value), true
}
