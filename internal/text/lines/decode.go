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
	switch {
	case strings.HasPrefix(text, "\xff\xfe"), len(text) > 3 && text[0] != 0 && text[1] == 0 && text[3] == 0:
		text = decodeUTF16(text, 0, 8)
	case strings.HasPrefix(text, "\xfe\xff"), len(text) > 3 && text[0] == 0 && text[1] != 0 && text[2] == 0:
		text = decodeUTF16(text, 8, 0)
	case !utf8.ValidString(text):
		text = strings.ToValidUTF8(text, "\ufffd")
	}
	text = strings.TrimPrefix(text, ByteOrderMark)
	if !strings.Contains(strings.TrimSuffix(text, "\n"), "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return text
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
