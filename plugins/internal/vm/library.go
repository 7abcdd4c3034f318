package vm

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"runtime"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"
)

// standard is a package of the standard library, cut down to what is pure.
type standard struct {
	declarations string // of its constants and types
	types        []reflect.Type
	functions    []any
}

// library is the allow-list. Nothing here reaches a file, a socket, a process or a clock.
var library = map[string]standard{
	"errors": {functions: []any{errors.New, errors.Is, errors.As, errors.Unwrap, errors.Join}},
	"fmt": {
		declarations: "type Stringer interface{ String() string }",
		types:        []reflect.Type{reflect.TypeFor[fmt.Stringer]()},
		functions:    []any{fmt.Print, fmt.Printf, fmt.Println, fmt.Sprint, fmt.Sprintf, fmt.Sprintln, fmt.Errorf},
	},
	"math": {
		declarations: `const (
			E = 2.71828182845904523536028747135266249775724709369995957496696763
			Pi = 3.14159265358979323846264338327950288419716939937510582097494459
			Phi = 1.61803398874989484820458683436563811772030917980576286213544862
			Sqrt2 = 1.41421356237309504880168872420969807856967187537694807317667974
			Ln2 = 0.693147180559945309417232121458176568075500134360255254120680009
			Ln10 = 2.30258509299404568401799145468436420760110148862877297603332790
			Log2E, Log10E = 1 / Ln2, 1 / Ln10
			MaxFloat32, SmallestNonzeroFloat32 = 0x1.fffffep127, 0x1p-149
			MaxFloat64, SmallestNonzeroFloat64 = 0x1.fffffffffffffp1023, 0x1p-1074
			MaxInt, MinInt, MaxUint = MaxInt64, MinInt64, MaxUint64
			MaxInt8, MinInt8, MaxUint8 = 1<<7 - 1, -1 << 7, 1<<8 - 1
			MaxInt16, MinInt16, MaxUint16 = 1<<15 - 1, -1 << 15, 1<<16 - 1
			MaxInt32, MinInt32, MaxUint32 = 1<<31 - 1, -1 << 31, 1<<32 - 1
			MaxInt64, MinInt64, MaxUint64 = 1<<63 - 1, -1 << 63, 1<<64 - 1)`,
		functions: []any{
			math.Abs, math.Acos, math.Acosh, math.Asin, math.Asinh, math.Atan, math.Atan2, math.Atanh, math.Cbrt, math.Ceil,
			math.Copysign, math.Cos, math.Cosh, math.Dim, math.Erf, math.Erfc, math.Erfcinv, math.Erfinv, math.Exp, math.Exp2,
			math.Expm1, math.FMA, math.Float32bits, math.Float32frombits, math.Float64bits, math.Float64frombits, math.Floor,
			math.Frexp, math.Gamma, math.Hypot, math.Ilogb, math.Inf, math.IsInf, math.IsNaN, math.Ldexp, math.Lgamma, math.Log,
			math.Log10, math.Log1p, math.Log2, math.Logb, math.Max, math.Min, math.Mod, math.Modf, math.NaN, math.Nextafter,
			math.Pow, math.Pow10, math.Remainder, math.Round, math.RoundToEven, math.Signbit, math.Sin, math.Sincos, math.Sinh,
			math.Sqrt, math.Tan, math.Tanh, math.Trunc,
		},
	},
	"sort": {
		declarations: `type Interface interface{ Len() int; Less(i, j int) bool; Swap(i, j int) }
			type IntSlice []int; type Float64Slice []float64; type StringSlice []string`,
		types: []reflect.Type{
			reflect.TypeFor[sort.Interface](), reflect.TypeFor[sort.IntSlice](), reflect.TypeFor[sort.Float64Slice](), reflect.TypeFor[sort.StringSlice](),
		},
		functions: []any{
			sort.Find, sort.Float64s, sort.Float64sAreSorted, sort.Ints, sort.IntsAreSorted, sort.IsSorted, sort.Reverse, sort.Search,
			sort.SearchFloat64s, sort.SearchInts, sort.SearchStrings, sort.Slice, sort.SliceIsSorted, sort.SliceStable, sort.Sort,
			sort.Stable, sort.Strings, sort.StringsAreSorted,
		},
	},
	"strconv": {functions: []any{
		strconv.AppendBool, strconv.AppendFloat, strconv.AppendInt, strconv.AppendQuote, strconv.Atoi, strconv.FormatBool,
		strconv.FormatFloat, strconv.FormatInt, strconv.FormatUint, strconv.Itoa, strconv.ParseBool, strconv.ParseFloat,
		strconv.ParseInt, strconv.ParseUint, strconv.Quote, strconv.QuoteRune, strconv.QuoteToASCII, strconv.Unquote,
	}},
	"strings": {
		declarations: "type Builder struct{ _ []byte }; type Replacer struct{ _ []byte }",
		types:        []reflect.Type{reflect.TypeFor[strings.Builder](), reflect.TypeFor[strings.Replacer]()},
		functions: []any{
			strings.Clone, strings.Compare, strings.Contains, strings.ContainsAny, strings.ContainsFunc, strings.ContainsRune,
			strings.Count, strings.Cut, strings.CutPrefix, strings.CutSuffix, strings.EqualFold, strings.Fields, strings.FieldsFunc,
			strings.HasPrefix, strings.HasSuffix, strings.Index, strings.IndexAny, strings.IndexByte, strings.IndexFunc,
			strings.IndexRune, strings.Join, strings.LastIndex, strings.LastIndexAny, strings.LastIndexByte, strings.LastIndexFunc,
			strings.Map, strings.NewReplacer, strings.Repeat, strings.Replace, strings.ReplaceAll, strings.Split, strings.SplitAfter,
			strings.SplitAfterN, strings.SplitN, strings.ToLower, strings.ToTitle, strings.ToUpper, strings.ToValidUTF8, strings.Trim,
			strings.TrimFunc, strings.TrimLeft, strings.TrimLeftFunc, strings.TrimPrefix, strings.TrimRight, strings.TrimRightFunc,
			strings.TrimSpace, strings.TrimSuffix,
		},
	},
	"time": {
		declarations: `type Duration int64
			const (Nanosecond Duration = 1; Microsecond = 1000 * Nanosecond; Millisecond = 1000 * Microsecond
			Second = 1000 * Millisecond; Minute = 60 * Second; Hour = 60 * Minute)`,
		types:     []reflect.Type{reflect.TypeFor[time.Duration]()},
		functions: []any{time.ParseDuration},
	},
}

