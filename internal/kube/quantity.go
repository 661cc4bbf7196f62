package kube

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Quantity is an amount of a resource. Both numbers are rounded away from zero, and are clamped to the range of int64.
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

// ParseQuantity parses a quantity such as 500m, 1.5Gi or 1e3.
func ParseQuantity(text string) (Quantity, error) {
	const longest = 1000 // Reading a number takes time that grows with the square of its length.
	if text == "" || len(text) > longest {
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
	if number == "" && (kibis > 4 || tens < -9) { // The API server reads any other bare suffix as zero.
		return Quantity{}, errQuantityFormat
	}
	amount, _ := new(big.Int).SetString("0"+number, 10)
	amount.Lsh(amount, uint(10*kibis))
	tens -= len(fraction)
	q := Quantity{Value: ceiling(amount, tens), Milli: ceiling(amount, tens+3), Text: text}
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

// ceiling rounds amount × 10^tens up to an integer, and clamps it to the largest int64.
func ceiling(amount *big.Int, tens int) int64 {
	// The exponent is clamped because going further doesn't change the result, and 1e2000000000 would take minutes to compute.
	const digitsOfInt64 = 19
	tens = min(max(tens, -amount.BitLen()), digitsOfInt64)
	scaled := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(tens, -tens))), nil)
	if tens >= 0 {
		scaled.Mul(amount, scaled)
	} else if _, remainder := scaled.QuoRem(amount, scaled, new(big.Int)); remainder.Sign() > 0 {
		scaled.Add(scaled, big.NewInt(1))
	}
	if !scaled.IsInt64() {
		return math.MaxInt64
	}
	return scaled.Int64()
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

// Suggest corrects common typos such as 1GB and 1K. It returns "" if it can't.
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

// Amount returns the quantity in the scheduler's units, which are thousandths for CPU and whole units for everything else.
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

// Canonical formats the quantity as the API server does in its messages.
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

// FormatAmount formats an amount for display, such as 1.4 for CPU or 1.5Gi for bytes.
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
