package codec

import (
	"math"
	"strconv"
	"strings"
)

// Number reads a finite decimal number, ignoring the space around it.
func Number(text string) (float64, bool) {
	if n, ok := digits(text); ok {
		return float64(n), true
	}
	f, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(f) || math.IsInf(f, 0) {
		return 0, false
	}
	return f, true
}

// digits is the fast path for the short whole numbers that most fields hold.
func digits(text string) (n int, ok bool) {
	if text == "" || len(text) > 9 {
		return 0, false
	}
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = n*10 + int(digit)
	}
	return n, true
}

// NumberOr reads a number, or returns fallback if text is not one.
func NumberOr(text string, fallback float64) float64 {
	if f, ok := Number(text); ok {
		return f
	}
	return fallback
}

// Decimal writes f with no exponent and the fewest digits that read back as f.
func Decimal(f float64) string {
	if f == 0 {
		return "0" // never "-0"
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// Rounded writes f as Decimal does, to at most the given places.
func Rounded(f float64, places int) string {
	scale := math.Pow10(places)
	if math.Abs(f*scale) >= 1<<53 {
		return Decimal(f)
	}
	return Decimal(math.Round(f*scale) / scale)
}

// LCM returns the least common multiple of two positive numbers, or most+1 if
// that is larger than most.
func LCM(a, b, most int64) int64 {
	divisor := a
	for rest := b; rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	if a/divisor > most/b {
		return most + 1
	}
	return a / divisor * b
}