// Packages returns the standard packages that scripts may import.
func Packages() []string { return slices.Sorted(maps.Keys(library)) }

// Declarations returns Go source that declares, without bodies, all that scripts
// may use of a standard package.
func Declarations(path string) (string, bool) {
	pkg, allowed := library[path]
	lines := []string{"package " + path, pkg.declarations}
	for _, f := range pkg.functions {
		lines = append(lines, "func "+functionName(f)+strings.TrimPrefix(reflect.TypeOf(f).String(), "func"))
	}
	for _, t := range pkg.types {
		for method := range reflect.PointerTo(t).Methods() {
			receiver := "*" + t.String()
			if _, onValue := t.MethodByName(method.Name); onValue {
				receiver = t.String()
			}
			signature := strings.TrimPrefix(strings.TrimPrefix(method.Type.String(), "func(*"+t.String()), ",")
			if !strings.Contains(signature, "io.") {
				lines = append(lines, "func ("+receiver+") "+method.Name+"("+signature)
			}
		}
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), path+".", ""), allowed
}

func functionName(f any) string {
	name := runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name()
	return name[strings.LastIndex(name, "/")+1:]
}

func libraryFunctions() map[string]reflect.Value {
	functions := map[string]reflect.Value{}
	for _, pkg := range append(slices.Collect(maps.Values(library)), scriptAPI) {
		for _, f := range pkg.functions {
			functions[functionName(f)] = reflect.ValueOf(f)
		}
	}
	return functions
}

// libraryTypes returns the named types of the library and the API, by names such as "api.Note".
func libraryTypes() map[string]reflect.Type {
	all := map[string]reflect.Type{"error": reflect.TypeFor[error]()}
	for _, pkg := range library {
		for _, t := range pkg.types {
			all[t.String()] = t
		}
	}
	for _, root := range scriptAPI.types {
		addNamedTypes(all, root)
	}
	return all
}

// TypeSymbol returns the name in package rt of a library type such as "api.Note".
func TypeSymbol(name string) string { return "T_" + strings.ReplaceAll(name, ".", "_") }
