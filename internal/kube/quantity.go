package kube

import (
	"cmp"
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/tree"
)

// Quantity is an amount of a resource. Both numbers are rounded away from zero, and stop at the ends of int64.
type Quantity struct {
	Value, Milli int64
	Text         string
}

// ResourceList maps resource names to amounts.
type ResourceList map[string]Quantity

var (
	errQuantityFormat = errors.New("quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'")
	errQuantitySuffix = errors.New("unable to parse quantity's suffix")
)

const digits = "0123456789"

// ParseQuantity reads 500m, 1.5Gi or 1e3.
func ParseQuantity(text string) (Quantity, error) {
	if text == "" {
		return Quantity{}, errQuantityFormat
	}
	whole, rest := takeDigits(trimSign(text))
	var fraction string
	if strings.HasPrefix(rest, ".") {
		fraction, rest = takeDigits(rest[1:])
	}
	if strings.TrimLeft(trimSign(strings.TrimLeft(rest, "eEinumkKMGTP")), digits) != "" {
		return Quantity{}, errQuantityFormat
	}
	tens, kibis, ok := suffixScale(rest)
	if !ok {
		return Quantity{}, errQuantitySuffix
	}
	number := whole + fraction
	if number == "" && (kibis > 4 || tens < -9) { // the API server takes a bare suffix for zero, but for these
		return Quantity{}, errQuantityFormat
	}
	for range kibis {
		number = times1024(number)
	}
	tens -= len(fraction)
	q := Quantity{Value: ceiling(number, tens), Milli: ceiling(number, tens+3), Text: text}
	if text[0] == '-' {
		q.Value, q.Milli = -q.Value, -q.Milli
	}
	return q, nil
}

func trimSign(text string) string {
	if strings.HasPrefix(text, "+") || strings.HasPrefix(text, "-") {
		return text[1:]
	}
	return text
}

func takeDigits(text string) (number, rest string) {
	rest = strings.TrimLeft(text, digits)
	return text[:len(text)-len(rest)], rest
}

func suffixScale(suffix string) (tens, kibis int, ok bool) {
	switch {
	case suffix == "":
		return 0, 0, true
	case len(suffix) == 1:
		i := strings.Index("num kMGTPE", suffix)
		return 3 * (i - 3), 0, i >= 0
	case suffix[1:] == "i":
		i := strings.IndexByte("KMGTPE", suffix[0])
		return 0, i + 1, i >= 0
	}
	exponent, err := strconv.ParseInt(suffix[1:], 10, 32)
	return int(exponent), 0, err == nil && suffix[0]|0x20 == 'e'
}

// times1024 multiplies decimal digits. math/big would do it, at a tenth of the engine's size.
func times1024(number string) string {
	product := []byte("0000" + number)
	carry := 0
	for i := len(product) - 1; i >= 0; i-- {
		carry += int(product[i]-'0') * 1024
		product[i] = '0' + byte(carry%10)
		carry /= 10
	}
	return string(product)
}

// ceiling rounds number × 10^tens up to a whole number.
func ceiling(number string, tens int) int64 {
	number = strings.TrimLeft(number, "0")
	if number == "" {
		return 0
	}
	if len(number)+tens > len("9223372036854775807") {
		return math.MaxInt64
	}
	number += strings.Repeat("0", max(tens, 0))
	cut := max(len(number)+min(tens, 0), 0)
	value, _ := strconv.ParseInt("0"+number[:cut], 10, 64) // out of range gives the largest
	if strings.Trim(number[cut:], "0") != "" && value < math.MaxInt64 {
		value++
	}
	return value
}

// Decode reads a string or a bare number.
func (q *Quantity) Decode(n *tree.Node) (err error) {
	text := strings.TrimSpace(n.Text)
	if value, whole := n.Integer(); whole {
		text = strconv.FormatInt(value, 10)
	}
	*q, err = ParseQuantity(text)
	return err
}

// Encode is the reverse of Decode.
func (q *Quantity) Encode() *tree.Node { return tree.Str(cmp.Or(q.Text, "0")) }

// Suggest mends the usual slips, 1GB and 1K, or returns "".
func (q *Quantity) Suggest(n *tree.Node) string {
	text := strings.ToUpper(strings.ReplaceAll(n.Text, " ", ""))
	number := strings.TrimRight(text, "KMGTIB")
	if unit := text[len(number):]; unit != "" {
		if _, err := ParseQuantity(number + unit[:1] + "i"); err == nil && number != "" {
			return number + unit[:1] + "i"
		}
	}
	return ""
}

// Amount is what the scheduler counts: thousandths of a CPU, and whole units of everything else.
func (q Quantity) Amount(resource string) int64 {
	if resource == CPU {
		return q.Milli
	}
	return q.Value
}

// QuantityOf is the reverse of Amount.
func QuantityOf(resource string, amount int64) Quantity {
	text := strconv.FormatInt(amount, 10)
	switch {
	case resource == CPU && amount%1000 == 0:
		text = strconv.FormatInt(amount/1000, 10)
	case resource == CPU:
		text += "m"
	case isBytes(resource):
		for i := 0; i < 4 && amount != 0 && amount%1024 == 0; i++ {
			amount /= 1024
			text = strconv.FormatInt(amount, 10) + "KMGT"[i:i+1] + "i"
		}
	}
	q, _ := ParseQuantity(text)
	return q
}

// Canonical is how the API server writes it in a message.
func (q Quantity) Canonical(resource string) string {
	text := QuantityOf(resource, q.Amount(resource)).Text
	if !strings.Contains(q.Text, "i") && (resource != CPU || q.Milli%1000 == 0) {
		text = strconv.FormatInt(q.Value, 10)
		for i, value := 0, q.Value; i < 5 && value != 0 && value%1000 == 0; i++ {
			value /= 1000
			text = strconv.FormatInt(value, 10) + "kMGTP"[i:i+1]
		}
	}
	return text
}

// FormatAmount writes an amount for people: CPUs as 1.4, bytes as 1.5Gi.
func FormatAmount(resource string, amount int64) string {
	value, unit, precision := float64(amount), "", 100.0
	if resource == CPU {
		value, precision = value/1000, 1000
	}
	for i := 0; isBytes(resource) && i < 5 && math.Abs(value) >= 1024; i++ {
		value, unit = value/1024, "KMGTP"[i:i+1]+"i"
	}
	return strconv.FormatFloat(math.Round(value*precision)/precision, 'f', -1, 64) + unit
}
