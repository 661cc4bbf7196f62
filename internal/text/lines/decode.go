package lines

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// ByteOrderMark can appear at the start of any file, and therefore also in the middle of concatenated files.
const ByteOrderMark = "\ufeff"

// Decode reads a file's bytes as UTF-8 or UTF-16. PowerShell writes UTF-16 when output is redirected with >.
func Decode(text string) string {
	if first, second, isUTF16 := byteOrder(text); isUTF16 {
		text = decodeUTF16(text, first, second)
	} else if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\ufffd")
	}
	text = strings.TrimPrefix(text, ByteOrderMark)
	if !strings.Contains(strings.TrimSuffix(text, "\n"), "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return text
}

// byteOrder gives the shifts of the first and the second byte of each UTF-16 unit.
func byteOrder(data string) (firstShift, secondShift int, isUTF16 bool) {
	switch {
	case strings.HasPrefix(data, "\xff\xfe"), len(data) > 3 && data[0] != 0 && data[1] == 0 && data[3] == 0:
		return 0, 8, true
	case strings.HasPrefix(data, "\xfe\xff"), len(data) > 3 && data[0] == 0 && data[1] != 0 && data[2] == 0:
		return 8, 0, true
	}
	return 0, 0, false
}

func decodeUTF16(data string, firstShift, secondShift int) string {
	unit := func() rune { return rune(data[0])<<firstShift | rune(data[1])<<secondShift }
	var text strings.Builder
	text.Grow(len(data) / 2)
	for ; len(data) >= 2; data = data[2:] {
		r := unit()
		if utf16.IsSurrogate(r) && len(data) >= 4 {
			data = data[2:]
			r = utf16.DecodeRune(r, unit())
		}
		text.WriteRune(r)
	}
	return text.String()
}
