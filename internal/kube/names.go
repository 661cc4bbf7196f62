package kube

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// The functions named ...Fault return the API server's error for a name, or "" if the name is valid.

func isLowerOrDigit(c byte) bool  { return c-'a' < 26 || c-'0' < 10 }
func isLetterOrDigit(c byte) bool { return isLowerOrDigit(c) || c-'A' < 26 }

// shaped reports whether the text is non-empty and has only plain characters. The marks are also allowed, except at either end.
func shaped(text string, plain func(byte) bool, marks string) bool {
	for i := range len(text) {
		if !plain(text[i]) && (i == 0 || i == len(text)-1 || strings.IndexByte(marks, text[i]) < 0) {
			return false
		}
	}
	return text != ""
}

func tooLong(limit int) string { return "must be no more than " + strconv.Itoa(limit) + " characters" }

func dnsLabelFault(name string) string {
	switch {
	case len(name) > 63:
		return tooLong(63)
	case !shaped(name, isLowerOrDigit, "-"):
		return "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must start and end with an alphanumeric character (e.g. 'my-name',  or '123-abc', regex used for validation is '[a-z0-9]([-a-z0-9]*[a-z0-9])?')"
	}
	return ""
}

func subdomainFault(name string) string {
	if len(name) > 253 {
		return tooLong(253)
	}
	for part := range strings.SplitSeq(name, ".") {
		if !shaped(part, isLowerOrDigit, "-") {
			return `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')`
		}
	}
	return ""
}

// QualifiedNameFault checks the key of a label or a taint.
func QualifiedNameFault(key string) string {
	prefix, name, prefixed := strings.Cut(key, "/")
	if !prefixed {
		name = key
	} else if fault := subdomainFault(prefix); fault != "" {
		return "prefix part " + fault
	}
	switch {
	case name == "":
		return "name part must be non-empty"
	case len(name) > 63:
		return "name part " + tooLong(63)
	case !shaped(name, isLetterOrDigit, "-_."):
		return "name part must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]')"
	}
	return ""
}

// LabelValueFault checks the value of a label or a taint.
func LabelValueFault(value string) string {
	switch {
	case len(value) > 63:
		return tooLong(63)
	case value != "" && !shaped(value, isLetterOrDigit, "-_."):
		return "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or '12345', regex used for validation is '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')"
	}
	return ""
}

// ParseDecimal parses a value as Gt and Lt tolerations do. It must be an integer with no plus sign or leading zero.
func ParseDecimal(text string) (int64, bool) {
	value, err := strconv.ParseInt(text, 10, 64)
	unsigned := strings.TrimPrefix(text, "-")
	return value, err == nil && (text == "0" || unsigned[0] != '0' && unsigned[0] != '+')
}

// Suffix encodes a hash in the characters that Kubernetes uses for generated names.
func Suffix(hash uint64, length int) string {
	const alphabet = "bcdfghjklmnpqrstvwxz2456789"
	suffix := make([]byte, length)
	for i := range suffix {
		suffix[i] = alphabet[hash%uint64(len(alphabet))]
		hash /= uint64(len(alphabet))
	}
	return string(suffix)
}

// FindNamed returns the index of the ID that matches a name, namespace/name, Kind/name or full ID. If no ID or several IDs match, it returns a
// message that explains the problem.
func FindNamed(noun, name string, ids []string) (at int, missing string) {
	var names, fits []string
	for i, id := range ids {
		kind, _, _ := strings.Cut(id, "/")
		short := NameIn(id)
		names = append(names, short)
		if name == id || name == kind+"/"+short || strings.HasSuffix(id, "/"+name) {
			at, fits = i, append(fits, id)
		}
	}
	switch len(fits) {
	case 0:
		return 0, fmt.Sprintf("There is no %s named %s.", noun, words.Code(name)) + words.DidYouMean(name, names)
	case 1:
		return at, ""
	}
	return 0, fmt.Sprintf("%s could mean %s. Use the full name.", words.Code(name), words.Or(words.Codes(fits[:2])))
}

// IsNamespaceName reports whether a namespace can have that name.
func IsNamespaceName(name string) bool { return dnsLabelFault(name) == "" }
