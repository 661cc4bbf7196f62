package lines

import (
	"strings"
	"unicode/utf16"
)

// Encode is the reverse of Decode for a text that has been edited. It returns the bytes to save in place of the original bytes.
// The lines that didn't change keep their bytes, and the others get the original's encoding.
// A new line ends like the line whose place it takes.
func Encode(edited, original string) string {
	if first, second, isUTF16 := byteOrder(original); isUTF16 {
		var encoded []byte
		for _, unit := range utf16.Encode([]rune(Encode(edited, decodeUTF16(original, first, second)))) {
			encoded = append(encoded, byte(unit>>first), byte(unit>>second))
		}
		return string(encoded)
	}
	body, separator := strings.TrimPrefix(original, ByteOrderMark), "\n"
	if !strings.Contains(body, "\n") && strings.Contains(body, "\r") {
		separator = "\r"
	}
	saved := strings.SplitAfter(body, separator)
	before := Unix(strings.ToValidUTF8(strings.ReplaceAll(body, separator, "\n"), "\ufffd"))
	var out strings.Builder
	out.WriteString(original[:len(original)-len(body)])
	offset, line := 0, 0
	for _, edit := range Edits(before, Unix(edited)) {
		kept := count(before[offset:edit.Start])
		ending := separator
		if strings.HasSuffix(saved[max(0, min(line+kept, len(saved)-2))], "\r\n") { // The last line has no ending.
			ending = "\r\n"
		}
		out.WriteString(strings.Join(saved[line:line+kept], ""))
		out.WriteString(strings.ReplaceAll(edit.New, "\n", ending))
		offset, line = edit.End, line+kept+count(before[edit.Start:edit.End])
	}
	return out.String() + strings.Join(saved[line:], "")
}

// Unix replaces Windows line endings.
func Unix(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// count returns the number of lines, including a last line that has no ending.
func count(text string) (lines int) {
	for range strings.Lines(text) {
		lines++
	}
	return lines
}
